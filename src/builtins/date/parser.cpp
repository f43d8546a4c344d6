// Date.parse: the standard's format, and then what people write. The standard leaves the second
// open, so it follows V8, whose every quirk some program relies on.
#include "builtins/date/parser.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "builtins/date/calendar.h"
#include "builtins/date/time_zone.h"
#include "builtins/date/tokens.h"
#include "runtime/runtime.h"

namespace hunch::internal::builtins {
namespace {

using Kind = DateToken::Kind;

// The numbers of a date or of a time of day, as they come.
template <size_t capacity>
struct Numbers {
  bool add(int value) {
    if (count == capacity) return false;
    values[count++] = value;
    return true;
  }
  // The rest keep their defaults.
  void close() { count = capacity; }

  std::array<int, capacity> values;
  size_t count = 0;
};

std::optional<int> month_named(const DateToken& word) {
  const auto* found = std::ranges::find_if(
      month_names, [&](std::string_view name) { return word.starts_as(name); });
  if (found == std::end(month_names)) return {};
  return found - month_names + 1;
}

std::optional<int> hours_of_zone_named(const DateToken& word) {
  constexpr std::pair<std::string_view, int> zones[] = {
      {"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},  {"edt", -4}, {"est", -5},
      {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8}};
  for (auto [name, hours] : zones) {
    if (word.is_word(name)) return hours;
  }
  return {};
}

// From the digits after a decimal point.
int milliseconds_of(const DateToken& digits) {
  int value = digits.value;
  for (uint32_t length = digits.length; length < 3; length++) value *= 10;
  for (uint32_t length = std::min(digits.length, DateToken::most_digits); length > 3; length--) {
    value /= 10;
  }
  return value;
}

class DateParser {
 public:
  DateParser(const Limits& limits, Characters text) : tokens_(limits, text) {}

  double parse(Runtime& runtime) {
    if (read_iso_day() && (tokens_.peek().kind == Kind::End || tokens_.peek().is_word("t"))) {
      is_iso_ = true;
      if (tokens_.take().kind == Kind::End) {
        set_zone(0);
      } else if (!read_iso_time() || !read_iso_zone() || tokens_.peek().kind != Kind::End) {
        return NAN;
      }
    }
    // This takes over wherever the standard's form of the day broke off.
    has_number_ = day_.count != 0;
    while (tokens_.peek().kind != Kind::End) {
      if (!read_loose_part(tokens_.take())) return NAN;
    }
    DateFields fields = {};
    if (is_invalid_ || !fill_day(fields) || !fill_time(fields)) return NAN;
    double time = make_time(fields);
    if (zone_sign_ == 0) return from_local_time(runtime, time);
    double minutes = 60.0 * zone_hours_ + zone_minutes_.value_or(0);
    return minutes * 60 <= INT32_MAX ? time - zone_sign_ * minutes * ms_per_minute : NAN;
  }

 private:
  void set_zone(int hours) {
    zone_sign_ = hours < 0 ? -1 : 1;
    zone_hours_ = std::abs(hours);
    zone_minutes_ = 0;
  }

  std::optional<int> take_digits(uint32_t length, int least, int most) {
    const DateToken& next = tokens_.peek();
    if (next.kind != Kind::Number || next.length != length) return {};
    if (next.value < least || next.value > most) return {};
    return tokens_.take().value;
  }

  bool read_iso_day() {
    int sign = tokens_.peek().sign();
    if (sign != 0) tokens_.take();
    std::optional<int> year = take_digits(sign != 0 ? 6 : 4, 0, INT32_MAX);
    if (!year) return false;
    is_invalid_ = sign < 0 && *year == 0;
    day_.add(sign < 0 ? -*year : *year);
    for (int most : {12, 31}) {
      if (!tokens_.accept('-')) break;
      std::optional<int> number = take_digits(2, 1, most);
      if (!number) return false;
      day_.add(*number);
    }
    return true;
  }

  bool read_iso_time() {
    auto add = [&](int most) {
      std::optional<int> number = take_digits(2, 0, most);
      return number && clock_.add(*number);
    };
    if (!add(24) || !tokens_.accept(':') || !add(59)) return false;
    if (!tokens_.accept(':')) return true;
    if (!add(59)) return false;
    if (!tokens_.accept('.')) return true;
    DateToken digits = tokens_.take();
    if (digits.kind != Kind::Number || (clock_.values[0] == 24 && digits.value != 0)) return false;
    return clock_.add(milliseconds_of(digits));
  }

  bool read_iso_zone() {
    if (tokens_.peek().is_word("z")) {
      tokens_.take();
      set_zone(0);
    } else if (tokens_.peek().sign() != 0) {
      zone_sign_ = tokens_.take().sign();
      if (std::optional<int> both = take_digits(4, 0, 2359)) {
        zone_hours_ = *both / 100;
        zone_minutes_ = *both % 100;
        return *zone_minutes_ < 60;
      }
      std::optional<int> hours = take_digits(2, 0, 23);
      if (!hours || !tokens_.accept(':')) return false;
      zone_hours_ = *hours;
      zone_minutes_ = take_digits(2, 0, 59);
      return zone_minutes_.has_value();
    }
    return true;
  }

  bool read_loose_part(const DateToken& token) {
    if (token.kind == Kind::Number) return read_number(token.value);
    if (token.kind == Kind::Word) return read_word(token);
    bool is_utc = zone_sign_ != 0 && zone_hours_ == 0 && zone_minutes_ == 0;
    if (token.sign() != 0 && (is_utc || clock_.count != 0)) return read_offset(token.sign());
    return !has_number_ || (token.sign() == 0 && !token.is_symbol(')'));
  }

  bool can_continue_clock(int number) const {
    return clock_.count == 3 ? number < 1000 : clock_.count % 4 != 0 && number < 60;
  }

  // A number before a colon belongs to the time of day, as does the one after the last colon.
  bool read_number(int number) {
    has_number_ = true;
    if (tokens_.accept(':')) {
      if (tokens_.accept(':')) return clock_.count == 0 && clock_.add(number) && clock_.add(0);
      tokens_.accept('.');
      return clock_.add(number);
    }
    if (tokens_.accept('.') && can_continue_clock(number)) {
      clock_.add(number);
      if (tokens_.peek().kind != Kind::Number) return false;
      clock_.add(milliseconds_of(tokens_.take()));
      clock_.close();
    } else if (zone_sign_ != 0 && !zone_minutes_ && number < 60) {
      zone_minutes_ = number;
    } else if (can_continue_clock(number)) {
      clock_.add(number);
      clock_.close();
      const DateToken& next = tokens_.peek();
      return next.kind == Kind::End || next.kind == Kind::Space || next.is_word("z") ||
             next.sign() != 0;
    } else {
      tokens_.accept('-');
      return day_.add(number);
    }
    return true;
  }

  // Unknown words are skipped only before the first number.
  bool read_word(const DateToken& word) {
    if (clock_.count != 0 && (word.is_word("am") || word.is_word("pm"))) {
      half_day_ = word.is_word("pm") ? 12 : 0;
    } else if (std::optional<int> month = month_named(word)) {
      month_ = month;
      tokens_.accept('-');
    } else if (std::optional<int> hours = hours_of_zone_named(word); hours && has_number_) {
      set_zone(*hours);
    } else {
      return !has_number_ && tokens_.peek().kind != Kind::Number;
    }
    return true;
  }

  // "+1", "+0130" or "+01:30", whose minutes come later.
  bool read_offset(int sign) {
    has_number_ = true;
    zone_sign_ = sign;
    DateToken digits = tokens_.peek().kind == Kind::Number ? tokens_.take() : DateToken{};
    if (tokens_.peek().is_symbol(':')) {
      zone_hours_ = digits.value;
      zone_minutes_.reset();
      return true;
    }
    zone_hours_ = digits.length <= 2 ? digits.value : digits.value / 100;
    zone_minutes_ = digits.length <= 2 ? 0 : digits.value % 100;
    return digits.length >= 1 && digits.length <= 4;
  }

  // A first number that cannot be a day is the year. Otherwise the order is the American one.
  bool fill_day(DateFields& fields) const {
    auto [first, second, third] = day_.values;
    bool starts_with_year = is_iso_ || first < 1 || first > 31;
    int year = starts_with_year ? first : month_ ? second : third;
    int month = month_.value_or(starts_with_year ? second : first);
    int day = month_ ? (starts_with_year ? second : first) : (starts_with_year ? third : second);
    if (!is_iso_ && year >= 0 && year < 100) year += year < 50 ? 2000 : 1900;
    fields[Year] = year;
    fields[Month] = month - 1;
    fields[Day] = day;
    return day_.count != 0 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  }

  bool fill_time(DateFields& fields) const {
    auto [hour, minute, second, millisecond] = clock_.values;
    if (half_day_) {
      if (hour > 12) return false;
      hour = hour % 12 + *half_day_;
    }
    fields[Hour] = hour;
    fields[Minute] = minute;
    fields[Second] = second;
    fields[Millisecond] = millisecond;
    if (hour == 24) return minute == 0 && second == 0 && millisecond == 0;
    return hour < 24 && minute < 60 && second < 60 && millisecond < 1000;
  }

  DateTokens tokens_;
  bool is_iso_ = false;
  bool is_invalid_ = false;
  bool has_number_ = false;
  Numbers<3> day_ = {{1, 1, 1}};  // so a missing year is 2001
  std::optional<int> month_;      // if it was named
  Numbers<4> clock_ = {{0, 0, 0, 0}};
  std::optional<int> half_day_;
  int zone_sign_ = 0;  // zero for local time
  int zone_hours_ = 0;
  std::optional<int> zone_minutes_;
};

}  // namespace

Result<double> parse_date(Runtime& runtime, Characters text) {
  double time = DateParser(runtime.limits(), text).parse(runtime);
  TRY(runtime.poll_for_stop());
  return clip_time(time);
}

}  // namespace hunch::internal::builtins
