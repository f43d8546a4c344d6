// Raises `Interrupt::TimeLimit` when a call from the host has run for too long.
#pragma once

#include <atomic>
#include <chrono>

#include "base/limits.h"
#include "platform/background_thread.h"

namespace hunch::internal {

// Its thread starts with the first call that has a limit. A run of short calls makes no system
// call: the thread sleeps until the time that it last saw, and then looks again.
class Watchdog {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point never = Clock::time_point::max();

  explicit Watchdog(Limits& limits) : limits_(limits) {}

  // Both take effect at the next call.
  Clock::duration time_limit = {};  // for each call; zero for none
  Clock::time_point deadline = never;

  void begin_call();
  // Withdraws an interrupt that came too late for the call to notice.
  void end_call();
  // Gives a part of the call an earlier end. `widen` takes what this returns, and says whether the
  // call still has time.
  Clock::time_point narrow(Clock::duration limit);
  bool widen(Clock::time_point outer_due);

 private:
  friend platform::BackgroundThread;
  static constexpr Clock::time_point expired = Clock::time_point::min();

  void watch(Clock::time_point due, Clock::time_point now);
  void run();

  Limits& limits_;
  Clock::time_point call_due_ = never;
  std::atomic<Clock::time_point> due_ = never;  // `expired` once the interrupt is raised
  std::atomic<Clock::time_point> next_look_ = never;
  platform::BackgroundThread thread_;  // last, so that it stops first
};

}  // namespace hunch::internal
