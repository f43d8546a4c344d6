// Interrupts one thread at a fixed rate, by SIGPROF.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "platform/signal_context.h"

namespace hunch::internal::platform {

using Duration = std::chrono::nanoseconds;

enum class SampleClock : uint8_t {
  // Sees waiting, and ticks as often as it is asked to. A system call that waits may fail with
  // EINTR, so it is for a program that expects that.
  Wall,
  // Ticks only while the thread runs, and at most as often as the system's scheduler does.
  Processor,
};

// It is for the thread that made it, where it unblocks the signal, but any thread may set or
// destroy it. Its handler stays for good, as a signal may outlive its timer, and passes the signals
// of others on to the handler that it found.
class Ticker {
 public:
  // Time since the last lap.
  struct Lap {
    Duration end;     // on the steady clock
    Duration length;  // the thread's processor time, or if it was waiting, the time on the clock
    bool is_waiting;
  };
  class Listener {
   public:
    // In the signal's handler.
    virtual void on_tick(Ticker& ticker, Interruption where) = 0;

   protected:
    ~Listener() = default;
  };

  Ticker(Listener& listener, SampleClock clock);
  Ticker(const Ticker&) = delete;
  ~Ticker();

  int error() const { return error_; }  // an errno, if the system had no timer to give
  bool is_of_this_thread() const;
  void set_interval(std::chrono::microseconds interval);  // zero stops it
  Lap take_lap();                                         // on its thread

 private:
  struct Slot;
  static void install_handler();
  static void handle_signal(int signal, siginfo_t* info, void* context);

  static Slot slots_[];
  Listener& listener_;
  const SampleClock clock_;
  const pid_t process_;
  const pid_t thread_;
  Slot* slot_ = nullptr;
  int error_ = 0;
  timer_t timer_ = {};
  Duration last_time_ = {};
  Duration last_thread_time_ = {};
  long last_wait_count_ = 0;
  bool is_in_system_call_ = false;  // at the latest tick
};

}  // namespace hunch::internal::platform
