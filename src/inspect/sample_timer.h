// Interrupts the thread that runs a script at a fixed rate, and notes where it was.
//
// The signal may come at any instruction, when the engine's structures are half changed. So the
// handler only copies words from memory that is known to be mapped, and the reader must check each
// before it relies on it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <deque>
#include <memory>
#include <mutex>
#include <span>

#include "platform/ticker.h"
#include "runtime/chores.h"
#include "runtime/frames/stack_walk.h"

namespace hunch::internal::inspect {

using platform::Duration;
using platform::SampleClock;
using platform::Ticker;

// It stands for the time since the one before.
struct Snapshot {
  using Words = std::array<const uint8_t*, 96>;  // null where there was none to copy
  struct InterpretedFrame {
    FunctionCode* code;  // null past the last that was copied
    const uint16_t* instruction;
  };

  Ticker::Lap lap;
  Chore chore;
  bool is_in_script;
  bool is_interpreting;   // the newest activation is the interpreter's
  bool has_oldest_frame;  // nothing called the last of `frames`
  const uint8_t* address;
  const uint8_t* link;  // the register, if the processor has one
  Words stack;          // from the stack pointer up
  Words exit_stack;  // from where compiled code last called out, if that is the newest activation
  // Those below the newest activation of compiled code, if there is one, and above the next.
  std::array<InterpretedFrame, 16> frames;
  Words older_stack;  // from where that next one called out, if `frames` has all up to it
};

// The constructor throws std::system_error if the system has no timer to give.
class SampleTimer final : Ticker::Listener {
 public:
  SampleTimer(Runtime& runtime, SampleClock clock);

  // Turns to this thread, if the runtime has moved there.
  void follow_runtime();
  // Zero stops it. After each snapshot, the script polls.
  void set_interval(std::chrono::microseconds interval);
  void set_chore(Chore chore) { chore_.store(chore, std::memory_order_relaxed); }

  // Calls a function with the waiting snapshots, and takes no new one meanwhile.
  template <typename Function>
  void drain(Function function) {
    if (count_ == 0) return;
    std::lock_guard guard(lock_);
    function(std::span<const Snapshot>(snapshots_.get(), count_));
    count_ = 0;
  }

 private:
  // A signal's handler only tries it.
  struct SpinLock {
    bool try_lock() { return !is_held.exchange(true); }
    void lock();
    void unlock() { is_held = false; }
    std::atomic<bool> is_held = false;
  };

  void on_tick(Ticker& ticker, platform::Interruption where) override;
  void take_snapshot(Ticker::Lap lap, platform::Interruption where);
  bool is_on_stack(uintptr_t address) const;
  void copy_stack(uintptr_t from, uintptr_t stack_pointer, Snapshot::Words& words) const;
  // Returns whether it ended at an activation of compiled code.
  bool copy_frames(const Activation* activation, Snapshot& snapshot) const;

  Runtime& runtime_;
  const SampleClock clock_;
  Value* const& frames_end_;
  const Value* const frames_start_;
  std::chrono::microseconds interval_ = {};
  std::unique_ptr<Snapshot[]> snapshots_;
  std::atomic<size_t> count_ = 0;
  std::atomic<Chore> chore_ = Chore::None;
  SpinLock lock_;
  Ticker* ticker_ = nullptr;  // of the thread that has the runtime
  // One for each of the threads that had it last, so that many short turns add up to a tick.
  std::deque<Ticker> tickers_;
};

}  // namespace hunch::internal::inspect
