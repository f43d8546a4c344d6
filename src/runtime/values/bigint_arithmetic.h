// The operators on BigInts.
#pragma once

#include <compare>

#include "runtime/values/bigint.h"

namespace hunch::internal::bigints {

Result<BigInt*> add(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> subtract(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> multiply(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> divide(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> remainder(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> power(Runtime& runtime, BigInt* base, BigInt* exponent);
Result<BigInt*> bit_and(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> bit_or(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> bit_xor(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> shift_left(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> shift_right(Runtime& runtime, BigInt* left, BigInt* right);
// Always a TypeError.
Result<BigInt*> shift_right_unsigned(Runtime& runtime, BigInt* left, BigInt* right);
Result<BigInt*> negate(Runtime& runtime, BigInt* number);

// Exactly, without rounding either.
std::partial_ordering compare(Runtime& runtime, BigInt* left, double right);

}  // namespace hunch::internal::bigints
