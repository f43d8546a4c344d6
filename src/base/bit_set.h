// A set of small integers, of a size fixed when it is made, in an arena.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "base/arena.h"

namespace hunch::internal {

// A copy shares the bits; `assign` copies them. Sets that are combined must have the same size.
class BitSet {
 public:
  BitSet() = default;
  BitSet(Arena& arena, uint32_t size) : words_(arena.make_array<uint64_t>((size + 63) / 64)) {}

  bool contains(uint32_t item) const { return (words_[item / 64] >> (item % 64) & 1) != 0; }
  void add(uint32_t item) { words_[item / 64] |= uint64_t{1} << (item % 64); }
  void remove(uint32_t item) { words_[item / 64] &= ~(uint64_t{1} << (item % 64)); }
  void clear() {
    for (uint64_t& word : words_) word = 0;
  }
  void assign(const BitSet& other) {
    for (size_t i = 0; i < words_.size(); i++) words_[i] = other.words_[i];
  }
  // Returns whether this set grew.
  bool add_all(const BitSet& other) {
    uint64_t added = 0;
    for (size_t i = 0; i < words_.size(); i++) {
      added |= other.words_[i] & ~words_[i];
      words_[i] |= other.words_[i];
    }
    return added != 0;
  }

  std::span<const uint64_t> words() const { return words_; }

  // In increasing order.
  template <typename Function>
  void for_each(Function function) const {
    for (size_t i = 0; i < words_.size(); i++) {
      for (uint64_t word = words_[i]; word != 0; word &= word - 1) {
        function(static_cast<uint32_t>(i * 64 + std::countr_zero(word)));
      }
    }
  }

 private:
  std::span<uint64_t> words_;
};

}  // namespace hunch::internal
