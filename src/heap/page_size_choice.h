// Chooses between huge and small pages for fresh memory.
#pragma once

#include <algorithm>
#include <cstddef>

#include "platform/clock.h"
#include "platform/memory.h"

namespace hunch::internal {

inline constexpr size_t huge_page_size = 2 << 20;

// It stays small if a part is in use. The wish is withdrawn at once, or the system would later stop
// the script to merge those parts.
inline void take_huge_page(void* page) {
  platform::set_huge_pages(page, huge_page_size, true);
  platform::populate_pages(page, 1);
  platform::set_huge_pages(page, huge_page_size, false);
}

// A huge page is several times as quick to get as the small ones that it stands for, and to use.
// But in a virtual machine whose host has yet to provide it, a script that touches it stands still
// for 4 ms. So one that is slow makes the next few small.
class PageSizeChoice {
 public:
  // Gets it now if it is to be huge, and otherwise leaves it to be taken in small pages.
  void choose(void* page) {
    constexpr platform::Milliseconds slow{1};
    constexpr size_t fewest_small = 8;
    if (small_left_ != 0) {
      small_left_--;
      return;
    }
    platform::SteadyTime start = platform::steady_time();
    take_huge_page(page);
    bool was_slow = platform::steady_time() - start > slow;
    small_left_ = last_small_ = was_slow ? std::max(2 * last_small_, fewest_small) : 0;
  }

 private:
  // In huge pages' worth: how many more are to be small, and how many were last.
  size_t small_left_ = 0;
  size_t last_small_ = 0;
};

}  // namespace hunch::internal
