// The old cells that were stored into since they were traced, which are roots of a young
// collection.
#pragma once

#include <cstdint>

#include "heap/block_space.h"
#include "heap/work_stack.h"

namespace hunch::internal {

class RememberedSet {
 public:
  explicit RememberedSet(BlockSpace& space) : space_(space) {}

  void add(Cell* owner, const void* address) {
    owner = outer_cell_of(owner);
    if (!owner->needs_barrier()) return;
    if (owner->barrier_state_ == Cell::BarrierState::Cards && address != nullptr) {
      add_card(owner, reinterpret_cast<uintptr_t>(address));
    } else {
      owner->barrier_state_ = Cell::BarrierState::None;
      cells.push(low_bits_of(owner));
    }
  }
  void add(Cell* owner, const void* begin, const void* end);

  size_t size() const { return cells.size() + cards_.size(); }
  // In cells, or what takes about as long to trace.
  size_t backlog() const { return cells.size() + 4 * cards_.size(); }
  bool has_cards() const { return !cards_.empty(); }
  // A store there is remembered anew from now on.
  Stretch take_card() {
    space_.card_of(cards_.back().begin) = 0;
    return cards_.pop();
  }

  WorkStack<uint32_t> cells;

 private:
  Cell* outer_cell_of(Cell* owner) const {
    bool is_inner = owner->barrier_state_ == Cell::BarrierState::Inner;
    return HUNCH_UNLIKELY(is_inner) ? space_.cell_around(reinterpret_cast<uintptr_t>(owner))
                                    : owner;
  }
  void add_card(const Cell* owner, uintptr_t address);

  BlockSpace& space_;
  WorkStack<Stretch> cards_;
};

}  // namespace hunch::internal
