// Moves a few words of text between the host and the engine, in less time than a call would take.
#pragma once

#include <cstring>
#include <span>
#include <string>

#include "runtime/values/string.h"

namespace hunch::internal {

inline constexpr uint32_t longest_short_text = 64;

// Calls `step(offset, word)` for words that cover a short text and may overlap, which is quicker
// than a call of the library. Returns whether the text is ASCII.
template <typename Step>
[[gnu::always_inline]] inline bool for_each_word(const void* text, size_t size, Step step) {
  uint64_t bits = 0;
  auto visit = [&](size_t offset, auto word) {
    std::memcpy(&word, static_cast<const char*>(text) + offset, sizeof word);
    bits |= word;
    step(offset, word);
  };
  if (size >= 8) {
    for (size_t offset = 0; offset + 8 < size; offset += 8) visit(offset, uint64_t{});
    visit(size - 8, uint64_t{});
  } else if (size >= 4) {
    for (size_t offset : {size_t{0}, size - 4}) visit(offset, uint32_t{});
  } else {
    for (size_t offset = 0; offset < size; offset++) visit(offset, uint8_t{});
  }
  return (bits & 0x8080'8080'8080'8080) == 0;
}

[[gnu::always_inline]] inline bool is_short_ascii(const void* text, size_t size) {
  return for_each_word(text, size, [](size_t, auto) {});
}

// The text is no longer than a string can be.
inline bool is_ascii(std::string_view text) {
  return text.size() <= longest_short_text ? is_short_ascii(text.data(), text.size())
                                           : Characters(text).is_ascii();
}

// Returns whether the text is ASCII.
[[gnu::always_inline]] inline bool copy_short(uint8_t* to, const void* from, size_t size) {
  return for_each_word(
      from, size, [&](size_t offset, auto word) { std::memcpy(to + offset, &word, sizeof word); });
}

// As `String::to_utf8`.
[[gnu::always_inline]] inline std::string copy_text(String* string) {
  if (string->is_rope() || string->is_wide() || string->length() > longest_short_text) {
    return string->to_utf8();
  }
  std::span units(string->characters().narrow(), string->length());
  if (is_short_ascii(units.data(), units.size())) {
    return {reinterpret_cast<const char*>(units.data()), units.size()};
  }
  char bytes[2 * longest_short_text];
  char* next = bytes;
  for (uint8_t unit : units) {
    if (unit >= 0x80) *next++ = static_cast<char>(0xc0 | unit >> 6);
    *next++ = static_cast<char>(unit < 0x80 ? unit : unit & 0xbf);
  }
  return {bytes, next};
}

}  // namespace hunch::internal
