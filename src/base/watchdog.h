// Raises the interrupts that go by the clock: for a call that has run too long, and for polls.
#pragma once

#include <chrono>

#include "base/limits.h"
#include "platform/alarm.h"

namespace hunch::internal {

class Watchdog {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::time_point never = platform::Alarm::never;

  explicit Watchdog(Limits& limits);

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

  // Raises `Interrupt::Poll` once, in place of any that was asked for before.
  void poll_after(Clock::duration wait);

 private:
  void watch(Clock::time_point due, Clock::time_point now);

  Limits& limits_;
  Clock::time_point call_due_ = never;
  Clock::time_point poll_due_ = never;
  platform::Alarm call_alarm_;
  platform::Alarm poll_alarm_;
};

}  // namespace hunch::internal
