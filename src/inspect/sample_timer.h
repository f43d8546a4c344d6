// Interrupts a thread at a fixed rate, and notes where it was.
//
// The signal may come at any instruction, when the engine's structures are half changed. So the
// handler only copies words from memory that is known to be mapped, and the reader must check each
// before it relies on it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <ctime>
#include <memory>
#include <span>

#include "runtime/chores.h"
#include "runtime/frames/stack_walk.h"

namespace hunch::internal::inspect {

using Duration = std::chrono::nanoseconds;

enum class SampleClock : uint8_t {
  // Sees waiting, and ticks as often as it is asked to. A system call that waits may fail with
  // EINTR, so it is for a program that expects that.
  Wall,
  // Ticks only while the thread runs, and at most as often as the system's scheduler does.
  Processor,
};

// It stands for the time since the one before.
struct Snapshot {
  using Words = std::array<const uint8_t*, 96>;  // null where there was none to copy
  struct InterpretedFrame {
    FunctionCode* code;  // null past the last that was copied
    const uint16_t* instruction;
  };

  Duration time;    // on the steady clock
  Duration weight;  // the thread's processor time, or if it was waiting, the time on the clock
  Chore chore;
  bool is_waiting;
  bool is_in_script;
  bool is_interpreting;   // the newest activation is the interpreter's
  bool has_oldest_frame;  // nothing called the last of `frames`
  const uint8_t* address;
  Words stack;       // from the stack pointer up
  Words exit_stack;  // from where compiled code last called out, if that is the newest activation
  // Those below the newest activation of compiled code, if there is one, and above the next.
  std::array<InterpretedFrame, 16> frames;
  Words older_stack;  // from where that next one called out, if `frames` has all up to it
};

// All of it is for the thread that made it. It takes SIGPROF for good, and the constructor throws
// std::system_error if the system has no timer to give.
class SampleTimer {
 public:
  SampleTimer(Runtime& runtime, SampleClock clock);
  SampleTimer(const SampleTimer&) = delete;
  ~SampleTimer();

  // Zero stops it. After each snapshot, the script polls.
  void set_interval(std::chrono::microseconds interval);
  void set_chore(Chore chore) { chore_.store(chore, std::memory_order_relaxed); }

  // Calls a function with the waiting snapshots, and takes no new one meanwhile.
  template <typename Function>
  void drain(Function function) {
    if (count_ == 0) return;
    is_draining_ = true;
    function(std::span<const Snapshot>(snapshots_.get(), count_));
    count_ = 0;
    is_draining_ = false;
  }

 private:
  static void handle_signal(int signal, siginfo_t* info, void* context);
  void take_snapshot(uintptr_t address, uintptr_t stack_pointer);
  void read_clocks(Snapshot& snapshot);
  bool is_on_stack(uintptr_t address) const;
  void copy_stack(uintptr_t from, uintptr_t stack_pointer, Snapshot::Words& words) const;
  // Returns whether it ended at an activation of compiled code.
  bool copy_frames(const Activation* activation, Snapshot& snapshot) const;

  Runtime& runtime_;
  const SampleClock clock_;
  Value* const& frames_end_;
  const Value* const frames_start_;
  uintptr_t stack_start_ = 0;
  uintptr_t stack_end_ = 0;
  timer_t timer_ = {};
  bool is_running_ = false;
  Duration last_time_ = {};
  Duration last_thread_time_ = {};
  long last_wait_count_ = 0;
  std::unique_ptr<Snapshot[]> snapshots_;
  std::atomic<size_t> count_ = 0;
  std::atomic<bool> is_draining_ = false;
  std::atomic<Chore> chore_ = Chore::None;
};

}  // namespace hunch::internal::inspect
