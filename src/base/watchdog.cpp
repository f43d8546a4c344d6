#include "base/watchdog.h"

#include "platform/clock.h"

namespace hunch::internal {

Watchdog::Watchdog(Limits& limits)
    : limits_(limits),
      call_alarm_([&limits] { limits.interrupt(Interrupt::TimeLimit); }),
      poll_alarm_([&limits] { limits.interrupt(Interrupt::Poll); }) {}

void Watchdog::begin_call() {
  if (poll_due_ != never && !poll_alarm_.has_thread()) {
    poll_alarm_.set(poll_due_, platform::steady_time());
  }
  bool has_time_limit = time_limit != Clock::duration::zero();
  if (!has_time_limit && deadline == never) return;
  Clock::time_point now = platform::steady_time();
  Clock::time_point due = deadline;
  if (has_time_limit && due > now && time_limit < due - now) due = now + time_limit;
  watch(due, now);
}

Watchdog::Clock::time_point Watchdog::narrow(Clock::duration limit) {
  Clock::time_point outer_due = call_due_;
  Clock::time_point now = platform::steady_time();
  if (outer_due > now && limit < outer_due - now) {
    end_call();
    watch(now + std::max(limit, Clock::duration::zero()), now);
  }
  return outer_due;
}

bool Watchdog::widen(Clock::time_point outer_due) {
  Clock::time_point now = platform::steady_time();
  end_call();
  if (outer_due != never) watch(outer_due, now);
  return outer_due > now;
}

void Watchdog::poll_after(Clock::duration wait) {
  Clock::time_point now = platform::steady_time();
  poll_due_ = wait < never - now ? now + wait : never;
  poll_alarm_.cancel();
  if (poll_due_ != never) poll_alarm_.set(poll_due_, now);
}

// A limit that nothing can enforce counts as reached.
void Watchdog::watch(Clock::time_point due, Clock::time_point now) {
  call_due_ = due;
  call_alarm_.set(due, now);
}

void Watchdog::end_call() {
  call_due_ = never;
  if (call_alarm_.cancel()) limits_.clear_interrupt(Interrupt::TimeLimit);
}

}  // namespace hunch::internal
