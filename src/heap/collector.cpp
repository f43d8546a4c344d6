#include "heap/collector.h"

#include <algorithm>
#include <ranges>

#include "heap/marker.h"
#include "heap/native_stack.h"
#include "heap/verifier.h"
#include "platform/memory.h"

namespace hunch::internal {

Collector::Collector(Heap& heap)
    : heap_(heap),
      space_(&heap, heap.limits()),
      remembered_(space_),
      allocator_(space_, heap.free_runs_),
      schedule_(heap.limits()),
      destructible_(heap.limits()) {}

void* Collector::allocate(size_t bytes) {
  collect_if_due(bytes);
  size_t allowance = schedule_.allowance() - std::min(allocated_bytes(), schedule_.allowance());
  void* cell = allocator_.allocate(bytes, allowance);
  if (HUNCH_LIKELY(cell != nullptr) || !may_collect()) return cell;
  collect(Heap::Collection::Full);
  return allocator_.allocate(bytes, 0);
}

void Collector::collect_if_due(size_t coming_bytes) {
  const Limits& limits = heap_.limits();
  if (limits.memory_used() + coming_bytes > limits.memory_limit() / 8)
    heap_.fears_stale_words = true;
  bool is_review = schedule_.wants_review();
  if (HUNCH_LIKELY(allocated_bytes() + coming_bytes <= schedule_.allowance() && !is_review)) return;
  // A script that is being stopped should not wait for a collection that it can do without.
  if (!may_collect() || (limits.must_stop() && limits.has_room_for(coming_bytes))) return;
  bool is_full = is_review || schedule_.wants_full_collection();
  collect(is_full ? Heap::Collection::Full : Heap::Collection::Young);
  if (is_review) shed_much_idle_memory();
}

void Collector::note_weak_visits(size_t count) {
  // So many take some times as long as a young collection that finds little alive.
  constexpr size_t most_visits = 64 << 10;
  schedule_.note_weak_visits(count);
  weak_visits_ += count;
  if (weak_visits_ > most_visits) collect_if_due(schedule_.allowance() + 1);
}

bool Collector::make_room_for(size_t bytes) {
  const Limits& limits = heap_.limits();
  if (HUNCH_UNLIKELY(!limits.has_room_for(bytes))) {
    if (bytes > limits.memory_limit() || !may_collect()) return false;
    // Caches keep what was used since the last full collection through one more.
    for (int i = 0; i < 2 && !limits.has_room_for(bytes) && !limits.must_stop(); i++) {
      clear_dead_stack(limits.stack_limit());
      collect(Heap::Collection::Full);
    }
    if (!limits.has_room_for(bytes)) return false;
  }
  shed_idle_memory(bytes);
  return true;
}

void Collector::shed_idle_memory(size_t coming_bytes) {
  Limits& limits = heap_.limits();
  size_t limit = limits.memory_limit();
  size_t wanted = limits.memory_used() + coming_bytes;
  if (HUNCH_LIKELY(wanted + space_.spare_bytes() + limits.idle_bytes() <= limit)) return;
  space_.trim((limit - std::min(wanted, limit)) / 2);
  // This is slow, and concerns the whole process, so it waits until there is much to gain.
  if (limits.idle_bytes() > std::max<size_t>(limit / 16, 4 << 20)) trim_malloc();
}

void Collector::shed_much_idle_memory() {
  if (schedule_.has_much_idle_memory()) trim_malloc();
}

void Collector::trim_malloc() {
  platform::trim_malloc();
  heap_.limits().forget_idle_bytes();
}

void Collector::collect(Heap::Collection collection) {
  if (heap_.deferrals_ != 0) return;
  Heap::DeferCollection no_reentry(heap_);
  bool is_full = collection == Heap::Collection::Full;
  earlier_allocated_bytes_ = total_allocated_bytes(heap_);
  allocator_.begin_collection();
  if (schedule_.wants_verification()) verify_heap(space_, allocator_, client_, roots_);

  MarkBits survivors = is_full ? space_.clear_marks() : space_.marks();
  Marker marker(space_, allocator_, client_, survivors, is_full, mark_stack_);
  size_t stack_bytes =
      heap_.stack_base_ != nullptr ? marker.visit_native_stack(heap_.stack_base_) : 0;
  for (RootSet* roots : roots_) roots->trace_roots(marker);
  if (!is_full) marker.visit_remembered(remembered_);
  remembered_.clear();
  marker.finish_marking();

  marker.drop_dead_references();
  for (RootSet* roots : roots_) roots->drop_dead_roots(marker);
  destroy_dead_cells(is_full);

  (is_full ? statistics_.full_collections : statistics_.young_collections)++;
  statistics_.surviving_bytes = marker.marked_bytes() + (is_full ? 0 : statistics_.surviving_bytes);
  Schedule::Outcome outcome = {.was_full = is_full,
                               .allocated_bytes = allocated_bytes(),
                               .run_count = allocator_.run_count(),
                               .marked_bytes = marker.marked_bytes(),
                               .old_bytes = statistics_.surviving_bytes + external_bytes_,
                               .old_cell_bytes = statistics_.surviving_bytes,
                               .stack_bytes = stack_bytes};
  new_external_bytes_ = 0;
  weak_visits_ = 0;
  allocator_.finish_collection(is_full);
  schedule_.record(outcome);
  space_.trim(schedule_.spare_bytes());
  shed_idle_memory(0);
}

size_t Collector::total_allocated_bytes(const Heap& heap) {
  const Collector& self = *heap.collector_;
  return self.earlier_allocated_bytes_ + self.allocated_bytes() - self.allocator_.unused_bytes();
}

void Collector::destroy_dead_cells(bool is_full) {
  auto kept = destructible_.begin() + static_cast<ptrdiff_t>(is_full ? 0 : old_destructible_count_);
  for (ManagedCell* cell : std::ranges::subrange(kept, destructible_.end())) {
    if (space_.marks().contains(reinterpret_cast<uintptr_t>(cell))) {
      *kept++ = cell;
    } else {
      cell->managed_class->destroy(cell);
    }
  }
  destructible_.erase(kept, destructible_.end());
  old_destructible_count_ = destructible_.size();
}

void Collector::destroy_cells() {
  for (ManagedCell* cell : destructible_) cell->managed_class->destroy(cell);
  destructible_.clear();
  old_destructible_count_ = 0;
}

}  // namespace hunch::internal
