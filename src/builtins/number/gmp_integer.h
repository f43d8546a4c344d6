// A temporary integer of any size, for exact arithmetic on doubles. Those are at most a few
// thousand bits wide, so it is not charged to the budget.
#pragma once

#include <gmp.h>

#include <cmath>
#include <cstdlib>
#include <string>

namespace hunch::internal::builtins {

class GmpInteger {
 public:
  // Drops any fraction.
  explicit GmpInteger(double number = 0) { mpz_init_set_d(value_, number); }
  GmpInteger(const GmpInteger&) = delete;
  ~GmpInteger() { mpz_clear(value_); }

  operator mpz_ptr() { return value_; }

  std::string to_string(int radix) const {
    std::string digits(mpz_sizeinbase(value_, radix) + 2, '\0');
    mpz_get_str(digits.data(), radix, value_);
    digits.resize(digits.find('\0'));
    return digits;
  }

  // This times 2^exponent, rounded to nearest. GMP's own conversion truncates.
  double to_double(int exponent = 0) const {
    std::string text = to_string(16) + 'p' + std::to_string(exponent);
    text.insert(text[0] == '-' ? 1 : 0, "0x");
    return std::strtod(text.c_str(), nullptr);
  }

 private:
  mpz_t value_;
};

// The exponent of the smallest double.
inline constexpr int lowest_bit_exponent = -1074;

// The exponent of a finite number's last bit, of which the number is a whole multiple.
inline int last_bit_exponent(double number) {
  return std::fpclassify(number) == FP_NORMAL ? std::ilogb(number) - 52 : lowest_bit_exponent;
}

}  // namespace hunch::internal::builtins
