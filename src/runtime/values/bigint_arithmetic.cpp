#include "runtime/values/bigint_arithmetic.h"

#include <cmath>

#include "runtime/errors.h"
#include "runtime/values/bigint_pieces.h"
#include "runtime/values/limbs.h"

namespace hunch::internal::bigints {
namespace {

const uint64_t* data_of(const BigInt* number) { return number->limbs().data(); }
size_t size_of(const BigInt* number) { return number->limbs().size(); }

// Saturates.
uint64_t magnitude_of(const BigInt* number) {
  return number->is_zero() ? 0 : size_of(number) == 1 ? data_of(number)[0] : UINT64_MAX;
}

// Most BigInts are hashes, ids and times of one limb, for which the processor needs no library.
using Wide = __int128;
using WideMagnitude = unsigned __int128;

bool are_short(const BigInt* left, const BigInt* right) {
  return (size_of(left) | size_of(right)) <= 1;
}

// For one that `is_medium`.
Wide to_wide(const BigInt* number) {
  Wide magnitude = number->is_zero() ? 0 : data_of(number)[0];
  if (size_of(number) == 2) magnitude |= Wide{data_of(number)[1]} << 64;
  return number->is_negative() ? -magnitude : magnitude;
}

BigInt* from_magnitude(Runtime& runtime, WideMagnitude magnitude, bool is_negative) {
  return BigInt::from_two_limbs(runtime, magnitude, magnitude >> 64, is_negative);
}

BigInt* from_wide(Runtime& runtime, Wide number) {
  return from_magnitude(runtime, number < 0 ? -number : number, number < 0);
}

// Such as a product of two limbs. Two of these have a sum that is `Wide`.
bool is_medium(const BigInt* number) {
  return size_of(number) <= 1 || (size_of(number) == 2 && data_of(number)[1] >> 62 == 0);
}

// Adds `right` as if it had that sign.
Result<BigInt*> add_signed(Runtime& runtime, BigInt* left, BigInt* right, bool right_is_negative) {
  if (right->is_zero()) return left;
  bool is_negative = left->is_negative();
  bool signs_agree = is_negative == right_is_negative;
  if (left->compare_magnitude(right) < 0) {
    std::swap(left, right);
    is_negative = right_is_negative;
  }
  Limbs result(size_of(left) + 1);
  auto combine = signs_agree ? mpn_add : mpn_sub;
  result.back() =
      combine(result.data(), data_of(left), size_of(left), data_of(right), size_of(right));
  return result.to_bigint(runtime, is_negative);
}

enum class DivisionResult : uint8_t { Quotient, Remainder };

Result<BigInt*> divide_for(DivisionResult wanted, Runtime& runtime, BigInt* left, BigInt* right) {
  if (right->is_zero()) return throw_range_error(runtime, "Division by zero");
  if (size_of(left) < size_of(right)) {
    return wanted == DivisionResult::Remainder ? left : BigInt::from_int64(runtime, 0);
  }
  bool is_quotient = wanted == DivisionResult::Quotient;
  bool is_negative = left->is_negative() != (is_quotient && right->is_negative());
  if (are_short(left, right)) {
    uint64_t dividend = magnitude_of(left);
    uint64_t divisor = magnitude_of(right);
    return from_magnitude(runtime, is_quotient ? dividend / divisor : dividend % divisor,
                          is_negative);
  }
  // A product of two limbs, modulo one.
  if (size_of(left) == 2 && size_of(right) == 1) {
    WideMagnitude dividend = WideMagnitude{data_of(left)[1]} << 64 | data_of(left)[0];
    uint64_t divisor = magnitude_of(right);
    return from_magnitude(runtime, is_quotient ? dividend / divisor : dividend % divisor,
                          is_negative);
  }
  if (needs_pieces(size_of(left), size_of(right))) {
    Division division = TRY(divide_in_pieces(runtime, left, right));
    return is_quotient ? division.quotient : division.remainder;
  }
  Limbs quotient(size_of(left) - size_of(right) + 1);
  Limbs rest(size_of(right));
  // A divisor of one limb needs no scratch space.
  TRY(with_stack_for_gmp(runtime, size_of(right) == 1 ? 1 : size_of(left), [&] {
    mpn_tdiv_qr(quotient.data(), rest.data(), 0, data_of(left), size_of(left), data_of(right),
                size_of(right));
  }));
  return (is_quotient ? quotient : rest).to_bigint(runtime, is_negative);
}

size_t longer_size(const BigInt* left, const BigInt* right) {
  return std::max(size_of(left), size_of(right));
}

// The result has no more limbs than `most_limbs`, and its sign.
Result<BigInt*> combine_bits(decltype(&mpn_and_n) combine, Runtime& runtime, BigInt* left,
                             BigInt* right, size_t most_limbs) {
  size_t size = most_limbs + 1;
  Limbs result(size, left);
  combine(result.data(), result.data(), Limbs(size, right).data(), size);
  return result.to_bigint_from_twos_complement(runtime);
}

Result<BigInt*> shift_up(Runtime& runtime, BigInt* number, uint64_t count) {
  if (number->is_zero()) return number;
  if (size_of(number) == 1 && count <= 64) {
    return from_magnitude(runtime, WideMagnitude{magnitude_of(number)} << count,
                          number->is_negative());
  }
  if (count > BigInt::max_bits) return throw_bigint_too_large(runtime);
  Limbs result(count / 64 + size_of(number) + 1);
  uint64_t* shifted = result.data() + count / 64;
  std::fill(result.data(), shifted, 0);
  std::ranges::copy(number->limbs(), shifted);
  result.back() = 0;
  if (count % 64 != 0) mpn_lshift(shifted, shifted, size_of(number) + 1, count % 64);
  return result.to_bigint(runtime, number->is_negative());
}

// Rounds down, so a negative number that loses a set bit grows in magnitude.
Result<BigInt*> shift_down(Runtime& runtime, BigInt* number, uint64_t count) {
  if (is_medium(number))
    return from_wide(runtime, to_wide(number) >> std::min<uint64_t>(count, 127));
  if (count >= number->bit_length()) {
    return BigInt::from_int64(runtime, number->is_negative() ? -1 : 0);
  }
  Limbs result(size_of(number) - count / 64 + 1);
  std::ranges::copy(number->limbs().subspan(count / 64), result.data());
  result.back() = 0;
  if (count % 64 != 0) mpn_rshift(result.data(), result.data(), result.size(), count % 64);
  if (number->is_negative() && mpn_scan1(data_of(number), 0) < count) {
    mpn_add_1(result.data(), result.data(), result.size(), 1);
  }
  return result.to_bigint(runtime, number->is_negative());
}

}  // namespace

Result<BigInt*> add(Runtime& runtime, BigInt* left, BigInt* right) {
  if (is_medium(left) && is_medium(right))
    return from_wide(runtime, to_wide(left) + to_wide(right));
  return add_signed(runtime, left, right, right->is_negative());
}

Result<BigInt*> subtract(Runtime& runtime, BigInt* left, BigInt* right) {
  if (is_medium(left) && is_medium(right))
    return from_wide(runtime, to_wide(left) - to_wide(right));
  return add_signed(runtime, left, right, !right->is_negative());
}

Result<BigInt*> multiply(Runtime& runtime, BigInt* left, BigInt* right) {
  bool is_negative = left->is_negative() != right->is_negative();
  if (are_short(left, right)) {
    return from_magnitude(runtime, WideMagnitude{magnitude_of(left)} * magnitude_of(right),
                          is_negative);
  }
  if (size_of(left) < size_of(right)) std::swap(left, right);
  if (right->is_zero()) return right;
  if (size_of(left) + size_of(right) - 1 > BigInt::max_bits / 64)
    return throw_bigint_too_large(runtime);
  if (needs_pieces(size_of(left), size_of(right))) return multiply_in_pieces(runtime, left, right);
  Limbs result(size_of(left) + size_of(right));
  // A much longer factor is taken in pieces.
  TRY(with_stack_for_gmp(runtime, std::min(size_of(left), 8 * size_of(right)), [&] {
    mpn_mul(result.data(), data_of(left), size_of(left), data_of(right), size_of(right));
  }));
  return result.to_bigint(runtime, is_negative);
}

Result<BigInt*> divide(Runtime& runtime, BigInt* left, BigInt* right) {
  return divide_for(DivisionResult::Quotient, runtime, left, right);
}

Result<BigInt*> remainder(Runtime& runtime, BigInt* left, BigInt* right) {
  return divide_for(DivisionResult::Remainder, runtime, left, right);
}

Result<BigInt*> power(Runtime& runtime, BigInt* base, BigInt* exponent) {
  if (exponent->is_negative()) return throw_range_error(runtime, "Exponent must be non-negative");
  // The powers of 0, 1 and -1 repeat. Any other base becomes too large within a few steps.
  if (magnitude_of(base) <= 1 && !exponent->is_zero()) {
    return data_of(exponent)[0] % 2 != 0 ? base : multiply(runtime, base, base);
  }
  // What is far too large need not be computed first.
  auto least_bits = static_cast<double>(base->bit_length() - 1) * exponent->to_double();
  if (!exponent->is_zero() && least_bits > BigInt::max_bits) return throw_bigint_too_large(runtime);
  BigInt* result = BigInt::from_int64(runtime, 1);
  for (size_t bit = exponent->bit_length(); bit-- > 0;) {
    TRY(runtime.poll_for_stop());
    result = TRY(multiply(runtime, result, result));
    if ((data_of(exponent)[bit / 64] >> bit % 64 & 1) != 0) {
      result = TRY(multiply(runtime, result, base));
    }
  }
  return result;
}

Result<BigInt*> bit_and(Runtime& runtime, BigInt* left, BigInt* right) {
  if (are_short(left, right)) return from_wide(runtime, to_wide(left) & to_wide(right));
  // A mask that is not negative bounds the result, however long the other operand is.
  size_t most_limbs = longer_size(left, right);
  for (const BigInt* mask : {left, right}) {
    if (!mask->is_negative()) most_limbs = std::min(most_limbs, size_of(mask));
  }
  if (most_limbs <= 1)
    return BigInt::from_uint64(runtime, left->low_64_bits() & right->low_64_bits());
  return combine_bits(mpn_and_n, runtime, left, right, most_limbs);
}

Result<BigInt*> bit_or(Runtime& runtime, BigInt* left, BigInt* right) {
  if (are_short(left, right)) return from_wide(runtime, to_wide(left) | to_wide(right));
  return combine_bits(mpn_ior_n, runtime, left, right, longer_size(left, right));
}

Result<BigInt*> bit_xor(Runtime& runtime, BigInt* left, BigInt* right) {
  if (are_short(left, right)) return from_wide(runtime, to_wide(left) ^ to_wide(right));
  return combine_bits(mpn_xor_n, runtime, left, right, longer_size(left, right));
}

Result<BigInt*> shift_left(Runtime& runtime, BigInt* left, BigInt* right) {
  return (right->is_negative() ? shift_down : shift_up)(runtime, left, magnitude_of(right));
}

Result<BigInt*> shift_right(Runtime& runtime, BigInt* left, BigInt* right) {
  return (right->is_negative() ? shift_up : shift_down)(runtime, left, magnitude_of(right));
}

Result<BigInt*> shift_right_unsigned(Runtime& runtime, BigInt* left, BigInt* right) {
  return throw_type_error(runtime, "BigInts have no unsigned right shift, use >> instead");
}

Result<BigInt*> negate(Runtime& runtime, BigInt* number) {
  if (size_of(number) > 1) TRY(runtime.require_room(number->limbs().size_bytes()));
  return BigInt::from_limbs(runtime, number->limbs(), !number->is_negative());
}

std::partial_ordering compare(Runtime& runtime, BigInt* left, double right) {
  if (!std::isfinite(right)) return 0.0 <=> right;
  double whole = std::trunc(right);
  int order = left->compare(BigInt::from_whole_double(runtime, whole));
  return order != 0 ? order <=> 0 : whole <=> right;
}

}  // namespace hunch::internal::bigints
