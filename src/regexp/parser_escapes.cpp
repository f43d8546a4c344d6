// The characters of a pattern: escapes, numbers and group names.
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>

#include "base/ascii.h"
#include "regexp/parser.h"

namespace hunch::internal::regexp {
namespace {

bool is_octal_digit(char32_t character) { return character >= '0' && character <= '7'; }

std::optional<char32_t> hex_value(char32_t character) {
  if (is_ascii_digit(character)) return character - '0';
  char32_t lower = character | 0x20;
  if (lower >= 'a' && lower <= 'f') return lower - 'a' + 10;
  return std::nullopt;
}

bool is_name_character(char32_t character, bool is_first) {
  if (character == '$' || character == '_' || is_ascii_letter(character)) return true;
  if (character > max_code_point) return false;
  bool is_joiner = character == 0x200C || character == 0x200D;
  if (is_joiner) return !is_first;
  return u_hasBinaryProperty(static_cast<UChar32>(character),
                             is_first ? UCHAR_ID_START : UCHAR_ID_CONTINUE) != 0;
}

}  // namespace

char32_t Parser::next_code_point() {
  char32_t first = peek();
  char32_t second = peek(1);
  bool is_pair = U16_IS_LEAD(first) && U16_IS_TRAIL(second);
  position_ += is_pair ? 2 : 1;
  return is_pair ? U16_GET_SUPPLEMENTARY(first, second) : first;
}

char32_t Parser::next_character() {
  if (at_end()) return 0;
  return flags_.is_unicode() ? next_code_point() : source_[position_++];
}

char32_t Parser::parse_character_escape(bool is_in_class) {
  if (at_end()) fail("\\ at end of pattern");
  bool is_unicode = flags_.is_unicode();
  char32_t letter = next_character();
  switch (letter) {
    case 'f':
      return '\f';
    case 'n':
      return '\n';
    case 'r':
      return '\r';
    case 't':
      return '\t';
    case 'v':
      return '\v';
    case 'b':
      return '\b';
    case 'c':
      if (is_ascii_letter(peek()) ||
          (is_in_class && !is_unicode && (is_ascii_digit(peek()) || peek() == '_'))) {
        return next_character() % 32;
      }
      if (is_unicode) break;
      position_--;
      return '\\';
    case 'x':
      if (std::optional<char32_t> value = parse_hex(2)) return *value;
      break;
    case 'u':
      if (std::optional<char32_t> value = parse_unicode_escape(is_unicode)) return *value;
      if (is_unicode) fail("Invalid Unicode escape");
      break;
    case 'k':
      if (census().has_names) fail("Invalid escape");
      break;
    default:
      if (letter == '0' && !is_ascii_digit(peek())) return 0;
      if (is_octal_digit(letter) && !is_unicode) return parse_legacy_octal(letter);
  }
  bool is_syntax = std::u32string_view(U"^$\\.*+?()[]{}|/").find(letter) != std::u32string::npos;
  if (is_unicode && !is_syntax && !(is_in_class && letter == '-')) fail("Invalid escape");
  return letter;
}

char32_t Parser::parse_legacy_octal(char32_t first_digit) {
  char32_t value = first_digit - '0';
  for (int digits = 1; digits < 3 && is_octal_digit(peek()) && value < 32; digits++) {
    value = value * 8 + (next_character() - '0');
  }
  return value;
}

// This and the next consume nothing when they fail.
std::optional<char32_t> Parser::parse_hex(int digits) {
  char32_t value = 0;
  for (int i = 0; i < digits; i++) {
    std::optional<char32_t> digit = hex_value(peek(i));
    if (!digit) return std::nullopt;
    value = value * 16 + *digit;
  }
  position_ += digits;
  return value;
}

std::optional<char32_t> Parser::parse_unicode_escape(bool is_unicode) {
  size_t start = position_;
  if (is_unicode && accept('{')) {
    std::optional<char32_t> value;
    while (std::optional<char32_t> digit = parse_hex(1)) {
      value = std::min<char32_t>(value.value_or(0) * 16 + *digit, max_code_point + 1);
    }
    if (value && *value <= max_code_point && accept('}')) return value;
    position_ = start;
    return std::nullopt;
  }
  std::optional<char32_t> unit = parse_hex(4);
  size_t after_unit = position_;
  if (is_unicode && unit && U16_IS_LEAD(*unit) && accept(u"\\u")) {
    std::optional<char32_t> trail = parse_hex(4);
    if (trail && U16_IS_TRAIL(*trail)) return U16_GET_SUPPLEMENTARY(*unit, *trail);
    position_ = after_unit;
  }
  return unit;
}

uint32_t Parser::parse_decimal() {
  uint64_t value = 0;
  while (is_ascii_digit(peek()))
    value = std::min<uint64_t>(value * 10 + next_character() - '0', unbounded);
  return static_cast<uint32_t>(value);
}

std::u16string Parser::parse_group_name() {
  std::u16string name;
  do {
    char32_t character =
        accept(u"\\u") ? parse_unicode_escape(true).value_or(end_of_text) : next_code_point();
    if (!is_name_character(character, name.empty())) {
      fail("Invalid capture group name");
      break;
    }
    if (character > max_code_unit) name.push_back(U16_LEAD(character));
    name.push_back(character > max_code_unit ? U16_TRAIL(character) : character);
  } while (!accept('>'));
  return name;
}

}  // namespace hunch::internal::regexp
