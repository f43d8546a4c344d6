#include "heap/young_marker.h"

#include <algorithm>

namespace hunch::internal {

[[gnu::always_inline]] inline size_t YoungMarker::trace_entry(uint32_t entry) {
  Cell* cell = cell_at(entry & ~remembered_tag);
  Block& block = space_.block_of(cell);
  size_t size = block.cell_size;
  bool is_new = (entry & remembered_tag) == 0;
  block.marked_count += is_new ? 1 : 0;
  marked_bytes_ += is_new ? size : 0;

  Tracing tracing = cell->tracing();
  cell->barrier_state_ = is_traced_in_pieces(tracing, size) ? Cell::BarrierState::Cards
                                                            : Cell::BarrierState::WholeCell;
  size_t work = size;
  if (HUNCH_LIKELY(!has_code(tracing))) {
    work = trace_words(cell, tracing, size, claiming());
    if (notes_targets_) return work;
  } else {
    if (notes_targets_ && tracing == Tracing::Client &&
        client_->try_trace_concurrently(cell, *this))
      return work;
    notes_targets_ = false;
    trace_with_code(cell);
    notes_targets_ = may_note_targets_;
    if (std::exchange(has_only_new_ephemerons_, false) && !is_new) return smallest_work;
  }
  if (changes_ != nullptr && tracing != Tracing::None) changes_->cells.push(low_bits_of(cell));
  return work;
}

// A dead young cell is as safe to keep as one that a stale word names: all that it refers to is
// young too, or was alive after the last young collection.
void YoungMarker::promote_all() {
  std::span<const BlockIndex> blocks = allocator_.young_blocks();
  for (size_t i = 0; i < blocks.size(); i++) {
    if (i + 1 < blocks.size()) prefetch_bits_of(blocks[i + 1]);
    BlockIndex index = blocks[i];
    if (space_[index].use == Block::Use::Large) {
      mark(reinterpret_cast<Cell*>(space_.address_of(index)));
    } else if (may_note_targets_) {
      promote_cells_of<true>(index);
    } else {
      promote_cells_of<false>(index);
    }
  }
  rearm_remembered_objects();
}

// All that they refer to is old by now, so there is nothing in them to mark.
void YoungMarker::rearm_remembered_objects() {
  constexpr size_t most = 16 << 10;  // the rest wait for the budget
  constexpr size_t lookahead = 16;
  WorkStack<uint32_t>& cells = remembered_.cells;
  for (size_t count = std::min(cells.size(), most); count != 0; count--) {
    if (cells.size() > lookahead) __builtin_prefetch(cell_at(*(cells.top - 1 - lookahead)), 1);
    uint32_t entry = cells.pop();
    Cell* cell = cell_at(entry);
    if (cell->tracing() != Tracing::Object) {
      stack_.push(entry | remembered_tag);
      continue;
    }
    cell->barrier_state_ = Cell::BarrierState::WholeCell;
    if (may_note_targets_) {
      trace_words(cell, Tracing::Object, space_.block_of(cell).cell_size, only_noting());
    }
  }
}

// The cells are still in the cache, but their bits are not.
void YoungMarker::prefetch_bits_of(BlockIndex index) const {
  constexpr size_t bytes_per_line = 8 * MarkBits::bytes_per_word;
  for (size_t offset = 0; offset < block_size; offset += bytes_per_line) {
    uintptr_t address = space_.address_of(index) + offset;
    __builtin_prefetch(bits_.word_for(address), 1);
    if (may_note_targets_) __builtin_prefetch(space_.unreached().word_for(address));
  }
}

template <bool notes_targets>
void YoungMarker::promote_cells_of(BlockIndex index) {
  auto only_note = only_noting();
  const MarkBits marks = bits_;
  const size_t size = space_[index].cell_size;
  const uintptr_t end = space_.address_of(index) + space_[index].allocated_end;
  size_t count = 0;
  for (uintptr_t address = space_.address_of(index); address < end; address += size) {
    if (!marks.add(address)) continue;
    auto* cell = reinterpret_cast<Cell*>(address);
    Tracing tracing = cell->tracing();
    if (HUNCH_UNLIKELY(has_code(tracing))) {
      stack_.push(low_bits_of(cell));
      continue;
    }
    count++;
    cell->barrier_state_ = Cell::BarrierState::WholeCell;
    if (notes_targets) trace_words(cell, tracing, size, only_note);
  }
  space_[index].marked_count += count;
  marked_bytes_ += count * size;
}

void YoungMarker::add_target(uint32_t cell) {
  WorkStack<uint32_t>& targets = changes_->targets;
  if (targets.empty() || targets.back() != cell) targets.push(cell);
}

void YoungMarker::take_more_work(Budget& budget) {
  for (size_t i = 0; i < batch_size && !remembered_.cells.empty(); i++) {
    stack_.push(remembered_.cells.pop() | remembered_tag);
  }
  for (size_t i = 0; i < batch_size && remembered_.has_cards() && !budget.is_spent(); i++) {
    Stretch card = remembered_.take_card();
    visit_words(card);
    if (changes_ != nullptr && !notes_targets_) changes_->stretches.push(card);
    budget.spend(card_size);
  }
}

void YoungMarker::visit_ephemeron(const Cell* key, uint64_t value) {
  if (has_only_new_ephemerons_ && changes_ != nullptr && is_in_heap(value)) {
    changes_->ephemerons.push({low_bits_of(key), static_cast<uint32_t>(value)});
  }
  Marker::visit_ephemeron(key, value);
}

void YoungMarker::finish() {
  // Weak passes may have stored marked cells, and into a cell that a full collection is about to
  // free.
  Budget unlimited;
  drain(unlimited);
  weak_holders_.clear();
  waiting_for_key_.clear();
  ephemerons_.clear();
  stack_.clear();
  remembered_.cells.clear();
}

bool YoungMarker::drain(Budget& budget) {
  notes_targets_ = may_note_targets_;
  bool is_drained = do_work(budget);
  notes_targets_ = false;
  return is_drained;
}

}  // namespace hunch::internal
