#include "heap/promotion.h"

#include <algorithm>

namespace hunch::internal {

void Promotion::record(const Outcome& outcome) {
  constexpr size_t smallest_sample = 8 << 20;
  constexpr size_t longest_streak = 3;
  constexpr size_t most_credit = size_t{2} << 30;
  constexpr platform::Milliseconds noise{2};

  size_t allocated = outcome.allocated_bytes;
  bool has_most_survived = outcome.surviving_bytes >= allocated / 8 * 7;
  if (has_credit()) {
    count_++;
    credit_ -= std::min(credit_, allocated);
    time_saved_ += marking_time_per_byte_ * static_cast<double>(allocated) - outcome.time;
    if (!has_most_survived || time_saved_ < -noise) credit_ = streak_ = 0;
  } else if (!has_most_survived) {
    if (allocated >= nursery) streak_ = 0;
  } else if (allocated >= smallest_sample) {
    credit_ = std::min(allocated << 2 * streak_, most_credit);
    streak_ = std::min(streak_ + 1, longest_streak);
    marking_time_per_byte_ = outcome.time / static_cast<double>(allocated);
    time_saved_ = {};
    count_ = 0;
  }
}

}  // namespace hunch::internal
