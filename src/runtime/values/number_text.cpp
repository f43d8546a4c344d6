// Numbers to and from text.
#include "runtime/values/number_text.h"

#include <double-conversion/double-conversion.h>
#include <fmt/compile.h>

#include <charconv>
#include <cmath>

#include "runtime/long_work.h"
#include "runtime/runtime.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

// The eight digits of a number below 10^8, one to a byte and the first lowest. Each step splits
// every group of digits in two at once, dividing by multiplying.
[[gnu::always_inline]] inline uint64_t spread_digits(uint32_t number) {
  uint64_t fours = number / 10'000 | uint64_t{number % 10'000} << 32;
  uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000'007f'0000'007f;
  uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
  uint64_t tens = (twos * 103 >> 10) & 0x000f'000f'000f'000f;
  return tens | (twos - tens * 10) << 8;
}

// Without a branch on the number of digits, which no processor can predict.
[[gnu::always_inline]] inline char* write_integer(int32_t number, char* room) {
  constexpr uint32_t nine_digits = 100'000'000;
  *room = '-';
  room += number < 0;
  uint32_t magnitude = number < 0 ? 0 - static_cast<uint32_t>(number) : number;
  if (magnitude >= nine_digits) return std::to_chars(room, room + 10, magnitude).ptr;
  uint64_t digits = spread_digits(magnitude);
  int zeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
  uint64_t text = (digits | 0x3030'3030'3030'3030) >> 8 * zeros;
  std::memcpy(room, &text, sizeof(text));
  return room + 8 - zeros;
}

// For a number such as a price, of at most eight digits before its point and six after. No other
// text of so few digits gives the same double, so this one is the shortest. Null for other numbers.
char* try_write_short_decimal(double number, char* room) {
  double magnitude = std::abs(number);
  if (!(magnitude < 1e8)) return nullptr;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): the next line refuses a wrong one.
  auto millionths = static_cast<int64_t>(magnitude * 1e6 + 0.5);
  if (static_cast<double>(millionths) / 1e6 != magnitude) return nullptr;
  *room = '-';
  room = write_integer(static_cast<int32_t>(millionths / 1'000'000), room + (number < 0));
  uint64_t digits = spread_digits(static_cast<uint32_t>(millionths % 1'000'000)) >> 16;
  uint64_t text = (digits | 0x3030'3030'3030) << 8 | '.';
  std::memcpy(room, &text, sizeof(text));
  return room + 1 + (std::bit_width(digits) + 7) / 8;
}

// In this range the standard and fmt agree on how to write a number that is not whole.
bool is_written_without_exponent(double number) {
  return std::abs(number) >= 1e-4 && std::abs(number) < 1e15;
}

[[gnu::noinline]] char* write_double(double number, char* room) {
  if (std::abs(number) <= max_safe_integer) {
    auto whole = static_cast<int64_t>(number);
    if (static_cast<double>(whole) == number) {
      return std::to_chars(room, room + longest_number_text, whole).ptr;
    }
  }
  if (char* end = try_write_short_decimal(number, room)) return end;
  // Its algorithm is several times as fast as that of the converter.
  if (is_written_without_exponent(number)) return fmt::format_to(room, FMT_COMPILE("{}"), number);
  double_conversion::StringBuilder builder(room, longest_number_text);
  double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(number, &builder);
  return room + builder.position();
}

// The strings that numbers were last converted to, held weakly.
class NumberStrings final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::NumberStrings;

  explicit NumberStrings(Runtime& runtime) : runtime_(runtime) {}

  String* find_or_add(double number) {
    auto bits = std::bit_cast<uint64_t>(number);
    Entry& entry = entries_[(bits ^ bits >> 32) * 0x9e37'79b9'7f4a'7c15 >> (64 - size_bits)];
    if (entry.bits != bits || entry.string == nullptr) {
      char text[longest_number_text];
      char* end = write_number(Value::number(number), text);
      String* string = String::create(runtime_, std::string_view(text, end));
      entry = {bits, string};
    }
    return entry.string;
  }

  void drop_dead_roots(Tracer& tracer) override {
    for (Entry& entry : entries_) {
      if (entry.string != nullptr && !tracer.is_marked(entry.string)) entry.string = nullptr;
    }
  }

 private:
  static constexpr int size_bits = 10;
  struct Entry {
    uint64_t bits = 0;
    String* string = nullptr;
  };

  Runtime& runtime_;
  Entry entries_[1 << size_bits];
};

// Keeps the leading bits and whether any later one is set, which is all that rounding needs.
Result<double> parse_power_of_two_radix(Runtime& runtime, Characters digits, int radix) {
  int bits_per_digit = std::countr_zero(static_cast<unsigned>(radix));
  uint64_t leading = 0;
  int exponent = 0;
  for (uint32_t i = 0; i < digits.length(); i++) {
    TRY(runtime.poll_for_stop());
    int digit = digit_value(digits[i]);
    if (digit >= radix) return NAN;
    if (leading >> 60 == 0) {
      leading = leading << bits_per_digit | digit;
    } else {
      leading |= digit != 0;
      exponent += bits_per_digit;
    }
  }
  return std::ldexp(static_cast<double>(leading), exponent);
}

// More digits than this cannot change a double, except by whether any of them is not zero.
constexpr uint32_t most_significant_digits = 800;

DecimalPrefix convert_decimal(Characters text) {
  // From a digit on, this has the same grammar and is much the faster. It gives up on overflow.
  uint32_t first_digit = text.length() > 1 && text[0] == '-';
  if (!text.is_wide() && text.length() != 0 && digit_value(text[first_digit]) < 10) {
    const auto* bytes = reinterpret_cast<const char*>(text.narrow());
    double value = 0;
    auto [end, error] = std::from_chars(bytes, bytes + text.length(), value);
    if (error == std::errc()) return {value, static_cast<uint32_t>(end - bytes)};
  }
  using Converter = double_conversion::StringToDoubleConverter;
  Converter converter(Converter::ALLOW_TRAILING_JUNK, NAN, NAN, "Infinity", nullptr);
  int used = 0;
  if (!text.is_wide()) {
    const auto* bytes = reinterpret_cast<const char*>(text.narrow());
    double value = converter.StringToDouble(bytes, static_cast<int>(text.length()), &used);
    return {value, static_cast<uint32_t>(used)};
  }
  // The converter looks at only the low byte of some characters.
  int length = 0;
  while (length < static_cast<int>(text.length()) && text.wide()[length] <= 'z') length++;
  double value =
      converter.StringToDouble(reinterpret_cast<const uint16_t*>(text.wide()), length, &used);
  return {value, static_cast<uint32_t>(used)};
}

// The converter cannot be interrupted, so it gets a short text that rounds to the same number.
[[gnu::noinline]] Result<DecimalPrefix> convert_long_decimal(Runtime& runtime, Characters text) {
  auto at = [&](uint32_t index) { return index < text.length() ? text[index] : u'\0'; };
  auto skip_up_to = [&](char16_t highest, uint32_t begin, uint32_t end) {
    return skip_while(runtime, begin, end,
                      [&](uint32_t i) { return text[i] >= '0' && text[i] <= highest; });
  };
  auto skip_sign = [&](uint32_t index) {
    return at(index) == '+' || at(index) == '-' ? index + 1 : index;
  };

  uint32_t whole_begin = skip_sign(0);
  uint32_t whole_end = TRY(skip_up_to('9', whole_begin, text.length()));
  uint32_t fraction_begin = at(whole_end) == '.' ? whole_end + 1 : whole_end;
  uint32_t end = TRY(skip_up_to('9', fraction_begin, text.length()));
  if (whole_begin == whole_end && fraction_begin == end) {
    return convert_decimal(text.slice(0, most_significant_digits));
  }

  std::string digits;
  bool has_more = false;
  // Returns the index after the last digit that it keeps.
  auto keep_digits = [&](uint32_t next, uint32_t part_end) -> Result<uint32_t> {
    if (digits.empty()) next = TRY(skip_up_to('0', next, part_end));
    while (next < part_end && digits.size() < most_significant_digits)
      digits += static_cast<char>(text[next++]);
    has_more |= TRY(skip_up_to('0', next, part_end)) != part_end;
    return next;
  };
  int64_t exponent = whole_end - TRY(keep_digits(whole_begin, whole_end));
  exponent -= TRY(keep_digits(fraction_begin, end)) - fraction_begin;

  if ((at(end) | 0x20) == 'e' && digit_value(at(skip_sign(end + 1))) < 10) {
    uint32_t next = TRY(skip_up_to('0', skip_sign(end + 1), text.length()));
    bool is_negative = at(end + 1) == '-';
    end = TRY(skip_up_to('9', next, text.length()));
    int64_t written = 0;
    for (; next < end && written <= INT32_MAX; next++) written = written * 10 + text[next] - '0';
    exponent += is_negative ? -written : written;
  }
  std::string brief =
      (at(0) == '-' ? "-0" : "0") + digits + (has_more ? ".1e" : "e") + std::to_string(exponent);
  return DecimalPrefix{convert_decimal(std::string_view(brief)).value, end};
}

}  // namespace

char* write_number(Value number, char* room) {
  return number.is_int32() ? write_integer(number.as_int32(), room)
                           : write_double(number.as_double(), room);
}

String* number_to_string(Runtime& runtime, double number) {
  return runtime.service<NumberStrings>().find_or_add(number);
}

std::string number_to_ascii(double number) {
  char text[longest_number_text];
  return {text, write_number(Value::number(number), text)};
}

bool is_string_white_space(char16_t unit) {
  if (unit < 0x1680) return unit == ' ' || (unit >= '\t' && unit <= '\r') || unit == 0xa0;
  return unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200a) || unit == 0x2028 || unit == 0x2029 ||
         unit == 0x202f || unit == 0x205f || unit == 0x3000 || unit == 0xfeff;
}

Result<uint32_t> skip_white_space(Runtime& runtime, Characters text) {
  if (text.length() == 0 || !is_string_white_space(text[0])) return 0;
  return text.visit([&](const auto* units) {
    return skip_while(runtime, 0, text.length(),
                      [=](uint32_t i) { return is_string_white_space(units[i]); });
  });
}

Result<uint32_t> skip_white_space_backwards(Runtime& runtime, Characters text) {
  uint32_t length = text.length();
  if (length == 0 || !is_string_white_space(text[length - 1])) return length;
  return length - TRY(text.visit([&](const auto* units) {
           return skip_while(runtime, 0, length, [=](uint32_t i) {
             return is_string_white_space(units[length - 1 - i]);
           });
         }));
}

Result<void> trim_white_space(Runtime& runtime, Characters& text) {
  if (text.length() != 0 && is_string_white_space(text[0])) {
    text = text.slice(TRY(skip_white_space(runtime, text)), text.length());
  }
  if (text.length() != 0 && is_string_white_space(text[text.length() - 1])) {
    text = text.slice(0, TRY(skip_white_space_backwards(runtime, text)));
  }
  return {};
}

Result<DecimalPrefix> parse_decimal_prefix(Runtime& runtime, Characters text) {
  if (HUNCH_LIKELY(text.length() <= most_significant_digits)) return convert_decimal(text);
  return convert_long_decimal(runtime, text);
}

int take_radix_prefix(Characters& text) {
  if (text.length() < 3 || text[0] != '0') return 10;
  int letter = text[1] | 0x20;
  int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  if (radix != 10) text = text.slice(2, text.length());
  return radix;
}

[[gnu::flatten]] Result<double> string_to_number(Runtime& runtime, Characters text) {
  constexpr uint32_t most_exact_digits = 15;
  if (text.length() <= most_exact_digits) {
    int64_t whole = 0;
    uint32_t i = 0;
    for (; i < text.length() && digit_value(text[i]) < 10; i++) whole = whole * 10 + text[i] - '0';
    if (i == text.length()) return static_cast<double>(whole);
  }
  TRY(trim_white_space(runtime, text));
  if (text.length() == 0) return 0.0;
  int radix = take_radix_prefix(text);
  if (radix != 10) return parse_power_of_two_radix(runtime, text, radix);
  DecimalPrefix prefix = TRY(parse_decimal_prefix(runtime, text));
  return prefix.length == text.length() ? prefix.value : NAN;
}

}  // namespace hunch::internal
