// Decides when to collect, how much, and when to verify the heap.
#pragma once

#include <cstddef>

#include "base/limits.h"

namespace hunch::internal {

class Schedule {
 public:
  // Sizes count external memory too.
  struct Outcome {
    bool was_full;
    size_t allocated_bytes;  // since the collection before
    size_t run_count;        // that those were allocated in
    size_t marked_bytes;
    size_t old_bytes;  // all that is left
    size_t stack_bytes;
  };

  explicit Schedule(const Limits& limits) : limits_(limits) {}

  void set_stress(bool is_stressed);
  void record(const Outcome& outcome);

  // How much to allocate before the next collection.
  size_t allowance() const { return allowance_; }
  bool wants_full_collection() const { return wants_full_; }
  bool wants_verification() const;
  // How much free memory will probably be needed again before the next full collection.
  size_t spare_bytes() const;

 private:
  static constexpr size_t smallest_nursery = 4 << 20;
  static constexpr size_t largest_nursery = 32 << 20;
  static constexpr size_t smallest_growth = 4 << 20;

  size_t headroom() const;
  size_t growth_allowed() const;
  void adapt_nursery(const Outcome& outcome);
  void plan_stress(const Outcome& outcome);

  const Limits& limits_;
  size_t nursery_ = smallest_nursery;
  size_t allowance_ = smallest_nursery;
  size_t live_bytes_ = 0;  // after the last full collection
  size_t runs_since_full_ = 0;
  size_t collection_count_ = 0;
  bool wants_full_ = false;
  bool is_stressed_ = false;
};

}  // namespace hunch::internal
