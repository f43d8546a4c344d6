// Numbers, strings, templates and regular expressions, as tokens.
#include <double-conversion/string-to-double.h>

#include <algorithm>
#include <cmath>

#include "base/simd.h"
#include "syntax/lexer.h"
#include "syntax/source.h"

namespace hunch::internal::syntax {

namespace {

constexpr const char* malformed_number = "Malformed number";
constexpr size_t exact_decimal_digits = 15;

}  // namespace

// Most numbers are a few digits, with punctuation or space after them.
inline bool Lexer::try_scan_short_integer(Token& token) {
  const char16_t* next = next_;
  uint64_t value = 0;
  while (is_digit(*next)) value = value * 10 + (*next++ - '0');
  size_t count = next - next_;
  bool is_ended = *next <= '@' ? *next != '.' && *next != '$' : *next == ']' || *next == '}';
  if (!is_ended || count > (*next_ == '0' ? 1 : exact_decimal_digits)) return false;
  token.number = static_cast<double>(value);
  next_ = next;
  return true;
}

TokenKind Lexer::scan_number(Token& token) {
  if (try_scan_short_integer(token)) return TokenKind::Number;
  digits_.clear();
  int bits_per_digit = 0;
  if (next_[0] == '0') {
    char16_t prefix = next_[1] | 0x20;
    bits_per_digit = prefix == 'x' ? 4 : prefix == 'o' ? 3 : prefix == 'b' ? 1 : 0;
    if (bits_per_digit != 0) {
      next_ += 2;
    } else if (is_digit(next_[1]) || next_[1] == '_') {
      token.problem = "A number cannot start with 0 in strict mode; write octal as 0o17";
      const char16_t* end = std::find_if_not(next_, end_, is_digit);
      if (*end == '_' || *end == 'n') {
        next_ = end + 1;
        return reject(token, malformed_number);
      }
      if (*std::max_element(next_, end) < '8') bits_per_digit = 3;
    }
  }
  TokenKind kind =
      bits_per_digit != 0 ? scan_radix_number(token, bits_per_digit) : scan_decimal_number(token);
  if (kind == TokenKind::Error) return kind;
  if (is_identifier_part(peek_code_point()) || *next_ == '\\') {
    next_++;
    return reject(token, "A number cannot be followed directly by a letter or digit");
  }
  if (kind == TokenKind::BigInt) {
    buffer_.assign(begin_ + token.start, next_ - 1);
    std::erase(buffer_, u'_');
    token.name = names_.intern_copy(buffer_);
  }
  return kind;
}

// Appends one or more digits to `digits_`, leaving out the separators between them.
bool Lexer::scan_digits(int radix) {
  do {
    if (digit_value(*next_) >= radix) return false;
    while (digit_value(*next_) < radix) digits_ += static_cast<char>(*next_++);
  } while (accept('_'));
  return true;
}

TokenKind Lexer::scan_radix_number(Token& token, int bits_per_digit) {
  if (!scan_digits(1 << bits_per_digit)) return reject(token, malformed_number);
  if (accept('n')) return TokenKind::BigInt;
  // Digits that do not fit are folded into the lowest bit, so the one conversion rounds correctly.
  uint64_t significand = 0;
  int exponent = 0;
  for (char digit : digits_) {
    if (significand >> 60 == 0) {
      significand = significand << bits_per_digit | digit_value(digit);
    } else {
      significand |= digit != '0';
      exponent = std::min(exponent + bits_per_digit, 2048);
    }
  }
  token.number = std::ldexp(static_cast<double>(significand), exponent);
  return TokenKind::Number;
}

TokenKind Lexer::scan_decimal_number(Token& token) {
  if (*next_ != '.' && !scan_digits(10)) return reject(token, malformed_number);
  if (accept('n')) return TokenKind::BigInt;
  if (accept('.')) {
    digits_ += '.';
    if (is_digit(*next_) && !scan_digits(10)) return reject(token, malformed_number);
  }
  if (accept('e') || accept('E')) {
    digits_ += 'e';
    if (*next_ == '+' || *next_ == '-') digits_ += static_cast<char>(*next_++);
    if (!scan_digits(10)) return reject(token, malformed_number);
  }
  double_conversion::StringToDoubleConverter converter(0, 0, NAN, nullptr, nullptr);
  int used = 0;
  token.number = converter.StringToDouble(digits_.data(), static_cast<int>(digits_.size()), &used);
  return TokenKind::Number;
}

char32_t Lexer::scan_hex_digits(int count) {
  char32_t value = 0;
  for (int i = 0; i < count; i++) {
    if (digit_value(*next_) >= 16) return no_character;
    value = value * 16 + digit_value(*next_++);
  }
  return value;
}

// From after the "\u".
char32_t Lexer::scan_unicode_escape() {
  if (!accept('{')) return scan_hex_digits(4);
  char32_t value = 0;
  do {
    if (digit_value(*next_) >= 16) return no_character;
    value = value * 16 + digit_value(*next_++);
    if (value > 0x10FFFF) return no_character;
  } while (!accept('}'));
  return value;
}

// From after the backslash. Appends to `buffer_`, or returns what is wrong. An escape that only
// sloppy strings may have is noted in the token.
const char* Lexer::scan_escape(Token& token) {
  if (next_ == end_) return nullptr;
  char32_t c = *next_++;
  if (is_line_terminator(c)) {
    if (c == '\r') accept('\n');
    return nullptr;
  }
  constexpr std::u16string_view letters = u"bfnrtv";
  constexpr std::u16string_view meanings = u"\b\f\n\r\t\v";
  if (size_t index = letters.find(static_cast<char16_t>(c)); index != letters.npos) {
    c = meanings[index];
  } else if (c == 'x') {
    c = scan_hex_digits(2);
    if (c == no_character) return "Invalid hexadecimal escape sequence";
  } else if (c == 'u') {
    c = scan_unicode_escape();
    if (c == no_character) return "Invalid Unicode escape sequence";
  } else if (is_digit(c)) {
    if (c != '0' || is_digit(*next_)) {
      token.problem = "Octal escapes, \\8 and \\9 are not allowed in strict mode or in templates";
    }
    if (c < '8') {
      c -= '0';
      for (int i = 0; i < 2 && c < 32 && digit_value(*next_) < 8; i++) c = c * 8 + (*next_++ - '0');
    }
  }
  append_code_point(c);
  return nullptr;
}

// A literal is copied to `buffer_`, and from there to the arena, with no check between.
bool Lexer::has_room_to_copy(const char16_t* start, char16_t quote) {
  auto fits = [&](const char16_t* end) {
    constexpr ptrdiff_t harmless_length = 64 << 10;
    return end - start < harmless_length ||
           limits_.has_room_for(2 * sizeof(char16_t) * (end - start));
  };
  if (fits(end_)) return true;
  const char16_t* end = start;
  while (end < end_ && *end != quote && !(quote == '`' && end[0] == '$' && end[1] == '{')) {
    end += *end == '\\' ? 2 : 1;
  }
  if (fits(end)) return true;
  limits_.interrupt(Interrupt::MemoryLimit);
  return false;
}

TokenKind Lexer::scan_string(Token& token, char16_t quote) {
  const char16_t* start = next_;
  auto skip_plain = [&] {
    return next_ = simd::find(next_, end_, [quote](simd::Vector<char16_t> units) {
             return (units == quote) | (units == '\\') | (units <= '\r');
           });
  };
  if (const char16_t* end = skip_plain(); accept(quote)) {
    token.name = names_.intern({start, end});
    return TokenKind::String;
  }
  if (!has_room_to_copy(start, quote)) return reject(token, no_room);
  buffer_ = text_since(start);
  while (!accept(quote)) {
    if (next_ == end_ || *next_ == '\n' || *next_ == '\r') {
      return reject(token, "Unterminated string");
    }
    if (!accept('\\')) {
      const char16_t* plain = next_++;
      buffer_.append(plain, skip_plain() - plain);
    } else if (const char* problem = scan_escape(token)) {
      return reject(token, problem);
    }
  }
  token.name = names_.intern_copy(buffer_);
  return TokenKind::String;
}

void Lexer::scan_template(uint32_t from, Token& token) {
  next_ = begin_ + from;
  token = {.start = from - 1};
  token.kind = scan_template_text(token);
  token.end = offset();
  if (!token.problem) token.name = names_.intern_copy(buffer_);
}

TokenKind Lexer::scan_template_text(Token& token) {
  if (!has_room_to_copy(next_, '`')) return reject(token, no_room);
  buffer_.clear();
  while (next_ != end_) {
    char16_t c = *next_++;
    if (c == '`') return TokenKind::TemplateEnd;
    if (c == '$' && accept('{')) return TokenKind::TemplateMiddle;
    if (c == '\\') {
      if (const char* problem = scan_escape(token)) token.problem = problem;
    } else if (c == '\r') {
      accept('\n');
      buffer_ += '\n';
    } else {
      buffer_ += c;
    }
  }
  return reject(token, "Unterminated template");
}

const Name* Lexer::raw_template_text(const Token& token) {
  const char16_t* end = begin_ + token.end - (token.kind == TokenKind::TemplateEnd ? 1 : 2);
  buffer_.clear();
  for (const char16_t* next = begin_ + token.start + 1; next != end; next++) {
    if (next[0] == '\r' && next[1] == '\n') continue;
    buffer_ += *next == '\r' ? u'\n' : *next;
  }
  return names_.intern_copy(buffer_);
}

void Lexer::scan_regexp(uint32_t from, Token& token) {
  next_ = begin_ + from + 1;
  token.kind = scan_regexp_text(token);
  token.end = offset();
}

TokenKind Lexer::scan_regexp_text(Token& token) {
  const char16_t* start = next_;
  bool is_in_class = false;
  bool is_escaped = false;
  for (; is_escaped || is_in_class || *next_ != '/'; next_++) {
    if (next_ == end_ || is_line_terminator(*next_)) {
      return reject(token, "Unterminated regular expression");
    }
    if (!is_escaped && (*next_ == '[' || *next_ == ']')) is_in_class = *next_ == '[';
    is_escaped = !is_escaped && *next_ == '\\';
  }
  token.name = names_.intern(text_since(start));
  next_++;
  while (is_identifier_part(peek_code_point())) skip_code_point(peek_code_point());
  return TokenKind::RegExp;
}

}  // namespace hunch::internal::syntax
