// Cuts the text of a date into numbers, words and signs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/limits.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::builtins {

struct DateToken {
  // A remark is text in parentheses.
  enum class Kind : uint8_t { End, Number, Word, Symbol, Space, Remark };
  static constexpr uint32_t most_digits = 9;

  bool is_symbol(char symbol) const { return kind == Kind::Symbol && value == symbol; }
  bool is_word(std::string_view word) const { return length == word.size() && start == word; }
  // Zero if it is neither plus nor minus.
  int sign() const { return is_symbol('+') ? 1 : is_symbol('-') ? -1 : 0; }

  Kind kind = Kind::End;
  uint32_t length = 0;
  int value = 0;      // of a symbol, or of the first significant digits of a number
  std::string start;  // of a word: three letters at most, in lower case
};

class DateTokens {
 public:
  DateTokens(const Limits& limits, Characters text) : limits_(limits), text_(text) { take(); }

  const DateToken& peek() const { return next_; }
  DateToken take() { return std::exchange(next_, scan()); }
  bool accept(char symbol) {
    if (!next_.is_symbol(symbol)) return false;
    take();
    return true;
  }

 private:
  using Kind = DateToken::Kind;

  // A zero ends the text, as does the need to stop the script.
  char16_t unit() const {
    return position_ < text_.length() && !limits_.must_stop() ? text_[position_] : u'\0';
  }
  bool at_digit() const { return unit() >= '0' && unit() <= '9'; }
  bool at_letter() const { return unit() >= 'A' && !is_space(unit()); }
  // The two separators of lines that are not ASCII count as letters.
  static bool is_space(char16_t unit) {
    return is_string_white_space(unit) && unit != 0x2028 && unit != 0x2029;
  }

  DateToken scan() {
    DateToken token;
    uint32_t first = position_;
    if (at_digit()) {
      token.kind = Kind::Number;
      for (uint32_t digits = 0; at_digit(); position_++) {
        if (digits < DateToken::most_digits) token.value = token.value * 10 + (unit() - '0');
        digits += token.value != 0;
      }
    } else if (at_letter()) {
      token.kind = Kind::Word;
      for (; at_letter(); position_++) {
        if (token.start.size() < 3) token.start += unit() < 0x80 ? unit() | 0x20 : '?';
      }
    } else if (unit() == '(') {
      token.kind = Kind::Remark;
      uint32_t depth = 0;
      do {
        depth += (unit() == '(') - (unit() == ')');
        position_++;
      } while (depth != 0 && unit() != 0);
    } else if (unit() != 0) {
      token.kind = is_space(unit()) ? Kind::Space : Kind::Symbol;
      token.value = unit();
      position_++;
    }
    token.length = position_ - first;
    return token;
  }

  const Limits& limits_;
  Characters text_;
  uint32_t position_ = 0;
  DateToken next_;
};

}  // namespace hunch::internal::builtins
