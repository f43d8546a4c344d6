#include "base/watchdog.h"

#include "platform/clock.h"

namespace hunch::internal {

void Watchdog::begin_call() {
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

void Watchdog::watch(Clock::time_point due, Clock::time_point now) {
  call_due_ = due;
  // A limit that nothing can enforce counts as reached.
  if (due > now && !thread_.is_running() && !thread_.start(this)) due = now;

  due_.store(due <= now ? expired : due);
  if (due <= now) {
    limits_.interrupt(Interrupt::TimeLimit);
  } else if (due < next_look_.load()) {
    auto lock = thread_.lock();
    thread_.wakeup().notify_one();
  }
}

void Watchdog::end_call() {
  call_due_ = never;
  if (due_.exchange(never) != expired) return;
  // The thread holds the lock from finding the call late until it has said so.
  auto lock = thread_.is_running() ? thread_.lock() : std::unique_lock<std::mutex>();
  limits_.clear_interrupt(Interrupt::TimeLimit);
}

void Watchdog::run() {
  auto lock = thread_.lock();
  while (!thread_.should_exit()) {
    // In this order, either the thread sees a new time or `begin_call` sees that it must wake it.
    next_look_.store(never);
    Clock::time_point due = due_.load();
    if (due == expired) {
      due = never;
    } else if (due <= platform::steady_time()) {
      if (due_.compare_exchange_strong(due, expired)) limits_.interrupt(Interrupt::TimeLimit);
      continue;
    }
    next_look_.store(due);
    if (due == never) {
      thread_.wakeup().wait(lock);
    } else {
      thread_.wakeup().wait_until(lock, due);
    }
  }
}

}  // namespace hunch::internal
