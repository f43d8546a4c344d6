// Floating-point numbers of 16 bits.
#pragma once

#include <cmath>
#include <cstdint>

namespace hunch::internal {

struct Half {
  static constexpr uint16_t sign_bit = 0x8000;
  static constexpr uint16_t infinity_bits = 0x7c00;
  static constexpr uint16_t nan_bits = 0x7e00;

  Half() = default;
  // Rounds once. Going by way of a float would round twice.
  explicit Half(double number) : bits(std::signbit(number) ? sign_bit : 0) {
    double magnitude = std::fabs(number);
    if (!(magnitude < 65520)) {
      bits |= std::isnan(number) ? nan_bits : infinity_bits;
      return;
    }
    int exponent = magnitude < 0x1p-14 ? -14 : std::ilogb(magnitude);
    // The leading one of a normal number is added to its exponent, as is a carry from rounding.
    bits |= ((exponent + 14) << 10) + std::lrint(std::ldexp(magnitude, 10 - exponent));
  }

  explicit operator double() const {
    int exponent = (bits & infinity_bits) >> 10;
    int fraction = bits & 0x3ff;
    double magnitude = fraction * 0x1p-24;
    if (exponent == 31) {
      magnitude = fraction == 0 ? INFINITY : NAN;
    } else if (exponent != 0) {
      magnitude = (magnitude + 0x1p-14) * (1 << (exponent - 1));
    }
    return (bits & sign_bit) != 0 ? -magnitude : magnitude;
  }

  uint16_t bits;
};

}  // namespace hunch::internal
