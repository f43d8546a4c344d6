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
#include <span>
#include <vector>

#include "runtime/chores.h"
#include "runtime/frames/stack_walk.h"

namespace hunch::internal::inspect {

struct Snapshot {
  using Words = std::array<const uint8_t*, 96>;  // null where there was none to copy

  std::chrono::nanoseconds time;  // on the steady clock
  std::chrono::nanoseconds thread_time;
  Chore chore;
  bool is_in_script;
  const uint8_t* address;
  Words stack;       // from the stack pointer up
  Words exit_stack;  // from where compiled code last called out, if that is the newest activation
  // Of the interpreter's newest frame, if that is the newest activation.
  FunctionCode* code;
  const uint16_t* instruction;
};

// All of it is for the thread that made it. It takes SIGPROF for good, and the constructor throws
// std::system_error if the system has no timer to give.
class SampleTimer {
 public:
  explicit SampleTimer(Runtime& runtime);
  SampleTimer(const SampleTimer&) = delete;
  ~SampleTimer();

  // Zero stops it. After each snapshot, the script polls.
  void set_interval(std::chrono::microseconds interval);
  void set_chore(Chore chore) { chore_ = chore; }
  static std::chrono::nanoseconds thread_time();

  // Calls a function with the waiting snapshots, and takes no new one meanwhile.
  template <typename Function>
  void drain(Function function) {
    if (count_ == 0) return;
    is_draining_ = true;
    function(std::span<const Snapshot>(snapshots_.data(), count_));
    count_ = 0;
    is_draining_ = false;
  }

 private:
  static void handle_signal(int signal, siginfo_t* info, void* context);
  void take_snapshot(uintptr_t address, uintptr_t stack_pointer);
  void copy_stack(uintptr_t from, uintptr_t stack_pointer, Snapshot::Words& words) const;

  Runtime& runtime_;
  Value* const& frames_end_;
  const Value* const frames_start_;
  uintptr_t stack_start_ = 0;
  uintptr_t stack_end_ = 0;
  timer_t timer_ = {};
  std::vector<Snapshot> snapshots_;
  std::atomic<size_t> count_ = 0;
  std::atomic<bool> is_draining_ = false;
  std::atomic<Chore> chore_ = Chore::None;
};

}  // namespace hunch::internal::inspect
