#include "heap/schedule.h"

#include <algorithm>

#include "base/assert.h"

namespace hunch::internal {

void Schedule::set_stress(bool is_stressed) {
  is_stressed_ = is_stressed;
  allowance_ = is_stressed ? 1 : nursery_;
}

size_t Schedule::headroom() const {
  return limits_.memory_limit() - std::min(limits_.memory_used(), limits_.memory_limit());
}

// A full collection costs in proportion to what lives, so it waits for growth in proportion.
size_t Schedule::growth_allowed() const {
  constexpr size_t modest_heap = 64 << 20;
  return std::max(smallest_growth, live_bytes_ + std::min(live_bytes_, modest_heap));
}

// A small nursery stays in the cache; a large one gives cells time to die.
void Schedule::adapt_nursery(const Outcome& outcome) {
  size_t work = outcome.marked_bytes + outcome.stack_bytes;
  if (work > outcome.allocated_bytes / 16) {
    nursery_ = std::min(nursery_ * 2, largest_nursery);
  } else if (work < outcome.allocated_bytes / 128) {
    nursery_ = std::max(nursery_ - nursery_ / 8, smallest_nursery);
  }
}

void Schedule::record_full(const Outcome& outcome) {
  constexpr size_t most_patience = 16;
  auto [less, more] = std::minmax(live_bytes_, outcome.old_bytes);
  if (more - less > more / 4) {
    patience_ = 1;
  } else if (has_waited()) {
    patience_ = std::min(patience_ * 4, most_patience);
  }
  live_bytes_ = outcome.old_bytes;
  runs_since_full_ = 0;
  weak_visits_since_full_ = 0;
  allocated_since_full_ = 0;
  last_full_ = platform::steady_time();
}

// Marking a megabyte takes about a millisecond, and so does allocating one in a busy script. So
// reviews take at most a sixty-fourth of the time.
bool Schedule::has_waited() const {
  constexpr size_t megabyte = 1 << 20;
  constexpr size_t least_work = 8 * megabyte;
  auto elapsed =
      static_cast<size_t>(platform::Milliseconds(platform::steady_time() - last_full_).count());
  return std::max(allocated_since_full_, elapsed * megabyte) >
         64 * std::max(patience_ * old_cell_bytes_, least_work);
}

void Schedule::record(const Outcome& outcome) {
  collection_count_++;
  if (outcome.was_full) {
    record_full(outcome);
  } else {
    adapt_nursery(outcome);
    runs_since_full_ += outcome.run_count;
    allocated_since_full_ += outcome.allocated_bytes;
  }
  old_cell_bytes_ = outcome.old_cell_bytes;
  is_worth_reviewing_ = outcome.old_bytes > worthwhile_gain || has_much_idle_memory();

  // Dead old cells cut free memory into short runs. Finding one costs as much as marking this.
  constexpr size_t bytes_per_run = 16;
  constexpr size_t bytes_per_weak_visit = 4;
  size_t waste = runs_since_full_ * bytes_per_run + weak_visits_since_full_ * bytes_per_weak_visit;
  size_t growth = outcome.old_bytes - std::min(outcome.old_bytes, live_bytes_);
  wants_full_ = growth + waste > growth_allowed() || growth > headroom();

  constexpr size_t smallest_allowance = 256 << 10;
  allowance_ = std::clamp(headroom() / 2, smallest_allowance, nursery_);
  if (is_stressed_) plan_stress(outcome);
}

// Collects at every allocation at first. The pauses then grow with the number of collections and
// with their cost, so that long programs end.
void Schedule::plan_stress(const Outcome& outcome) {
  constexpr size_t cheap_work = 256 << 10;
  size_t work = std::max(outcome.old_bytes + outcome.stack_bytes, cheap_work) - cheap_work;
  allowance_ = std::min(allowance_, 1 + collection_count_ * collection_count_ / 1024 + work / 16);
  wants_full_ = wants_full_ || collection_count_ % 13 == 0;
}

bool Schedule::wants_verification() const {
  if (is_stressed_) return collection_count_ < 512 || collection_count_ % 4 == 0;
  // It takes as long as a full collection.
  return is_debug_build && (wants_full_ || collection_count_ % 16 == 0);
}

size_t Schedule::spare_bytes() const {
  return std::min(nursery_ + growth_allowed(), headroom() / 2);
}

}  // namespace hunch::internal
