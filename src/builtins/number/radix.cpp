// Writes numbers in radixes other than ten.
#include <charconv>

#include "builtins/number/gmp_integer.h"
#include "builtins/number/number.h"

namespace hunch::internal::builtins {
namespace {

std::string format_whole_part(double magnitude, int radix) {
  if (magnitude >= 0x1p64) return GmpInteger(magnitude).to_string(radix);
  char digits[64];
  return {digits,
          std::to_chars(digits, std::end(digits), static_cast<uint64_t>(magnitude), radix).ptr};
}

// Digits come one at a time, until what is left of the fraction is within the margin: half of the
// way to a neighbouring double. All quantities count quarters of the number's last bit.
void append_fraction(std::string& text, double magnitude, int radix) {
  int scale = 2 - last_bit_exponent(magnitude);
  GmpInteger remainder(std::ldexp(magnitude - std::trunc(magnitude), scale));
  GmpInteger margin_below(std::ldexp(magnitude - std::nextafter(magnitude, 0), scale - 1));
  GmpInteger margin_above(2);
  GmpInteger one(1);
  mpz_mul_2exp(one, one, scale);

  GmpInteger quotient;
  GmpInteger shortfall;
  while (true) {
    mpz_mul_ui(remainder, remainder, radix);
    mpz_mul_ui(margin_below, margin_below, radix);
    mpz_mul_ui(margin_above, margin_above, radix);
    mpz_tdiv_qr(quotient, remainder, remainder, one);
    mpz_sub(shortfall, one, remainder);

    bool may_round_down = mpz_cmp(remainder, margin_below) < 0;
    bool may_round_up = mpz_cmp(shortfall, margin_above) < 0;
    // Rounding up never carries: it would have been possible one digit earlier.
    bool rounds_up = may_round_up && (!may_round_down || mpz_cmp(shortfall, remainder) < 0);
    text += "0123456789abcdefghijklmnopqrstuvwxyz"[mpz_get_ui(quotient) + (rounds_up ? 1 : 0)];
    if (may_round_down || may_round_up) return;
  }
}

}  // namespace

std::string format_in_radix(double number, int radix) {
  double magnitude = std::fabs(number);
  std::string text = format_whole_part(magnitude, radix);
  if (number < 0) text.insert(text.begin(), '-');
  if (magnitude != std::trunc(magnitude)) {
    text += '.';
    append_fraction(text, magnitude, radix);
  }
  return text;
}

}  // namespace hunch::internal::builtins
