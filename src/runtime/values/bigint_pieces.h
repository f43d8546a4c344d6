// Work on very long BigInts. GMP cannot be interrupted, so it is given pieces that each take some
// milliseconds, with polls between them.
#pragma once

#include "runtime/values/bigint.h"

namespace hunch::internal::bigints {

// The most limbs that GMP gets at once: of each factor, of a divisor and a quotient, or to convert.
inline constexpr size_t piece_limbs = size_t{1} << 14;

// Whether the sizes, the longer first, are beyond what GMP gets at once.
inline bool needs_pieces(size_t longer, size_t shorter) {
  constexpr size_t nearly_linear = 64;
  return longer > 2 * piece_limbs + 2 && shorter > nearly_linear;
}

Result<BigInt*> multiply_in_pieces(Runtime& runtime, BigInt* longer, BigInt* shorter);

struct Division {
  BigInt* quotient = nullptr;
  BigInt* remainder = nullptr;
};
Result<Division> divide_in_pieces(Runtime& runtime, BigInt* dividend, BigInt* divisor);

Result<String*> print_in_pieces(Runtime& runtime, const BigInt* number, int radix);
// The digits are values, not characters, and the most significant comes first.
Result<BigInt*> from_digits(Runtime& runtime, std::span<const uint8_t> digits, int radix);

}  // namespace hunch::internal::bigints
