// Weak memory order, as AArch64 has it, needs no fence in the barrier or in compiled code. The
// marker follows only cells that were old when it was lent, and the lock orders all earlier stores
// before its loads ("Barrier-ordered-before", in chapter B2 of the Arm Architecture Reference
// Manual). It may miss a later store, or see two in either order. But the script's thread alone
// notes that cell as changed, and it is traced again after the marker has next changed hands,
// through the lock.
#include "heap/helper_thread.h"

#include <algorithm>

#include "heap/block_space.h"
#include "heap/old_marker.h"
#include "heap/page_size_choice.h"
#include "platform/cancellation.h"

namespace hunch::internal {
namespace {

// A huge page can take milliseconds to get (see `PageSizeChoice`), and a script that touched its
// place meanwhile would wait as long. So the page is first taken elsewhere and freed. The system
// then has it at hand for this processor's next request, which takes microseconds.
class PageWarmer {
 public:
  PageWarmer() : place_(platform::map_aligned(huge_page_size, huge_page_size)) {
    platform::set_huge_pages(place_.base, place_.size, true);
  }
  PageWarmer(const PageWarmer&) = delete;
  ~PageWarmer() { platform::unmap(place_); }

  void warm_one() const {
    if (place_.base == nullptr) return;
    platform::populate_pages(place_.base, 1);
    platform::release_pages(place_.base, place_.size);
  }

 private:
  const platform::Mapping place_;
};

}  // namespace

bool HelperThread::try_lend(OldMarker& marker) {
  if (!is_running_or_started()) return false;
  {
    auto lock = thread_.lock();
    is_wanted_back_ = false;
    marker_ = &marker;
  }
  thread_.wake_for_work();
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

bool HelperThread::try_populate(void* page) {
  // A new thread must not find a marker that a fork has torn.
  if (is_lost()) return true;
  if (!is_running_or_started()) return false;
  {
    auto lock = thread_.lock();
    if (page_count_ == std::size(pages_)) {
      std::shift_left(std::begin(pages_), std::end(pages_), 1);
      page_count_--;
    }
    pages_[page_count_++] = page;
  }
  thread_.wake_for_work();
  return true;
}

void HelperThread::run() {
  platform::stop_preempting();
  PageWarmer warmer;
  auto lock = thread_.lock();
  while (!thread_.should_exit()) {
    if (page_count_ != 0) {
      void* page = pages_[--page_count_];
      lock.unlock();
      thread_.leave_processor_of_waker();
      warmer.warm_one();
      take_huge_page(page);
      space_.populate(page);
      lock.lock();
    } else if (has_marker() && !is_wanted_back_) {
      is_marking_ = true;
      lock.unlock();
      thread_.leave_processor_of_waker();
      bool is_done = mark(*marker_);
      lock.lock();
      is_marking_ = false;
      if (is_done) marker_ = nullptr;
      thread_.wakeup().notify_all();
    } else {
      thread_.wakeup().wait(lock);
    }
  }
}

// False if something else is wanted first.
bool HelperThread::mark(OldMarker& marker) {
  constexpr size_t work_between_looks = 32 << 10;
  bool is_done = false;
  marker.set_concurrent(true);
  while (!is_done && !is_wanted_back_ && page_count_ == 0) {
    Budget budget(work_between_looks);
    is_done = marker.drain(budget);
    work_done_.fetch_add(budget.work_done(), std::memory_order_relaxed);
  }
  marker.set_concurrent(false);
  return is_done;
}

}  // namespace hunch::internal
