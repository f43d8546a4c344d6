// Reads one token at a given offset.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "syntax/name_table.h"
#include "syntax/source.h"
#include "syntax/token.h"

namespace hunch::internal::syntax {

// Keeps no position between calls, so looking ahead and skipping a function need no undoing. It
// relies on the zero after the text to stop its loops.
class Lexer {
 public:
  Lexer(const Source& source, NameTable& names, Limits& limits, bool allows_html_comments)
      : source_(source),
        begin_(source.text().data()),
        end_(source.text().data() + source.text().size()),
        names_(names),
        limits_(limits),
        allows_html_comments_(allows_html_comments) {}

  // The problem of a literal that is too long to copy. The script is then asked to stop.
  static constexpr const char* no_room = "Out of memory";

  // Takes a slash as division. Only the parser knows where the other two apply.
  void scan(uint32_t offset, Token& token);
  // From the slash. The name is the pattern; the flags follow it and its closing slash.
  void scan_regexp(uint32_t offset, Token& token);
  // From after a backtick or a closing brace. The name is null if there is a bad escape.
  void scan_template(uint32_t offset, Token& token);
  const Name* raw_template_text(const Token& token);

 private:
  static constexpr char32_t no_character = UINT32_MAX;
  static constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
  // At least 16 if it is no digit.
  static constexpr int digit_value(char32_t c) {
    if (is_digit(c)) return static_cast<int>(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? static_cast<int>((c | 0x20) - 'a' + 10) : 16;
  }
  static bool is_identifier_start(char32_t c);
  static bool is_identifier_part(char32_t c);

  uint32_t offset() const { return static_cast<uint32_t>(next_ - begin_); }
  bool accept(char16_t c) {
    if (*next_ != c) return false;
    next_++;
    return true;
  }
  std::u16string_view text_since(const char16_t* start) const { return {start, next_}; }
  char32_t peek_code_point() const;
  void skip_code_point(char32_t c) { next_ += c > 0xFFFF ? 2 : 1; }
  void append_code_point(char32_t c);
  static TokenKind reject(Token& token, const char* problem) {
    token.problem = problem;
    return TokenKind::Error;
  }

  bool skip_space(Token& token);
  void skip_line();
  bool skip_block_comment(Token& token);
  TokenKind scan_token(Token& token);
  TokenKind scan_operator(Token& token, Operator op);
  TokenKind scan_word(Token& token);
  TokenKind scan_unusual_word(Token& token);

  bool try_scan_short_integer(Token& token);
  TokenKind scan_number(Token& token);
  TokenKind scan_radix_number(Token& token, int bits_per_digit);
  TokenKind scan_decimal_number(Token& token);
  bool scan_digits(int radix);
  bool has_room_to_copy(const char16_t* start, char16_t quote);
  TokenKind scan_string(Token& token, char16_t quote);
  TokenKind scan_template_text(Token& token);
  TokenKind scan_regexp_text(Token& token);
  const char* scan_escape(Token& token);
  char32_t scan_hex_digits(int count);
  char32_t scan_unicode_escape();

  const Source& source_;
  const char16_t* begin_;
  const char16_t* end_;
  const char16_t* next_ = nullptr;
  NameTable& names_;
  Limits& limits_;
  bool allows_html_comments_;
  std::u16string buffer_;
  std::string digits_;
};

}  // namespace hunch::internal::syntax
