// Decides when collections begin, and when to verify the heap.
#pragma once

#include <cstddef>

#include "base/limits.h"
#include "heap/heap.h"
#include "heap/promotion.h"
#include "platform/clock.h"

namespace hunch::internal {

// Sizes count external memory too, unless they are of cells.
class Schedule {
 public:
  struct YoungOutcome {
    size_t allocated_bytes;  // since the collection before
    size_t run_count;        // that those were allocated in
    size_t marked_bytes;
    size_t surviving_bytes;  // with external memory
    size_t stack_bytes;
    platform::Milliseconds time_to_mark;
    platform::Milliseconds time_to_free;  // which is one step
  };

  explicit Schedule(const Limits& limits) : limits_(limits) {}

  void set_stress(Heap::Stress stress);
  void note_helper() { has_helper_ = true; }
  // What dead old cells cost, as bytes of growth.
  void note_waste(size_t bytes) { waste_ += bytes; }
  void record_young(const YoungOutcome& outcome);
  void record_full(size_t live_bytes, bool was_review);
  // Follows each of those, with all that is old now.
  void plan(size_t old_bytes, size_t old_cell_bytes);

  // How much to allocate before the next young collection.
  size_t allowance() const { return allowance_; }
  // Whether a young collection that begins now should keep all that is young.
  bool wants_promotion(size_t allocated_bytes) const;
  bool wants_full_collection() const { return wants_full_; }
  // Whether one is near enough to be worth a host's idle time.
  bool foresees_full_collection() const { return foresees_full_; }
  // How much the heap should grow at most while one is marking.
  size_t runway() const;
  size_t live_bytes() const { return live_bytes_; }
  bool wants_verification() const;
  // A heap that does not grow gets no full collection, though all that is old in it may have died.
  // So a large one is reviewed now and then: collected in full, and its free memory given back.
  platform::SteadyTime review_time() const { return review_time_; }
  // Whether malloc may be keeping enough to be worth asking it for.
  bool has_much_idle_memory() const { return limits_.idle_bytes() > worthwhile_gain; }
  // How much free memory will probably be needed again before the next full collection.
  size_t spare_bytes() const;
  // How much more memory is likely to be needed soon, after so much has been allocated. What
  // survives takes as much again, and a script goes on allocating while it is marked.
  size_t bytes_likely_to_come(size_t allocated_bytes) const {
    if (promotion_.has_credit() || allocated_bytes > allowance_) return SIZE_MAX;
    return allowance_ - allocated_bytes + last_survivors_;
  }

 private:
  static constexpr size_t smallest_nursery = 1 << 20;
  static constexpr size_t usual_nursery = 4 << 20;
  static constexpr size_t large_nursery = 32 << 20;
  static constexpr size_t largest_nursery = 128 << 20;
  static constexpr size_t smallest_growth = 4 << 20;
  static constexpr size_t worthwhile_gain = 32 << 20;

  size_t headroom() const;
  size_t growth_allowed() const;
  void adapt_nursery(const YoungOutcome& outcome);
  void plan_review(size_t old_bytes, size_t old_cell_bytes);
  void plan_stress(size_t old_bytes);

  const Limits& limits_;
  Promotion promotion_;
  size_t nursery_ = usual_nursery;
  size_t allowance_ = usual_nursery;
  size_t live_bytes_ = 0;  // as the last full collection found
  size_t waste_ = 0;       // since then
  size_t allocated_since_full_ = 0;
  size_t stack_bytes_ = 0;
  size_t last_survivors_ = 0;  // in bytes
  platform::SteadyTime last_full_ = platform::steady_time();
  platform::SteadyTime review_time_ = platform::SteadyTime::max();
  size_t patience_ = 1;  // grows while reviews find the heap much as it was
  size_t young_count_ = 0;
  bool wants_full_ = false;
  bool foresees_full_ = false;
  bool has_helper_ = false;
  Heap::Stress stress_ = Heap::Stress::None;
};

}  // namespace hunch::internal
