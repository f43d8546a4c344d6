// The state behind a `Heap`, and what happens in each pause.
#pragma once

#include "heap/allocator.h"
#include "heap/cycle.h"
#include "heap/destructibles.h"
#include "heap/pace.h"
#include "heap/pause.h"
#include "heap/remembered_set.h"
#include "heap/schedule.h"
#include "heap/young_marker.h"

namespace hunch::internal {

class Collector {
 public:
  explicit Collector(Heap& heap);

  // Null if the region is full.
  void* allocate(size_t bytes);
  // When that has failed, and the caller cannot. The script is stopped at its next poll.
  void* allocate_from_reserve(size_t bytes);
  void collect_if_due(size_t coming_bytes);
  // Collects if that is what it takes.
  bool make_room_for(size_t bytes);
  void shed_idle_memory(size_t coming_bytes);
  void collect(Heap::Collection collection, bool is_last_resort = false);
  bool collect_until(platform::SteadyTime deadline);
  // After a full collection, gives back what malloc keeps, if that may be much.
  void shed_much_idle_memory();
  void note_weak_visits(size_t count);
  void note_old_weak_entries(size_t count);
  void note_doomed(size_t bytes) { unproven_bytes_ += bytes; }
  void allow_helper_thread();
  void set_stress(Heap::Stress stress);
  // All that was ever allocated, in cells and outside them.
  static size_t total_allocated_bytes(const Heap& heap);

 private:
  friend class Heap;
  friend void remember_store(const Cell* owner, const void* address);
  friend void remember_stores(const Cell* owner, const void* begin, const void* end);

  bool may_collect() const { return heap_.deferrals_ == 0 && heap_.stack_base_ != nullptr; }
  // Since the last young collection.
  size_t allocated_bytes() const { return allocator_.allocated_bytes() + new_external_bytes_; }
  size_t old_cell_bytes() const { return young_marker_.marked_bytes() - allocator_.swept_bytes(); }
  size_t old_bytes() const;
  bool is_review_due() const;
  bool has_work() const;

  bool is_step_due_by_clock();
  bool add_chores(size_t count);
  void step(size_t coming_bytes);
  void note_progress();
  void plan_next_step();
  template <typename Work>
  void pause(Pause::Kind kind, Work work);
  void take_step(bool is_young_due);
  bool is_left_to_helper() const { return cycle_.is_with_helper() && !pace_.has_outrun_helper(); }
  void begin_young(bool wants_promotion);
  bool advance_young(Budget& budget);
  void finish_young();
  void begin_cycle();
  void advance_cycle(Cycle::Slice slice, bool follows_young_collection);
  void plan_collections();
  void populate_ahead();
  void release_memory(Budget& budget);
  void trim_malloc();

  Heap& heap_;
  BlockSpace space_;
  RememberedSet remembered_;
  Allocator allocator_;
  Roots roots_;
  Destructibles destructibles_;
  YoungMarker young_marker_;
  HelperThread helper_{space_};
  Cycle cycle_;
  Schedule schedule_;
  Pace pace_;

  // The next pause comes when `allocated_bytes` passes the one, or the clock the other.
  size_t next_step_bytes_;
  platform::SteadyTime next_step_time_ = platform::SteadyTime::max();
  size_t questions_ = 0;  // reading the clock is too slow for each
  bool is_young_under_way_ = false;
  platform::Milliseconds young_marking_time_ = {};  // of that one
  bool has_just_ended_young_ = false;               // the last pause
  bool has_memory_to_release_ = false;
  bool is_reviewing_ = false;

  // The last pause of a young collection has a chore for each new weak entry, and two for each new
  // destructor. So many take a millisecond or two, and make it due.
  static constexpr size_t most_chores = 32 << 10;
  size_t chores_ = 0;
  size_t next_step_chores_ = most_chores;

  bool populates_ahead_ = false;
  size_t wanted_spare_bytes_ = 0;  // that the helper keeps resident

  size_t external_bytes_ = 0;
  size_t new_external_bytes_ = 0;
  size_t earlier_allocated_bytes_ = 0;  // before the last young collection
  size_t earlier_marked_bytes_ = 0;     // by it, and those before
  size_t paced_bytes_ = 0;              // of all that was allocated, what `pace_` knows of
  // When the cycle began.
  size_t old_bytes_before_cycle_ = 0;
  // Old, but not shown to be alive by this cycle: what became old meanwhile, and what is doomed.
  size_t unproven_bytes_ = 0;
  size_t unproven_external_bytes_ = 0;  // apart, as a script may free these meanwhile

  size_t young_count_ = 0;
  size_t full_count_ = 0;
  PauseAccount account_;
};

}  // namespace hunch::internal
