// Puts off the cancellation of a thread, which would unwind frames that cannot be unwound.
#pragma once

namespace hunch::internal::platform {

// While it is engaged, a request to cancel its thread waits. Engage one before any system call that
// is a cancellation point (`open`, `read`, a sleep or a wait), and before code of the host's.
class CancellationHold {
 public:
  CancellationHold() = default;
  CancellationHold(const CancellationHold&) = delete;
  ~CancellationHold() { release(); }

  void engage() {
    if (!is_engaged_) disable();
  }
  void release() {
    if (is_engaged_) restore();
  }
  // A reference, so that code which cannot see this class can watch it.
  const bool& is_engaged() const { return is_engaged_; }

 private:
  void disable();
  void restore();

  bool is_engaged_ = false;
  bool was_cancellable_ = false;
};

}  // namespace hunch::internal::platform
