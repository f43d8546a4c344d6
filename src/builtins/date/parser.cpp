// Date.parse: one reader for the standard's format, and one for what people write.
#include "builtins/date/parser.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "builtins/date/calendar.h"
#include "builtins/date/time_zone.h"
#include "runtime/runtime.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::builtins {
namespace {

struct ParsedDate {
  DateFields fields = {0, 0, 1};
  std::optional<double> offset_minutes;  // none for local time

  bool is_in_range() const {
    bool is_end_of_day =
        fields[Hour] == 24 && fields[Minute] + fields[Second] + fields[Millisecond] == 0;
    return fields[Month] >= 0 && fields[Month] < 12 && fields[Day] >= 1 && fields[Day] <= 31 &&
           (fields[Hour] < 24 || is_end_of_day) && fields[Minute] < 60 && fields[Second] < 60;
  }
};

class Scanner {
 public:
  struct Number {
    double value = 0;
    uint32_t digits = 0;
  };

  Scanner(const Limits& limits, Characters text) : limits_(limits), text_(text) {}

  bool at_end() const { return next_ == text_.length(); }
  char16_t peek() const { return at_end() ? u'\0' : text_[next_]; }
  bool at_digit() const { return peek() >= '0' && peek() <= '9'; }
  bool at_letter() const { return peek() >= 'A' && !is_string_white_space(peek()); }
  // A script that must stop sees the text end.
  void advance() { next_ = limits_.must_stop() ? text_.length() : next_ + 1; }

  bool accept(char16_t unit) {
    if (peek() != unit) return false;
    advance();
    return true;
  }

  // Zero if there is no sign.
  int read_sign() {
    if (accept('+')) return 1;
    return accept('-') ? -1 : 0;
  }

  Number read_number(uint32_t max_digits = UINT32_MAX) {
    Number number;
    for (; at_digit() && number.digits < max_digits; advance()) {
      number.value = number.value * 10 + (peek() - '0');
      number.digits++;
    }
    return number;
  }

  bool read_digits(uint32_t count, double& value) {
    Number number = read_number(count);
    value = number.value;
    return number.digits == count;
  }

  // The digits after a decimal point.
  bool read_milliseconds(double& value) {
    Number number = read_number(3);
    read_number();
    value = number.value * std::pow(10, 3 - number.digits);
    return number.digits != 0;
  }

  // In lower case, and cut short after a few letters.
  std::string read_word() {
    std::string word;
    for (; at_letter(); advance()) {
      if (word.size() < 4) word += peek() < 0x80 ? static_cast<char>(peek() | 0x20) : '?';
    }
    return word;
  }

 private:
  const Limits& limits_;
  Characters text_;
  uint32_t next_ = 0;
};

bool read_iso_day(Scanner& scanner, DateFields& fields) {
  int sign = scanner.read_sign();
  if (!scanner.read_digits(sign != 0 ? 6 : 4, fields[Year])) return false;
  if (sign < 0) fields[Year] = fields[Year] != 0 ? -fields[Year] : NAN;
  if (!scanner.accept('-')) return true;
  if (!scanner.read_digits(2, fields[Month])) return false;
  fields[Month]--;
  return !scanner.accept('-') || scanner.read_digits(2, fields[Day]);
}

bool read_iso_time(Scanner& scanner, DateFields& fields) {
  if (!scanner.read_digits(2, fields[Hour]) || !scanner.accept(':') ||
      !scanner.read_digits(2, fields[Minute])) {
    return false;
  }
  if (!scanner.accept(':')) return true;
  if (!scanner.read_digits(2, fields[Second])) return false;
  return !scanner.accept('.') || scanner.read_milliseconds(fields[Millisecond]);
}

bool read_iso_offset(Scanner& scanner, ParsedDate& date) {
  if (scanner.accept('Z') || scanner.accept('z')) {
    date.offset_minutes = 0;
  } else if (int sign = scanner.read_sign()) {
    double hours = 0;
    double minutes = 0;
    if (!scanner.read_digits(2, hours)) return false;
    scanner.accept(':');
    if (!scanner.read_digits(2, minutes) || hours > 23 || minutes > 59) return false;
    date.offset_minutes = sign * (hours * 60 + minutes);
  }
  return true;
}

std::optional<ParsedDate> parse_iso(Scanner scanner) {
  ParsedDate date;
  if (!read_iso_day(scanner, date.fields)) return {};
  if (scanner.accept('T') || scanner.accept('t')) {
    if (!read_iso_time(scanner, date.fields) || !read_iso_offset(scanner, date)) return {};
  } else {
    date.offset_minutes = 0;
  }
  if (!scanner.at_end()) return {};
  return date;
}

// Takes the parts in any order. A number before a colon starts the time of day, and the other
// numbers make the date. Unknown words are skipped only before the first number.
class LooseParser {
 public:
  explicit LooseParser(Scanner scanner) : scanner_(scanner) {}

  std::optional<ParsedDate> parse() {
    while (!scanner_.at_end()) {
      if (!read_part()) return {};
    }
    if (!assign_date_numbers()) return {};
    return date_;
  }

 private:
  bool has_number() const { return has_time_ || count_ != 0; }

  bool read_part() {
    if (scanner_.at_digit()) return read_number(1);
    if (scanner_.at_letter()) return read_word();
    if (int sign = scanner_.read_sign()) return read_signed(sign);
    if (scanner_.peek() == '(') {
      skip_comment();
      return true;
    }
    bool is_stray = scanner_.peek() == ')' && has_number();
    scanner_.advance();
    return !is_stray;
  }

  void skip_comment() {
    uint32_t depth = 0;
    do {
      if (scanner_.peek() == '(') depth++;
      if (scanner_.peek() == ')') depth--;
      scanner_.advance();
    } while (depth != 0 && !scanner_.at_end());
  }

  bool read_number(int sign) {
    Scanner::Number number = scanner_.read_number();
    if (scanner_.accept(':')) return read_time(number.value);
    if (count_ == std::size(numbers_)) return false;
    number.value *= sign;
    numbers_[count_++] = number;
    scanner_.accept('-');
    return true;
  }

  bool read_time(double hour) {
    if (std::exchange(has_time_, true)) return false;
    DateFields& fields = date_.fields;
    fields[Hour] = hour;
    fields[Minute] = scanner_.read_number().value;
    if (!scanner_.accept(':')) return true;
    fields[Second] = scanner_.read_number().value;
    if (scanner_.accept(':')) fields[Millisecond] = scanner_.read_number().value;
    return !scanner_.accept('.') || scanner_.read_milliseconds(fields[Millisecond]);
  }

  // An offset; or a year before the common era, as `toString` writes it.
  bool read_signed(int sign) {
    if (!scanner_.at_digit()) return !has_number();
    if (!has_time_ && !date_.offset_minutes) return read_number(has_number() ? sign : 1);

    Scanner::Number number = scanner_.read_number();
    double minutes = number.value * 60;
    if (scanner_.accept(':')) {
      minutes += scanner_.read_number().value;
    } else if (number.digits > 2) {
      minutes = std::floor(number.value / 100) * 60 + std::fmod(number.value, 100);
    }
    date_.offset_minutes = sign * minutes;
    return number.digits <= 4;
  }

  bool read_word() {
    std::string word = scanner_.read_word();
    if (has_time_ && (word == "am" || word == "pm")) {
      double& hour = date_.fields[Hour];
      if (hour > 12) return false;
      hour = std::fmod(hour, 12) + (word == "pm" ? 12 : 0);
      return true;
    }
    if (std::optional<int> month = month_named(word)) {
      month_ = month;
      scanner_.accept('-');
      return true;
    }
    if (!has_number()) return !scanner_.at_digit();
    std::optional<int> hours = zone_named(word);
    if (hours) date_.offset_minutes = *hours * 60;
    return hours.has_value();
  }

  static std::optional<int> month_named(std::string word) {
    word[0] ^= 0x20;
    const auto* found = std::ranges::find(month_names, std::string_view(word).substr(0, 3));
    if (found == std::end(month_names)) return {};
    return found - month_names;
  }

  static std::optional<int> zone_named(std::string_view word) {
    constexpr std::pair<std::string_view, int> zones[] = {
        {"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},  {"edt", -4}, {"est", -5},
        {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8}};
    for (auto [name, hours] : zones) {
      if (word == name) return hours;
    }
    return {};
  }

  // A first number that cannot be a day is the year. Otherwise the order is the American one.
  bool assign_date_numbers() {
    if (count_ == 0) return false;
    auto [first, second, third] = numbers_;
    bool starts_with_year = first.value < 1 || first.value > 31 || first.digits > 2;
    DateFields& fields = date_.fields;
    Scanner::Number year;
    if (month_) {
      year = starts_with_year ? first : second;
      fields[Month] = *month_;
      fields[Day] = starts_with_year ? second.value : first.value;
    } else {
      year = starts_with_year ? first : third;
      fields[Month] = (starts_with_year ? second.value : first.value) - 1;
      fields[Day] = starts_with_year ? third.value : second.value;
    }
    fields[Year] = year.value;
    if (year.digits <= 2) fields[Year] += year.value < 50 ? 2000 : 1900;
    return true;
  }

  Scanner scanner_;
  ParsedDate date_;
  bool has_time_ = false;
  std::optional<int> month_;
  Scanner::Number numbers_[3] = {{1}, {1}, {1}};  // V8 takes a missing year for 2001 too
  size_t count_ = 0;
};

}  // namespace

Result<double> parse_date(Runtime& runtime, Characters text) {
  Scanner scanner(runtime.limits(), text);
  std::optional<ParsedDate> date = parse_iso(scanner);
  if (!date) date = LooseParser(scanner).parse();
  TRY(runtime.poll_for_stop());
  if (!date || !date->is_in_range()) return NAN;
  double time = make_time(date->fields);
  return clip_time(date->offset_minutes ? time - *date->offset_minutes * ms_per_minute
                                        : from_local_time(runtime, time));
}

}  // namespace hunch::internal::builtins
