// The hash of an address or an index, for this folder's tables. Cells never move.
#pragma once

#include <cstdint>

namespace hunch::internal {

// The low bits of the result are fit to be used alone.
constexpr uint32_t scatter(uint64_t bits) {
  return static_cast<uint32_t>((bits * 0x9e37'79b9'7f4a'7c15) >> 32);
}

}  // namespace hunch::internal
