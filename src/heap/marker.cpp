#include "heap/marker.h"

#include <algorithm>
#include <utility>

#include "heap/native_stack.h"

namespace hunch::internal {

Marker::Marker(BlockSpace& space, const Allocator& allocator, HeapClient* client,
               MarkBits survivors, bool is_full, std::vector<uint32_t>& stack)
    : Tracer(space.begin(), space.size(), space.marks(), is_full),
      space_(space),
      allocator_(allocator),
      client_(client),
      survivors_(survivors),
      stack_(stack),
      top_(stack.data()),
      stack_end_(stack.data() + stack.size()) {}

inline void Marker::reserve_stack(size_t count) {
  if (HUNCH_LIKELY(static_cast<size_t>(stack_end_ - top_) >= count)) return;
  size_t used = top_ - stack_.data();
  stack_.resize(2 * (used + count) + 1024);
  top_ = stack_.data() + used;
  stack_end_ = stack_.data() + stack_.size();
}

void Marker::mark(Cell* cell) {
  auto address = reinterpret_cast<uintptr_t>(cell);
  if (!marks_.add(address)) return;
  HUNCH_ASSERT(allocator_.find_cell(address, survivors_) == cell);
  reserve_stack(1);
  *top_++ = static_cast<uint32_t>(address);
}

void Marker::visit_if_cell(uintptr_t address) {
  if (Cell* cell = allocator_.find_cell(address, survivors_)) mark(cell);
}

[[gnu::no_sanitize_address]] void Marker::visit_conservatively(const void* begin, const void* end) {
  for (const auto* word = static_cast<const uintptr_t*>(begin); word < end; word++) {
    if (is_in_heap(*word)) visit_if_cell(*word);
  }
}

size_t Marker::visit_native_stack(const void* base) {
  return scan_native_stack(base, first_cell_, cell_space_size_, [this](uintptr_t address) {
    visit_if_cell(address);
    // A C++ compiler may keep only the end of an array that it is walking.
    visit_if_cell(address - 1);
  });
}

// The hottest loop of a collection. It works on copies, which its stores cannot be taken to change.
[[gnu::always_inline]] inline void Marker::visit_words(uintptr_t begin, uintptr_t end) {
  reserve_stack((end - begin) / 8);
  const uintptr_t first_cell = first_cell_;
  const size_t cell_space_size = cell_space_size_;
  const MarkBits marks = marks_;
  uint32_t* top = top_;
  // Backwards, so that the first field is traced first: that is usually the order of allocation.
  while (end != begin) {
    end -= 8;
    uint64_t word = *reinterpret_cast<const uint64_t*>(end);
    if (word - first_cell < cell_space_size && marks.add(word)) {
      HUNCH_ASSERT(reinterpret_cast<uintptr_t>(allocator_.find_cell(word, survivors_)) == word);
      *top++ = static_cast<uint32_t>(word);
    }
  }
  top_ = top;
}

[[gnu::always_inline]] inline void Marker::trace_cell(Cell* cell, size_t size) {
  auto address = reinterpret_cast<uintptr_t>(cell);
  cell->barrier_state_ = Cell::BarrierState::WholeCell;
  Tracing tracing = cell->tracing();
  if (HUNCH_LIKELY(tracing == Tracing::Object)) {
    const auto* references = reinterpret_cast<const uint32_t*>(cell);
    for (uint32_t reference : {references[0], references[2], references[3]}) {
      if (reference != 0 && !marks_.contains(reference)) {
        mark(reinterpret_cast<Cell*>(heap_base_ + reference));
      }
    }
    visit_words(address + 16, address + size);
  } else if (tracing == Tracing::Words) {
    if (HUNCH_LIKELY(size <= Allocator::largest_small_size)) {
      visit_words(address + sizeof(Cell), address + size);
    } else {
      cell->barrier_state_ = Cell::BarrierState::Cards;
      unfinished_.push_back({address + sizeof(Cell), address + size});
    }
  } else if (tracing == Tracing::Client) {
    client_->trace(cell, *this);
  } else if (tracing == Tracing::Managed) {
    auto* managed = static_cast<ManagedCell*>(cell);
    managed->managed_class->trace(managed, *this);
  }
}

void Marker::visit_remembered(const RememberedSet& remembered) {
  for (Cell* cell : remembered.cells()) trace_cell(cell, space_.block_of(cell).cell_size);
  unfinished_.insert(unfinished_.end(), remembered.cards().begin(), remembered.cards().end());
}

// Cells wait in a short queue between the stack and being traced, while the processor fetches them.
void Marker::drain_stack() {
  constexpr size_t queue_size = 16;
  Cell* queue[queue_size];
  size_t added = 0;
  size_t taken = 0;
  while (true) {
    const uint32_t* bottom = stack_.data();
    uint32_t* top = top_;
    while (top != bottom && added - taken < queue_size) {
      auto* cell = reinterpret_cast<Cell*>(heap_base_ + *--top);
      __builtin_prefetch(cell, 1);
      __builtin_prefetch(cell + 4);
      queue[added++ % queue_size] = cell;
    }
    top_ = top;
    if (added == taken) return;

    Cell* cell = queue[taken++ % queue_size];
    Block& block = space_.block_of(cell);
    block.marked_count++;
    marked_bytes_ += block.cell_size;
    trace_cell(cell, block.cell_size);
    if (HUNCH_UNLIKELY(!waiting_for_key_.empty())) wake_ephemerons(cell);
  }
}

void Marker::drain() {
  drain_stack();
  while (!unfinished_.empty()) {
    auto [begin, end] = unfinished_.back();
    uintptr_t piece_end = std::min(end, begin + Allocator::largest_small_size);
    if (piece_end == end) {
      unfinished_.pop_back();
    } else {
      unfinished_.back().begin = piece_end;
    }
    visit_words(begin, piece_end);
    drain_stack();
  }
}

void Marker::visit_ephemeron(const Cell* key, uint64_t value) {
  if (is_marked(reinterpret_cast<const Cell*>(value))) return;
  if (is_marked(key)) {
    visit_word(value);
  } else {
    ephemerons_.push_back(
        {static_cast<uint32_t>(reinterpret_cast<uintptr_t>(key)), static_cast<uint32_t>(value)});
  }
}

// Looking keys up is slow, so for a script that is being stopped, every value is kept this once.
bool Marker::keeps_all_ephemerons() const {
  return Heap::of(reinterpret_cast<const void*>(heap_base_)).limits().must_stop();
}

void Marker::wake_ephemerons(const Cell* key) {
  auto visit = [this](uint32_t value) { visit_word(heap_base_ + value); };
  if (keeps_all_ephemerons()) return waiting_for_key_.take_all_values(visit);
  waiting_for_key_.for_each_value(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(key)), visit);
}

// Most keys are reached without any ephemeron, so marking pays for looking keys up only after that.
void Marker::finish_marking() {
  drain();
  while (!ephemerons_.empty()) {
    waiting_for_key_.reserve_more(ephemerons_.size());
    for (auto [key, value] : std::exchange(ephemerons_, {})) {
      if (marks_.contains(key) || keeps_all_ephemerons()) {
        visit_word(heap_base_ + value);
      } else {
        waiting_for_key_.add(key, value);
      }
    }
    drain();
  }
}

void Marker::drop_dead_references() {
  for (Cell* cell : weak_holders_) {
    if (cell->tracing() == Tracing::Managed) {
      auto* managed = static_cast<ManagedCell*>(cell);
      managed->managed_class->drop_dead_references(managed, *this);
    } else {
      client_->drop_dead_references(cell, *this);
    }
  }
  HUNCH_ASSERT(top_ == stack_.data());
}

}  // namespace hunch::internal
