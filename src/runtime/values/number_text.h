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

// Writes a number as `String(number)` does, and returns the end. It may use all of the room.
inline constexpr size_t longest_number_text = 32;
char* write_number(Value number, char* room);

// The index of the first character that is no white space, and the index after the last.
Result<uint32_t> skip_white_space(Runtime& runtime, Characters text);
Result<uint32_t> skip_white_space_backwards(Runtime& runtime, Characters text);
Result<void> trim_white_space(Runtime& runtime, Characters& text);

// The decimal number or "Infinity", with any sign, that the text starts with; NaN if there is none.
struct DecimalPrefix {
  double value = 0;
  uint32_t length = 0;
};
Result<DecimalPrefix> parse_decimal_prefix(Runtime& runtime, Characters text);

// Removes a leading 0x, 0o or 0b that something follows. Returns the radix.
int take_radix_prefix(Characters& text);

}  // namespace hunch::internal
