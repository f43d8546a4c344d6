#include "heap/old_marker.h"

namespace hunch::internal {
namespace {

constexpr size_t entries_in_piece = 512;

// A large table is visited a piece at a time.
size_t work_of_visit(size_t cell_size) { return std::min(cell_size, entries_in_piece * 32) + 32; }

}  // namespace

[[gnu::always_inline]] inline size_t OldMarker::trace_entry(uint32_t entry) {
  Cell* cell = cell_at(entry);
  size_t size = space_.block_of(cell).cell_size;
  auto tracing = load_racily<Tracing>(reinterpret_cast<char*>(cell) + Cell::tracing_offset);
  if (HUNCH_LIKELY(!has_code(tracing))) return trace_words(cell, tracing, size, claiming());
  if (!is_concurrent_) return resume_tracing({entry, 0});
  if (tracing == Tracing::Client && client_->try_trace_concurrently(cell, *this)) return size;
  set_aside_.push({entry, 0});
  return smallest_work;
}

size_t OldMarker::resume_tracing(Visit visit) {
  current_ = visit;
  trace_with_code(cell_at(visit.cell));
  if (next_position_ != 0) set_aside_.push({visit.cell, std::exchange(next_position_, 0)});
  return work_of_visit(space_.block_of(cell_at(visit.cell)).cell_size);
}

void OldMarker::trace_cells_set_aside(Budget& budget) {
  while (!set_aside_.empty() && !budget.is_spent()) budget.spend(resume_tracing(set_aside_.pop()));
}

// A change to a cell that is still unreached will be seen if the cell ever is.
void OldMarker::take_more_work(Budget& budget) {
  if (changes_.empty()) return budget.spend(resume_tracing(set_aside_.pop()));
  for (size_t i = 0; i < batch_size && !changes_.targets.empty(); i++) {
    mark(cell_at(changes_.targets.pop()));
    budget.spend(smallest_work);
  }
  for (size_t i = 0; i < batch_size && !changes_.cells.empty(); i++) {
    uint32_t cell = changes_.cells.pop();
    if (!bits_.contains(cell)) stack_.push(cell);
    budget.spend(sizeof cell);
  }
  for (size_t i = 0; i < batch_size && !changes_.stretches.empty() && !budget.is_spent(); i++) {
    Stretch card = changes_.stretches.pop();
    if (is_marked(cell_around(card))) visit_words(card);
    budget.spend(card_size);
  }
  for (size_t i = 0; i < batch_size && !changes_.ephemerons.empty(); i++) {
    ephemerons_.push(changes_.ephemerons.pop());
    budget.spend(sizeof(Ephemeron));
  }
}

Tracer::Piece OldMarker::piece_of(size_t count) {
  size_t end = std::min(count, current_.position + entries_in_piece);
  next_position_ = end < count ? end : 0;
  return {current_.position, end};
}

void OldMarker::request_late_weak_pass(Cell* cell) {
  if (current_.position == 0) late_weak_passes_.push({low_bits_of(cell), 0});
}

void OldMarker::review_weak_holders() {
  while (!weak_holders_.empty()) set_aside_.push({weak_holders_.pop(), 0});
}

bool OldMarker::run_late_weak_passes(Budget& budget) {
  while (!late_weak_passes_.empty() && !budget.is_spent()) {
    current_ = late_weak_passes_.pop();
    Cell* cell = cell_at(current_.cell);
    drop_dead_references_of(cell);
    if (next_position_ != 0) {
      late_weak_passes_.push({current_.cell, std::exchange(next_position_, 0)});
    }
    budget.spend(work_of_visit(space_.block_of(cell).cell_size));
  }
  return late_weak_passes_.empty();
}

std::unordered_set<const Cell*> OldMarker::pending_cells(const Changes& later_changes) const {
  std::unordered_set<const Cell*> cells;
  for (const auto* list : {&stack_, &changes_.cells, &later_changes.cells}) {
    for (uint32_t cell : *list) {
      if (!bits_.contains(cell)) cells.insert(cell_at(cell));
    }
  }
  for (const auto* list : {&changes_.targets, &later_changes.targets}) {
    for (uint32_t cell : *list) {
      if (bits_.contains(cell)) cells.insert(cell_at(cell));
    }
  }
  for (const auto* list : {&stretches_, &changes_.stretches, &later_changes.stretches}) {
    for (Stretch stretch : *list) cells.insert(cell_around(stretch));
  }
  for (Visit visit : set_aside_) cells.insert(cell_at(visit.cell));
  return cells;
}

bool OldMarker::drain(Budget& budget) { return do_work(budget); }

}  // namespace hunch::internal
