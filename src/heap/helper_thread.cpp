#include "heap/helper_thread.h"

#include "heap/old_marker.h"
#include "platform/cancellation.h"

namespace hunch::internal {

bool HelperThread::try_lend(OldMarker& marker) {
  if (!thread_.is_running() && !thread_.start(this)) return false;
  {
    auto lock = thread_.lock();
    is_wanted_back_ = false;
    marker_ = &marker;
  }
  thread_.wakeup().notify_all();
  return true;
}

bool HelperThread::try_take_back() {
  if (!has_marker()) return true;
  if (!thread_.is_running()) {
    is_marking_ = false;
    marker_ = nullptr;
    return false;
  }
  is_wanted_back_ = true;
  platform::CancellationHold hold;
  hold.engage();
  auto lock = thread_.lock();
  thread_.wakeup().wait(lock, [this] { return !is_marking_; });
  marker_ = nullptr;
  return true;
}

void HelperThread::run() {
  platform::stop_preempting();
  auto lock = thread_.lock();
  while (true) {
    thread_.wakeup().wait(
        lock, [this] { return thread_.should_exit() || (has_marker() && !is_wanted_back_); });
    if (thread_.should_exit()) return;
    is_marking_ = true;
    lock.unlock();
    mark(*marker_);
    lock.lock();
    is_marking_ = false;
    marker_ = nullptr;
    thread_.wakeup().notify_all();
  }
}

void HelperThread::mark(OldMarker& marker) {
  constexpr size_t work_between_looks = 32 << 10;
  marker.set_concurrent(true);
  for (bool is_done = false; !is_done && !is_wanted_back_.load(std::memory_order_relaxed);) {
    Budget budget(work_between_looks);
    is_done = marker.drain(budget);
    work_done_.fetch_add(budget.work_done(), std::memory_order_relaxed);
  }
  marker.set_concurrent(false);
}

}  // namespace hunch::internal
