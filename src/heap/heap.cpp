#include "heap/heap.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "heap/collector.h"

namespace hunch::internal {

void remember_store(const Cell* owner, const void* address) {
  Heap::of(owner).collector_->remembered_.add(const_cast<Cell*>(owner), address);
}

void remember_stores(const Cell* owner, const void* begin, const void* end) {
  Heap::of(owner).collector_->remembered_.add(const_cast<Cell*>(owner), begin, end);
}

void* Heap::reserve_region() { return BlockSpace::reserve_region(); }

void Heap::release_region(void* region) { BlockSpace::release_region(region); }

Heap::Heap() : collector_(new Collector(*this)) {
  HUNCH_ASSERT(reinterpret_cast<uintptr_t>(this) == heap_base_of(this));
  limits_.set_memory_limit(capacity());
}

Heap::~Heap() {
  destroy_cells();
  delete collector_;
}

void Heap::destroy_cells() {
  collector_->cycle_.take_marker_back();
  collector_->destructibles_.destroy_all();
}

// The rest is for fragmentation, and for what cannot fail once the budget is spent.
size_t Heap::capacity() const { return collector_->space_.size() / 4 * 3; }

size_t Heap::card_table_offset() const {
  return &collector_->space_.card_of(0) - reinterpret_cast<const uint8_t*>(this);
}

CollectorStatistics Heap::statistics() const {
  return {.young_collections = collector_->young_count_,
          .full_collections = collector_->full_count_,
          .live_bytes = collector_->schedule_.live_bytes(),
          .surviving_bytes = collector_->account_.surviving_bytes,
          .pauses = collector_->account_.all};
}

void Heap::set_client(HeapClient* client) {
  collector_->roots_.client = client;
  collector_->young_marker_.set_client(client);
  add_roots(client);
}

void Heap::add_roots(RootSet* roots) { collector_->roots_.sets.push_back(roots); }

void Heap::remove_roots(RootSet* roots) { std::erase(collector_->roots_.sets, roots); }

void* Heap::allocate_slowly(size_t bytes) {
  if (bytes <= largest_inline_size) {
    FreeRun& run = free_runs_[bytes / 8];
    if (Allocator::try_next_run(run)) return std::exchange(run.next, run.next + bytes);
  }
  void* cell = collector_->allocate(bytes);
  return HUNCH_LIKELY(cell != nullptr) ? cell : collector_->allocate_from_reserve(bytes);
}

void* Heap::try_allocate(size_t bytes) {
  if (bytes <= largest_inline_size) return allocate(bytes);
  return collector_->make_room_for(bytes) ? collector_->allocate(bytes) : nullptr;
}

void* Heap::try_allocate_reserved(size_t bytes) { return collector_->allocate(bytes); }

void Heap::add_destructible(ManagedCell* cell) {
  collector_->destructibles_.add(cell);
  if (collector_->add_chores(2)) collector_->next_step_bytes_ = 0;
}

bool Heap::try_add_external(size_t bytes) {
  if (!collector_->make_room_for(bytes)) return false;
  collector_->collect_if_due(bytes);
  add_external(bytes);
  return true;
}

void Heap::add_external(size_t bytes) {
  collector_->external_bytes_ += bytes;
  collector_->new_external_bytes_ += bytes;
  limits_.charge(bytes);
}

void Heap::remove_external(size_t bytes) {
  HUNCH_ASSERT(bytes <= collector_->external_bytes_);
  collector_->external_bytes_ -= bytes;
  size_t& unproven = collector_->unproven_external_bytes_;
  if (!is_collecting()) unproven -= std::min(unproven, bytes);
  limits_.release(bytes);
}

void Heap::free_gradually(void* block, size_t bytes) {
  if (bytes < Destructibles::smallest_huge_block) return std::free(block);
  collector_->destructibles_.free_gradually(block, bytes);
  collector_->plan_next_step();
}

void Heap::note_weak_visits(size_t count) { collector_->note_weak_visits(count); }

void Heap::note_old_weak_entries(size_t count) { collector_->note_old_weak_entries(count); }

void Heap::note_doomed(size_t bytes) { collector_->note_doomed(bytes); }

bool Heap::make_room_for(size_t bytes) { return collector_->make_room_for(bytes); }

void Heap::shed_idle_memory(size_t coming_bytes) { collector_->shed_idle_memory(coming_bytes); }

void Heap::collect(Collection collection) {
  collector_->collect(collection);
  if (collection == Collection::Full) collector_->shed_much_idle_memory();
}

bool Heap::collect_for(std::chrono::nanoseconds duration) {
  constexpr std::chrono::nanoseconds longest = std::chrono::hours(24);
  return collector_->collect_until(platform::steady_time() + std::clamp(duration, {}, longest));
}

void Heap::allow_helper_thread() { collector_->allow_helper_thread(); }

void Heap::set_stress(Stress stress) { collector_->set_stress(stress); }

bool Heap::is_unreached(const Cell* cell) const {
  return collector_->space_.unreached().contains(reinterpret_cast<uintptr_t>(cell));
}

}  // namespace hunch::internal
