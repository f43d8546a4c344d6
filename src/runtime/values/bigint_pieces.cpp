// Splits long operands, and puts the results together with the ordinary operators.
#include "runtime/values/bigint_pieces.h"

#include <cmath>

#include "runtime/values/bigint_arithmetic.h"
#include "runtime/values/limbs.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::bigints {
namespace {

size_t size_of(const BigInt* number) { return number->limbs().size(); }
size_t excess(size_t size, size_t over) { return size - std::min(size, over); }

BigInt* small(Runtime& runtime, size_t number) { return BigInt::from_uint64(runtime, number); }

BigInt* with_sign(Runtime& runtime, const BigInt* number, bool is_negative) {
  return BigInt::from_limbs(runtime, number->limbs(), is_negative);
}

BigInt* without_low_limbs(Runtime& runtime, const BigInt* number, size_t count) {
  return BigInt::from_limbs(runtime, number->limbs().subspan(count), number->is_negative());
}

Result<BigInt*> up_by_limbs(Runtime& runtime, BigInt* number, size_t count) {
  return shift_left(runtime, number, small(runtime, count * 64));
}

Result<BigInt*> power_of(Runtime& runtime, int radix, size_t exponent) {
  return power(runtime, small(runtime, radix), small(runtime, exponent));
}

}  // namespace

Result<BigInt*> multiply_in_pieces(Runtime& runtime, BigInt* longer, BigInt* shorter) {
  TRY(runtime.poll_for_stop());
  size_t half = size_of(longer) / 2;
  BigInt* high = TRY(multiply(runtime, without_low_limbs(runtime, longer, half), shorter));
  TRY(runtime.poll_for_stop());
  BigInt* low = BigInt::from_limbs(runtime, longer->limbs().first(half), longer->is_negative());
  low = TRY(multiply(runtime, low, shorter));
  return add(runtime, TRY(up_by_limbs(runtime, high, half)), low);
}

// Long division, of which each digit is a piece. A digit is estimated from the leading limbs alone,
// and never too high; the next makes up for what it lacks.
Result<Division> divide_in_pieces(Runtime& runtime, BigInt* dividend, BigInt* divisor) {
  BigInt* one = small(runtime, 1);
  BigInt* whole = with_sign(runtime, divisor, false);
  size_t dropped = excess(size_of(whole), piece_limbs + 1);
  BigInt* leading = without_low_limbs(runtime, whole, dropped);
  if (dropped != 0) leading = TRY(add(runtime, leading, one));

  BigInt* quotient = small(runtime, 0);
  BigInt* rest = with_sign(runtime, dividend, false);
  while (rest->compare(whole) >= 0) {
    TRY(runtime.poll_for_stop());
    size_t place = excess(size_of(rest), dropped + size_of(leading) + piece_limbs);
    BigInt* digit =
        TRY(divide(runtime, without_low_limbs(runtime, rest, dropped + place), leading));
    if (digit->is_zero()) digit = one;
    TRY(runtime.poll_for_stop());
    BigInt* taken = TRY(up_by_limbs(runtime, TRY(multiply(runtime, digit, whole)), place));
    rest = TRY(subtract(runtime, rest, taken));
    quotient = TRY(add(runtime, quotient, TRY(up_by_limbs(runtime, digit, place))));
  }
  return Division{with_sign(runtime, quotient, dividend->is_negative() != divisor->is_negative()),
                  with_sign(runtime, rest, dividend->is_negative())};
}

Result<String*> print_in_pieces(Runtime& runtime, const BigInt* number, int radix) {
  auto low_digits =
      static_cast<size_t>(static_cast<double>(number->bit_length()) / std::log2(radix) / 2);
  BigInt* scale = TRY(power_of(runtime, radix, low_digits));
  Division halves = TRY(divide_in_pieces(runtime, with_sign(runtime, number, false), scale));
  StringBuilder text(runtime);
  if (number->is_negative()) text.append('-');
  text.append(TRY(halves.quotient->to_string(runtime, radix)));
  TRY(runtime.poll_for_stop());
  String* low = TRY(halves.remainder->to_string(runtime, radix));
  for (size_t length = low->length(); length < low_digits; length++) text.append('0');
  text.append(low);
  return text.finish();
}

Result<BigInt*> from_digits(Runtime& runtime, std::span<const uint8_t> digits, int radix) {
  size_t size = digits.size() * std::bit_width(radix - 1U) / 64 + 2;
  if (size <= piece_limbs || std::has_single_bit(radix + 0U)) {
    Limbs limbs(size);
    mp_size_t used = 0;
    TRY(with_stack_for_gmp(runtime, size, [&] {
      used = mpn_set_str(limbs.data(), digits.data(), digits.size(), radix);
    }));
    std::fill(limbs.data() + used, limbs.data() + size, 0);
    return limbs.to_bigint(runtime, false);
  }
  size_t half = digits.size() / 2;
  BigInt* high = TRY(from_digits(runtime, digits.first(digits.size() - half), radix));
  TRY(runtime.poll_for_stop());
  high = TRY(multiply(runtime, high, TRY(power_of(runtime, radix, half))));
  TRY(runtime.poll_for_stop());
  return add(runtime, high, TRY(from_digits(runtime, digits.last(half), radix)));
}

}  // namespace hunch::internal::bigints
