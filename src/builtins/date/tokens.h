// Cuts the text of a date into numbers, words and signs.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/limits.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::builtins {

struct DateToken {
  // A remark is text in parentheses.
  enum class Kind : uint8_t { End, Number, Word, Symbol, Space, Remark };
  static constexpr uint32_t most_digits = 9;

  bool is_symbol(char symbol) const { return kind == Kind::Symbol && value == symbol; }
  bool is_word(std::string_view word) const { return length == word.size() && starts_as(word); }
  bool starts_as(std::string_view word) const {
    int letters = 0;
    for (char letter : word) letters = with_letter(letters, letter);
    return kind == Kind::Word && value == letters;
  }
  static constexpr int with_letter(int letters, char16_t letter) {
    return letters << 8 | (letter < 0x80 ? letter | 0x20 : '?');
  }
  // Zero if it is neither plus nor minus.
  int sign() const { return is_symbol('+') ? 1 : is_symbol('-') ? -1 : 0; }

  Kind kind = Kind::End;
  uint32_t length = 0;
  // A symbol, the first significant digits of a number, or the first three letters of a word.
  int value = 0;
};

class DateTokens {
 public:
  DateTokens(const Limits& limits, Characters text) : limits_(limits), text_(text) {
    move_to(0);
    scan();
  }

  const DateToken& peek() const { return next_; }
  DateToken take() {
    DateToken token = next_;
    scan();
    return token;
  }
  bool accept(char symbol) {
    if (!next_.is_symbol(symbol)) return false;
    scan();
    return true;
  }

 private:
  using Kind = DateToken::Kind;

  // A zero ends the text, as does the need to stop the script.
  void move_to(uint32_t position) {
    position_ = position;
    unit_ = position < text_.length() && !limits_.must_stop() ? text_[position] : u'\0';
  }
  void advance() { move_to(position_ + 1); }

  bool at_digit() const { return unit_ >= '0' && unit_ <= '9'; }
  bool at_letter() const { return unit_ >= 'A' && !at_space(); }
  // The two separators of lines that are not ASCII count as letters.
  bool at_space() const {
    if (unit_ > ' ' && unit_ < 0x80) return false;
    return is_string_white_space(unit_) && unit_ != 0x2028 && unit_ != 0x2029;
  }

  void scan() {
    uint32_t first = position_;
    Kind kind = Kind::End;
    int value = 0;
    if (at_digit()) {
      kind = Kind::Number;
      for (uint32_t digits = 0; at_digit(); advance()) {
        if (digits < DateToken::most_digits) value = value * 10 + (unit_ - '0');
        digits += value != 0;
      }
    } else if (at_letter()) {
      kind = Kind::Word;
      for (; at_letter(); advance()) {
        if (position_ - first < 3) value = DateToken::with_letter(value, unit_);
      }
    } else if (unit_ == '(') {
      kind = Kind::Remark;
      uint32_t depth = 0;
      do {
        depth += (unit_ == '(') - (unit_ == ')');
        advance();
      } while (depth != 0 && unit_ != 0);
    } else if (unit_ != 0) {
      kind = at_space() ? Kind::Space : Kind::Symbol;
      value = unit_;
      advance();
    }
    next_.kind = kind;
    next_.length = position_ - first;
    next_.value = value;
  }

  const Limits& limits_;
  Characters text_;
  uint32_t position_ = 0;
  char16_t unit_ = 0;
  DateToken next_;
};

}  // namespace hunch::internal::builtins
