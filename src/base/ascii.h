// ASCII's digits and letters. Unlike <cctype>, these ignore the locale and take any value: a
// negative `char`, or a -1 that marks the end of a text, is in no class.
#pragma once

#include <string>
#include <string_view>

namespace hunch::internal {

constexpr bool is_ascii_digit(char32_t character) { return character - '0' < 10; }
constexpr bool is_ascii_letter(char32_t character) { return (character | 0x20) - 'a' < 26; }
constexpr bool is_ascii_alphanumeric(char32_t character) {
  return is_ascii_digit(character) || is_ascii_letter(character);
}

std::string to_lower_ascii(std::string_view text);
std::string to_upper_ascii(std::string_view text);

}  // namespace hunch::internal
