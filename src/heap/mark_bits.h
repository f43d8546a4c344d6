// A set of cells, as one bit for each word of a heap's region: that of a cell's first word.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace hunch::internal {

// Only the low 32 bits of an address matter. A copy shares the bits.
class MarkBits {
 public:
  static constexpr uint32_t bytes_per_word = 64 * 8;

  explicit MarkBits(uint64_t* words) : words_(words) {}

  bool contains(uintptr_t address) const { return (*word_for(address) & bit_for(address)) != 0; }
  // Returns whether it was new.
  bool add(uintptr_t address) const {
    uint64_t* word = word_for(address);
    if ((*word & bit_for(address)) != 0) return false;
    *word |= bit_for(address);
    return true;
  }
  // Returns whether it was there.
  bool remove(uintptr_t address) const {
    uint64_t* word = word_for(address);
    if ((*word & bit_for(address)) == 0) return false;
    *word &= ~bit_for(address);
    return true;
  }
  // The first marked address in [begin, end), which is not empty, or else `end`.
  uintptr_t find_next(uintptr_t begin, uintptr_t end) const {
    uint64_t bits = *word_for(begin) >> (begin / 8 % 64);
    while (bits == 0) {
      begin = (begin | (bytes_per_word - 1)) + 1;
      if (begin >= end) return end;
      bits = *word_for(begin);
    }
    uintptr_t found = begin + 8 * std::countr_zero(bits);
    return found < end ? found : end;
  }
  // Of the marked cells in whole words of bits, those that do not follow another. All are of this
  // size, which is less than a word covers.
  size_t count_clusters(uintptr_t begin, uintptr_t end, uint32_t cell_size) const {
    uint32_t step = cell_size / 8;
    size_t count = 0;
    uint64_t carried = 0;
    for (; begin < end; begin += bytes_per_word) {
      uint64_t bits = *word_for(begin);
      count += std::popcount(bits & ~(bits << step | carried));
      carried = bits >> (64 - step);
    }
    return count;
  }
  uint64_t* word_for(uintptr_t address) const {
    return words_ + static_cast<uint32_t>(address) / bytes_per_word;
  }

 private:
  static uint64_t bit_for(uintptr_t address) { return uint64_t{1} << (address / 8 % 64); }

  uint64_t* words_;
};

}  // namespace hunch::internal
