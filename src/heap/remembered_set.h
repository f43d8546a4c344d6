// The old cells that were stored into since the last collection, which are roots of a young one.
#pragma once

#include <cstdint>
#include <vector>

#include "heap/block_space.h"

namespace hunch::internal {

class RememberedSet {
 public:
  // A stretch of a large cell that is traced as words.
  struct Card {
    uintptr_t begin;
    uintptr_t end;
  };

  explicit RememberedSet(BlockSpace& space) : space_(space) {}

  void add(Cell* owner, const void* address) {
    if (HUNCH_UNLIKELY(owner->barrier_state_ == Cell::BarrierState::Inner)) {
      owner = space_.cell_around(reinterpret_cast<uintptr_t>(owner));
      if (!owner->needs_barrier()) return;
    }
    if (owner->barrier_state_ == Cell::BarrierState::Cards && address != nullptr) {
      auto written = reinterpret_cast<uintptr_t>(address);
      if (space_.card_of(written) == 0) add_card(owner, written);
    } else {
      owner->barrier_state_ = Cell::BarrierState::None;
      cells_.push_back(owner);
    }
  }

  const std::vector<Cell*>& cells() const { return cells_; }
  const std::vector<Card>& cards() const { return cards_; }
  void clear();

 private:
  void add_card(const Cell* owner, uintptr_t address);

  BlockSpace& space_;
  std::vector<Cell*> cells_;
  std::vector<Card> cards_;
};

}  // namespace hunch::internal
