// The hash of an address or an index, for this folder's tables. Cells never move.
#pragma once

#include <cstdint>

namespace hunch::internal {

// The low bits of the result are fit to be used alone.
constexpr uint32_t scatter(uint64_t bits) {
  return static_cast<uint32_t>((bits * 0x9e37'79b9'7f4a'7c15) >> 32);
}

// The same, but the numbers in each aligned group of 16 stay neighbours. Keys that are counted up
// or allocated in turn are mostly used in turn too, and a large table then misses the cache less
// often. Not for linear probing, where such groups would run together.
constexpr uint32_t scatter_groups(uint64_t number) {
  return scatter(number >> 4) + static_cast<uint32_t>(number);
}

}  // namespace hunch::internal
