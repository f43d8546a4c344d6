// Finds the old cells that are alive, for a full collection.
#pragma once

#include <unordered_set>

#include "heap/marker.h"

namespace hunch::internal {

// It starts with every old cell unreached, and follows a word only if that names an unreached cell.
// So it never sees a young cell or one that is half made, and no word can lead it astray, however
// stale or torn. It writes to no cell, and one thread at a time has it: the script's or the helper.
class OldMarker final : public Marker<OldMarker> {
 public:
  OldMarker(BlockSpace& space, const Allocator& allocator, HeapClient* client)
      : Marker(space, allocator, space.unreached(), true) {
    client_ = client;
  }

  // Marks all that the visited cells reach. False if the budget ran out first.
  bool drain(Budget& budget);
  // Takes them all, unless some that it took before are left.
  void take_changes(Changes& changes) {
    if (changes_.empty()) changes_.swap(changes);
  }
  // On the helper thread, it sets aside the cells that only the script's thread may trace.
  void set_concurrent(bool is_concurrent) { is_concurrent_ = is_concurrent; }
  void trace_cells_set_aside(Budget& budget);
  bool has_concurrent_work() const {
    return !stack_.empty() || !stretches_.empty() || !ephemerons_.empty() || !changes_.empty();
  }
  // Has the cells that asked for a weak pass traced again. By the end of marking, few still ask.
  void review_weak_holders();
  // After `drop_dead_references`. False if the budget ran out first.
  bool run_late_weak_passes(Budget& budget);
  // Before its end, so that the lists of a large collection are not freed in one step.
  template <typename Action>
  void give_up_mappings(Action action) {
    stack_.give_up_mapping(action);
    ephemerons_.give_up_mapping(action);
    set_aside_.give_up_mapping(action);
    late_weak_passes_.give_up_mapping(action);
    changes_.give_up_mappings(action);
    waiting_for_key_.give_up_mappings(action);
  }
  // The cells that are still to be marked, or are reached and still to be traced in part or whole.
  std::unordered_set<const Cell*> pending_cells(const Changes& later_changes) const;

  void request_late_weak_pass(Cell* cell) override;
  Piece piece_of(size_t count) override;

 private:
  friend class Marker<OldMarker>;
  // A cell with code of its own, and the entry to go on from.
  struct Visit {
    uint32_t cell;
    uint32_t position;
  };

  static bool claim(MarkBits unreached, uintptr_t address) { return unreached.remove(address); }
  size_t trace_entry(uint32_t entry);
  size_t resume_tracing(Visit visit);
  bool has_more_work() const {
    return !changes_.empty() || !(is_concurrent_ || set_aside_.empty());
  }
  void take_more_work(Budget& budget);
  Cell* cell_around(Stretch stretch) const {
    return space_.cell_around(heap_base_ + stretch.begin);
  }

  Changes changes_;
  WorkStack<Visit> set_aside_;
  WorkStack<Visit> late_weak_passes_;
  Visit current_ = {};
  uint32_t next_position_ = 0;  // of the current visit; zero if it has no more pieces
  bool is_concurrent_ = false;
};

}  // namespace hunch::internal
