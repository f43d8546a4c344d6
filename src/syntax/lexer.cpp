// Space, comments, punctuation and words.
#include "syntax/lexer.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <array>

#include "base/simd.h"
#include "syntax/source.h"

namespace hunch::internal::syntax {

namespace {

constexpr auto ascii_identifier_parts = [] {
  std::array<bool, 128> table{};
  for (int c = 0; c < 128; c++) {
    bool is_letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    table[c] = is_letter || (c >= '0' && c <= '9') || c == '$' || c == '_';
  }
  return table;
}();

constexpr char32_t zero_width_non_joiner = 0x200C;
constexpr char32_t zero_width_joiner = 0x200D;

bool is_unicode_space(char16_t c) { return c == 0xFEFF || u_charType(c) == U_SPACE_SEPARATOR; }

using Units = simd::Vector<char16_t>;

// Those of the line terminators, and of some other characters.
auto lanes_that_may_end_line(Units units) { return (units <= '\r') | ((units | 1) == 0x2029); }

TokenKind with_operator(Token& token, TokenKind kind, Operator op) {
  token.op = op;
  return kind;
}

TokenKind comparison(Token& token, Operator op) {
  return with_operator(token, TokenKind::BinaryOperator, op);
}

}  // namespace

bool Lexer::is_identifier_start(char32_t c) {
  if (c < 128) return ascii_identifier_parts[c] && !is_digit(c);
  return u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_ID_START);
}

bool Lexer::is_identifier_part(char32_t c) {
  if (c < 128) return ascii_identifier_parts[c];
  return c == zero_width_non_joiner || c == zero_width_joiner ||
         u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_ID_CONTINUE);
}

char32_t Lexer::peek_code_point() const {
  if (U16_IS_LEAD(next_[0]) && U16_IS_TRAIL(next_[1])) {
    return U16_GET_SUPPLEMENTARY(next_[0], next_[1]);
  }
  return *next_;
}

void Lexer::append_code_point(char32_t c) {
  if (c <= 0xFFFF) {
    buffer_ += static_cast<char16_t>(c);
  } else {
    buffer_ += U16_LEAD(c);
    buffer_ += U16_TRAIL(c);
  }
}

// Fails at the start of a comment that does not end.
[[gnu::always_inline]] inline bool Lexer::skip_space(Token& token) {
  while (true) {
    while (*next_ == ' ') next_++;
    char16_t c = *next_;
    if (HUNCH_LIKELY(c > '<' && c < 128)) return true;
    if (is_line_terminator(c)) {
      token.follows_newline = true;
      next_++;
    } else if (c == '/' && next_[1] == '*') {
      if (!skip_block_comment(token)) return false;
    } else if (c == '/' && next_[1] == '/') {
      skip_line();
    } else if (c == '\t' || c == '\v' || c == '\f' || (c >= 128 && is_unicode_space(c))) {
      next_++;
    } else if ((c == '<' || c == '-') && allows_html_comments_) {
      std::u16string_view rest(next_, end_);
      if (!rest.starts_with(u"<!--") && !(token.follows_newline && rest.starts_with(u"-->"))) {
        return true;
      }
      skip_line();
    } else {
      return true;
    }
  }
}

void Lexer::skip_line() {
  if (next_[1] == '/' && next_[2] == '#') source_.note_directive(offset());
  const char16_t* next = next_;
  while (true) {
    next = simd::find(next, end_, lanes_that_may_end_line);
    if (next == end_ || is_line_terminator(*next)) break;
    next++;
  }
  next_ = next;
}

bool Lexer::skip_block_comment(Token& token) {
  for (const char16_t* next = next_ + 2;; next++) {
    next = simd::find(next, end_,
                      [](Units units) { return lanes_that_may_end_line(units) | (units == '*'); });
    if (next == end_) return false;
    if (next[0] == '*' && next[1] == '/') {
      next_ = next + 2;
      return true;
    }
    if (is_line_terminator(*next)) token.follows_newline = true;
  }
}

TokenKind Lexer::scan_operator(Token& token, Operator op) {
  token.op = op;
  return accept('=') ? TokenKind::CompoundAssign : TokenKind::BinaryOperator;
}

[[gnu::always_inline]] inline TokenKind Lexer::scan_token(Token& token) {
  char16_t c = *next_;
  if (c < 128 && ascii_identifier_parts[c]) {
    return is_digit(c) ? scan_number(token) : scan_word(token);
  }
  if (next_ == end_) return TokenKind::End;
  next_++;
  switch (c) {
    case '(':
      return TokenKind::LeftParen;
    case ')':
      return TokenKind::RightParen;
    case '[':
      return TokenKind::LeftBracket;
    case ']':
      return TokenKind::RightBracket;
    case '{':
      return TokenKind::LeftBrace;
    case '}':
      return TokenKind::RightBrace;
    case ':':
      return TokenKind::Colon;
    case ';':
      return TokenKind::Semicolon;
    case ',':
      return TokenKind::Comma;
    case '`':
      return TokenKind::Backtick;
    case '"':
    case '\'':
      return scan_string(token, c);
    case '#':
      if (*next_ != '\\' && !is_identifier_start(peek_code_point())) {
        return reject(token, "Expected a private name after '#'");
      }
      return scan_word(token) == TokenKind::Error ? TokenKind::Error : TokenKind::PrivateName;
    case '.':
      if (is_digit(*next_)) {
        next_--;
        return scan_number(token);
      }
      if (next_[0] != '.' || next_[1] != '.') return TokenKind::Dot;
      next_ += 2;
      return TokenKind::Ellipsis;
    case '?':
      if (accept('?')) return scan_operator(token, Operator::Coalesce);
      if (next_[0] != '.' || is_digit(next_[1])) return TokenKind::Question;
      next_++;
      return TokenKind::QuestionDot;
    case '=':
      if (accept('>')) return TokenKind::Arrow;
      if (!accept('=')) return with_operator(token, TokenKind::Assign, Operator::Assign);
      return comparison(token, accept('=') ? Operator::StrictEqual : Operator::Equal);
    case '!':
      if (!accept('=')) return with_operator(token, TokenKind::UnaryOperator, Operator::Not);
      return comparison(token, accept('=') ? Operator::StrictNotEqual : Operator::NotEqual);
    case '~':
      return with_operator(token, TokenKind::UnaryOperator, Operator::BitNot);
    case '<':
      if (accept('<')) return scan_operator(token, Operator::ShiftLeft);
      return comparison(token, accept('=') ? Operator::LessOrEqual : Operator::Less);
    case '>':
      if (accept('>')) {
        return scan_operator(token,
                             accept('>') ? Operator::ShiftRightUnsigned : Operator::ShiftRight);
      }
      return comparison(token, accept('=') ? Operator::GreaterOrEqual : Operator::Greater);
    case '+':
      if (accept('+')) return with_operator(token, TokenKind::UpdateOperator, Operator::Increment);
      return scan_operator(token, Operator::Add);
    case '-':
      if (accept('-')) return with_operator(token, TokenKind::UpdateOperator, Operator::Decrement);
      return scan_operator(token, Operator::Subtract);
    case '*':
      return scan_operator(token, accept('*') ? Operator::Exponent : Operator::Multiply);
    case '/':
      return scan_operator(token, Operator::Divide);
    case '%':
      return scan_operator(token, Operator::Remainder);
    case '^':
      return scan_operator(token, Operator::BitXor);
    case '&':
      return scan_operator(token, accept('&') ? Operator::And : Operator::BitAnd);
    case '|':
      return scan_operator(token, accept('|') ? Operator::Or : Operator::BitOr);
    default:
      next_--;
      return scan_unusual_word(token);
  }
}

void Lexer::scan(uint32_t from, Token& token) {
  next_ = begin_ + from;
  token.follows_newline = from == 0;
  token.problem = nullptr;
  if (from == 0 && next_[0] == '#' && next_[1] == '!') skip_line();
  if (!skip_space(token)) {
    token.start = offset();
    token.end = token.start + 2;
    token.kind = reject(token, "Unterminated comment");
    return;
  }
  token.start = offset();
  token.kind = scan_token(token);
  token.end = offset();
}

// The name starts where the token does, so that of a private name has its '#'.
TokenKind Lexer::scan_word(Token& token) {
  const char16_t* next = begin_ + token.start;
  NameHash hash;
  if (next != next_) hash.add(*next++);
  while (*next < 128 && ascii_identifier_parts[*next]) hash.add(*next++);
  if (HUNCH_UNLIKELY(*next >= 128 || *next == '\\')) return scan_unusual_word(token);
  next_ = next;
  token.name = names_.intern(text_since(begin_ + token.start), hash);
  return token.name->keyword;
}

TokenKind Lexer::scan_unusual_word(Token& token) {
  buffer_ = text_since(begin_ + token.start);
  bool has_escape = false;
  for (bool is_first = true;; is_first = false) {
    auto is_allowed = is_first ? is_identifier_start : is_identifier_part;
    char32_t c = peek_code_point();
    if (accept('\\')) {
      has_escape = true;
      c = accept('u') ? scan_unicode_escape() : no_character;
      if (c == no_character || !is_allowed(c)) return reject(token, "Invalid escape in a name");
    } else if (is_allowed(c)) {
      skip_code_point(c);
    } else if (is_first) {
      skip_code_point(c);
      return reject(token, "Invalid or unexpected character");
    } else {
      break;
    }
    append_code_point(c);
  }
  token.name = names_.intern_copy(buffer_);
  return has_escape ? TokenKind::Identifier : token.name->keyword;
}

}  // namespace hunch::internal::syntax
