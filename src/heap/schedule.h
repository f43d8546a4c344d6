// Decides when to collect, how much, and when to verify the heap.
#pragma once

#include <cstddef>

#include "base/limits.h"
#include "platform/clock.h"

namespace hunch::internal {

class Schedule {
 public:
  // Sizes count external memory too.
  struct Outcome {
    bool was_full;
    size_t allocated_bytes;  // since the collection before
    size_t run_count;        // that those were allocated in
    size_t marked_bytes;
    size_t old_bytes;       // all that is left
    size_t old_cell_bytes;  // of that, what a full collection has to mark
    size_t stack_bytes;
  };

  explicit Schedule(const Limits& limits) : limits_(limits) {}

  void set_stress(bool is_stressed);
  void record(const Outcome& outcome);

  void note_weak_visits(size_t count) { weak_visits_since_full_ += count; }

  // How much to allocate before the next collection.
  size_t allowance() const { return allowance_; }
  bool wants_full_collection() const { return wants_full_; }
  bool wants_verification() const;
  // A heap that does not grow gets no full collection, though all that is old in it may have died.
  // So a large one is reviewed now and then: collected in full, and its free memory given back.
  bool wants_review() { return is_worth_reviewing_ && ++questions_ % 16 == 0 && has_waited(); }
  // Whether malloc may be keeping enough to be worth asking it for.
  bool has_much_idle_memory() const { return limits_.idle_bytes() > worthwhile_gain; }
  // How much free memory will probably be needed again before the next full collection.
  size_t spare_bytes() const;

 private:
  static constexpr size_t smallest_nursery = 4 << 20;
  static constexpr size_t largest_nursery = 32 << 20;
  static constexpr size_t smallest_growth = 4 << 20;
  static constexpr size_t worthwhile_gain = 32 << 20;

  size_t headroom() const;
  size_t growth_allowed() const;
  void adapt_nursery(const Outcome& outcome);
  void record_full(const Outcome& outcome);
  bool has_waited() const;
  void plan_stress(const Outcome& outcome);

  const Limits& limits_;
  size_t nursery_ = smallest_nursery;
  size_t allowance_ = smallest_nursery;
  size_t live_bytes_ = 0;  // after the last full collection
  size_t runs_since_full_ = 0;
  size_t weak_visits_since_full_ = 0;
  size_t allocated_since_full_ = 0;
  platform::SteadyTime last_full_ = platform::steady_time();
  size_t old_cell_bytes_ = 0;
  size_t patience_ = 1;   // grows while reviews find the heap much as it was
  size_t questions_ = 0;  // reading the clock is too slow for each
  size_t collection_count_ = 0;
  bool is_worth_reviewing_ = false;
  bool wants_full_ = false;
  bool is_stressed_ = false;
};

}  // namespace hunch::internal
