#include "heap/remembered_set.h"

#include <algorithm>

namespace hunch::internal {

void RememberedSet::add(Cell* owner, const void* begin, const void* end) {
  owner = outer_cell_of(owner);
  if (owner->barrier_state_ != Cell::BarrierState::Cards) return add(owner, nullptr);
  for (auto address = reinterpret_cast<uintptr_t>(begin);
       address < reinterpret_cast<uintptr_t>(end); address = (address | (card_size - 1)) + 1) {
    add_card(owner, address);
  }
}

void RememberedSet::add_card(const Cell* owner, uintptr_t address) {
  if (space_.card_of(address) != 0) return;
  auto first_word = reinterpret_cast<uintptr_t>(owner + 1);
  uintptr_t end = reinterpret_cast<uintptr_t>(owner) + space_.block_of(owner).cell_size;
  HUNCH_ASSERT(address >= first_word && address < end);
  space_.card_of(address) = 1;
  uintptr_t begin = address & ~(card_size - 1);
  cards_.push({static_cast<uint32_t>(std::max(begin, first_word)),
               static_cast<uint32_t>(std::min(begin + card_size, end))});
}

}  // namespace hunch::internal
