// The one operation on vectors that compilers have no portable form of.
#pragma once

#include <bit>
#include <cstdint>

namespace hunch::internal::platform {

using SixteenBytes = char __attribute__((vector_size(16)));

// One bit for each byte, which is all ones or all zeros.
inline uint32_t top_bits_of(SixteenBytes bytes) {
#ifdef __SSE2__
  return __builtin_ia32_pmovmskb128(bytes);
#else
  using Halves = uint64_t __attribute__((vector_size(16)));
  auto halves = std::bit_cast<Halves>(bytes);
  auto gather = [](uint64_t half) {
    return static_cast<uint32_t>((half & 0x8040'2010'0804'0201) * 0x0101'0101'0101'0101 >> 56);
  };
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

}  // namespace hunch::internal::platform
