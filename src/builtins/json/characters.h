// Finds the end of a run of characters that stand for themselves inside a JSON string.
#pragma once

#include <cstdint>
#include <cstring>

namespace hunch::internal::builtins {

constexpr bool needs_json_escape(char16_t unit) {
  return unit < ' ' || unit == '"' || unit == '\\';
}

inline const uint8_t* skip_plain_characters(const uint8_t* next, const uint8_t* end) {
  // Eight at a time: subtracting borrows from the top bit of a byte only if some byte is too small.
  constexpr uint64_t ones = 0x0101'0101'0101'0101;
  auto any_below = [](uint64_t bytes, uint8_t limit) { return (bytes - ones * limit) & ~bytes; };
  for (; end - next >= 8; next += 8) {
    uint64_t bytes;
    std::memcpy(&bytes, next, 8);
    uint64_t found = any_below(bytes, ' ') | any_below(bytes ^ ones * '"', 1) |
                     any_below(bytes ^ ones * '\\', 1);
    if ((found & ones * 0x80) != 0) break;
  }
  while (next != end && !needs_json_escape(*next)) next++;
  return next;
}

inline const char16_t* skip_plain_characters(const char16_t* next, const char16_t* end) {
  while (next != end && !needs_json_escape(*next)) next++;
  return next;
}

}  // namespace hunch::internal::builtins
