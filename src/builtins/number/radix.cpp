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

// The few operations that writing a fraction needs, for those whose bits fit a machine's integer.
class ShortInteger {
 public:
  static constexpr int most_bits = 116;  // and room to multiply by the radix twice

  ShortInteger(uint64_t number, int shift) : bits_(Bits{number} << shift) {}
  void multiply(int factor) { bits_ *= factor; }
  // Leaves the bits below `count`, and returns the others.
  size_t take_bits_from(int count) {
    Bits high = bits_ >> count;
    bits_ -= high << count;
    return static_cast<size_t>(high);
  }
  void set_difference(const ShortInteger& left, const ShortInteger& right) {
    bits_ = left.bits_ - right.bits_;
  }
  bool operator<(const ShortInteger& other) const { return bits_ < other.bits_; }

 private:
  using Bits = unsigned __int128;
  Bits bits_;
};

// The same for any.
class LongInteger {
 public:
  LongInteger(uint64_t number, int shift) {
    mpz_set_ui(bits_, number);
    mpz_mul_2exp(bits_, bits_, shift);
  }
  void multiply(int factor) { mpz_mul_ui(bits_, bits_, factor); }
  size_t take_bits_from(int count) {
    GmpInteger high;
    mpz_tdiv_q_2exp(high, bits_, count);
    mpz_tdiv_r_2exp(bits_, bits_, count);
    return mpz_get_ui(high);
  }
  void set_difference(LongInteger& left, LongInteger& right) {
    mpz_sub(bits_, left.bits_, right.bits_);
  }
  bool operator<(LongInteger& other) { return mpz_cmp(bits_, other.bits_) < 0; }

 private:
  GmpInteger bits_;
};

// Digits come one at a time, until what is left of the fraction is within the margin: half of the
// way to a neighbouring double. All quantities count quarters of the number's last bit, of which
// 2^scale make one.
template <typename Integer>
void append_fraction(std::string& text, double magnitude, int scale, int radix) {
  auto scaled = [](double part, int exponent) {
    return static_cast<uint64_t>(std::ldexp(part, exponent));
  };
  Integer remainder(scaled(magnitude - std::trunc(magnitude), scale), 0);
  Integer margin_below(scaled(magnitude - std::nextafter(magnitude, 0), scale - 1), 0);
  Integer margin_above(2, 0);
  Integer one(1, scale);
  Integer shortfall(0, 0);
  while (true) {
    remainder.multiply(radix);
    margin_below.multiply(radix);
    margin_above.multiply(radix);
    size_t digit = remainder.take_bits_from(scale);
    shortfall.set_difference(one, remainder);

    bool may_round_down = remainder < margin_below;
    bool may_round_up = shortfall < margin_above;
    // Rounding up never carries: it would have been possible one digit earlier.
    bool rounds_up = may_round_up && (!may_round_down || shortfall < remainder);
    text += "0123456789abcdefghijklmnopqrstuvwxyz"[digit + (rounds_up ? 1 : 0)];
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
    int scale = 2 - last_bit_exponent(magnitude);
    auto append = scale <= ShortInteger::most_bits ? append_fraction<ShortInteger>
                                                   : append_fraction<LongInteger>;
    append(text, magnitude, scale, radix);
  }
  return text;
}

}  // namespace hunch::internal::builtins
