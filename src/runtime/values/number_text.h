// What the texts of numbers and of BigInts have in common.
#pragma once

#include "runtime/values/string.h"

namespace hunch::internal {

// In any radix up to 36; 36 for what is no digit.
constexpr int digit_value(char16_t unit) {
  if (unit >= '0' && unit <= '9') return unit - '0';
  int letter = unit | 0x20;
  return letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : 36;
}

Characters trim_white_space(Characters text);
// Removes a leading 0x, 0o or 0b that something follows. Returns the radix.
int take_radix_prefix(Characters& text);

}  // namespace hunch::internal
