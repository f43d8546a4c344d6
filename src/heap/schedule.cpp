#include "heap/schedule.h"

#include <algorithm>

#include "base/assert.h"

namespace hunch::internal {

void Schedule::set_stress(Heap::Stress stress) {
  stress_ = stress;
  allowance_ = stress != Heap::Stress::None ? 1 : nursery_;
}

size_t Schedule::headroom() const {
  return limits_.memory_limit() - std::min(limits_.memory_used(), limits_.memory_limit());
}

// A full collection costs in proportion to what lives, so it waits for growth in proportion.
size_t Schedule::growth_allowed() const {
  constexpr size_t modest_heap = 64 << 20;
  size_t growth = live_bytes_ * 3 / 4 + std::min(live_bytes_, modest_heap);
  // A large nursery would have taken as much.
  if (promotion_.is_on_a_streak()) growth += std::min(live_bytes_, largest_nursery);
  return std::max(smallest_growth, growth);
}

// The helper's work is free as long as it keeps up, so it gets more time.
size_t Schedule::runway() const {
  return std::max(smallest_nursery,
                  std::min(growth_allowed() / (has_helper_ ? 1 : 2), headroom() / 2));
}

// A small nursery stays in the cache, and its dead are soon freed; a large one gives cells time to
// die.
void Schedule::adapt_nursery(const YoungOutcome& outcome) {
  constexpr platform::Milliseconds long_step{2};
  size_t work = outcome.marked_bytes + outcome.stack_bytes;
  if (outcome.time_to_free > long_step) {
    nursery_ = std::max(nursery_ - nursery_ / 4, smallest_nursery);
  } else if (outcome.time_to_free > long_step / 2) {
    return;
  } else if (nursery_ >= large_nursery && work > outcome.allocated_bytes / 4) {
    // What it takes beyond that size would otherwise go to old garbage.
    nursery_ = std::clamp(growth_allowed(), large_nursery, std::min(nursery_ * 2, largest_nursery));
  } else if (nursery_ > large_nursery) {
    nursery_ = std::max(nursery_ / 2, large_nursery);
  } else if (work > outcome.allocated_bytes / 16 || nursery_ < usual_nursery) {
    nursery_ = std::min(nursery_ * 2, large_nursery);
  } else if (work < outcome.allocated_bytes / 128) {
    nursery_ = std::max(nursery_ - nursery_ / 8, usual_nursery);
  }
}

void Schedule::record_young(const YoungOutcome& outcome) {
  young_count_++;
  // One that came early, for the sake of a full one, says little.
  bool is_telling = outcome.allocated_bytes >= allowance_ / 2 && !promotion_.has_credit();
  promotion_.record({outcome.allocated_bytes, outcome.surviving_bytes, outcome.time_to_mark});
  if (is_telling && !(promotion_.has_credit() && nursery_ >= large_nursery)) adapt_nursery(outcome);
  // Dead old cells cut free memory into short runs. Finding one costs as much as marking this.
  constexpr size_t bytes_per_run = 16;
  waste_ += outcome.run_count * bytes_per_run;
  allocated_since_full_ += outcome.allocated_bytes;
  stack_bytes_ = outcome.stack_bytes;
  last_survivors_ = outcome.marked_bytes;
}

void Schedule::record_full(size_t live_bytes, bool was_review) {
  constexpr size_t most_patience = 64;
  auto [less, more] = std::minmax(live_bytes_, live_bytes);
  if (more - less > more / 4) {
    patience_ = 1;
  } else if (was_review) {
    patience_ = std::min(patience_ * 4, most_patience);
  }
  live_bytes_ = live_bytes;
  nursery_ = std::min(nursery_, std::max(growth_allowed(), large_nursery));
  waste_ = 0;
  allocated_since_full_ = 0;
  last_full_ = platform::steady_time();
}

void Schedule::plan(size_t old_bytes, size_t old_cell_bytes) {
  size_t waste = waste_ + (nursery_ - std::min(nursery_, large_nursery)) / 2;
  size_t growth = old_bytes - std::min(old_bytes, live_bytes_);
  wants_full_ = growth + waste > growth_allowed() || growth > headroom();
  foresees_full_ = wants_full_ || growth + waste > growth_allowed() / 4 * 3;

  constexpr size_t smallest_allowance = 256 << 10;
  allowance_ = std::clamp(headroom() / 2, smallest_allowance,
                          promotion_.has_credit() ? Promotion::nursery : nursery_);
  plan_review(old_bytes, old_cell_bytes);
  if (stress_ != Heap::Stress::None) plan_stress(old_bytes);
}

// Marking a megabyte takes about a millisecond, and so does allocating one in a busy script. So the
// first review takes at most a sixteenth of the time, and those that follow far less.
void Schedule::plan_review(size_t old_bytes, size_t old_cell_bytes) {
  constexpr size_t least_work = 32 << 20;
  size_t wait = 16 * std::max(patience_ * old_cell_bytes, least_work);
  if (old_bytes <= worthwhile_gain && !has_much_idle_memory()) {
    review_time_ = platform::SteadyTime::max();
  } else {
    review_time_ =
        last_full_ + std::chrono::milliseconds(allocated_since_full_ > wait ? 0 : wait >> 20);
  }
}

// Collects at every allocation at first. The gaps then grow with the number of collections and with
// their cost, so that long programs end.
void Schedule::plan_stress(size_t old_bytes) {
  constexpr size_t cheap_work = 256 << 10;
  size_t work = std::max(old_bytes + stack_bytes_, cheap_work) - cheap_work;
  allowance_ = std::min(allowance_, 1 + young_count_ * young_count_ / 1024 + work / 16);
  wants_full_ = wants_full_ || stress_ == Heap::Stress::Slices || young_count_ % 13 == 0;
}

bool Schedule::wants_promotion(size_t allocated_bytes) const {
  if (stress_ != Heap::Stress::None) return young_count_ % 7 == 6;
  return promotion_.keeps_all(allocated_bytes);
}

bool Schedule::wants_verification() const {
  if (stress_ != Heap::Stress::None) return young_count_ < 512 || young_count_ % 4 == 0;
  // It takes as long as a full collection.
  return is_debug_build && young_count_ % 16 == 0;
}

size_t Schedule::spare_bytes() const {
  return std::min(nursery_ + growth_allowed(), headroom() / 2);
}

}  // namespace hunch::internal
