// The state behind a `Heap`, and the steps of a collection.
#pragma once

#include <deque>
#include <vector>

#include "base/charged.h"
#include "heap/allocator.h"
#include "heap/remembered_set.h"
#include "heap/schedule.h"

namespace hunch::internal {

class Collector {
 public:
  explicit Collector(Heap& heap);

  // Null if the region is full.
  void* allocate(size_t bytes);
  void collect_if_due(size_t coming_bytes);
  // Collects if that is what it takes.
  bool make_room_for(size_t bytes);
  void shed_idle_memory(size_t coming_bytes);
  void collect(Heap::Collection collection);
  // After a full collection, gives back what malloc keeps, if that may be much.
  void shed_much_idle_memory();
  void note_weak_visits(size_t count);
  void destroy_cells();
  // All that was ever allocated, in cells and outside them.
  static size_t total_allocated_bytes(const Heap& heap);

 private:
  friend class Heap;
  friend void remember_store(const Cell* owner, const void* address);

  bool may_collect() const { return heap_.deferrals_ == 0 && heap_.stack_base_ != nullptr; }
  size_t allocated_bytes() const { return allocator_.allocated_bytes() + new_external_bytes_; }
  void trim_malloc();
  void destroy_dead_cells(bool is_full);

  Heap& heap_;
  BlockSpace space_;
  RememberedSet remembered_;
  Allocator allocator_;
  Schedule schedule_;

  HeapClient* client_ = nullptr;
  std::vector<RootSet*> roots_;
  std::vector<uint32_t> mark_stack_;

  std::deque<ManagedCell*, ChargedAllocator<ManagedCell*>> destructible_;  // the old ones first
  size_t old_destructible_count_ = 0;
  size_t external_bytes_ = 0;
  size_t new_external_bytes_ = 0;
  size_t weak_visits_ = 0;              // since the last collection
  size_t earlier_allocated_bytes_ = 0;  // before the last collection
  Heap::Statistics statistics_;
};

}  // namespace hunch::internal
