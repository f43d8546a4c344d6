#include "heap/remembered_set.h"

#include <algorithm>

namespace hunch::internal {

void RememberedSet::add_card(const Cell* owner, uintptr_t address) {
  auto first_word = reinterpret_cast<uintptr_t>(owner + 1);
  uintptr_t end = reinterpret_cast<uintptr_t>(owner) + space_.block_of(owner).cell_size;
  HUNCH_ASSERT(address >= first_word && address < end);
  space_.card_of(address) = 1;
  uintptr_t begin = address & ~(card_size - 1);
  cards_.push_back({std::max(begin, first_word), std::min(begin + card_size, end)});
}

void RememberedSet::clear() {
  for (Card card : cards_) space_.card_of(card.begin) = 0;
  cards_.clear();
  cells_.clear();
}

}  // namespace hunch::internal
