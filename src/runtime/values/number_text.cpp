// Numbers to and from text.
#include "runtime/values/number_text.h"

#include <double-conversion/double-conversion.h>

#include <array>
#include <charconv>
#include <cmath>

#include "runtime/runtime.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

using NumberBuffer = std::array<char, 32>;

std::string_view format_number(double number, NumberBuffer& buffer) {
  if (std::abs(number) <= max_safe_integer) {
    auto whole = static_cast<int64_t>(number);
    if (static_cast<double>(whole) == number) {
      return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), whole).ptr};
    }
  }
  double_conversion::StringBuilder builder(buffer.data(), buffer.size());
  double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(number, &builder);
  return {buffer.data(), static_cast<size_t>(builder.position())};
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
      NumberBuffer buffer;
      String* string = String::create(runtime_, format_number(number, buffer));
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
double parse_power_of_two_radix(Characters digits, int radix) {
  int bits_per_digit = std::countr_zero(static_cast<unsigned>(radix));
  uint64_t leading = 0;
  int exponent = 0;
  for (uint32_t i = 0; i < digits.length(); i++) {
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

double parse_decimal(Characters text) {
  using Converter = double_conversion::StringToDoubleConverter;
  Converter converter(Converter::NO_FLAGS, 0, NAN, "Infinity", nullptr);
  int length = static_cast<int>(text.length());
  int used = 0;
  if (!text.is_wide()) {
    return converter.StringToDouble(reinterpret_cast<const char*>(text.narrow()), length, &used);
  }
  // The converter looks at only the low byte of some characters.
  if (!text.fits_narrow()) return NAN;
  return converter.StringToDouble(reinterpret_cast<const uint16_t*>(text.wide()), length, &used);
}

}  // namespace

String* number_to_string(Runtime& runtime, double number) {
  return runtime.service<NumberStrings>().find_or_add(number);
}

std::string number_to_ascii(double number) {
  NumberBuffer buffer;
  return std::string(format_number(number, buffer));
}

bool is_string_white_space(char16_t unit) {
  if (unit < 0x1680) return unit == ' ' || (unit >= '\t' && unit <= '\r') || unit == 0xa0;
  return unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200a) || unit == 0x2028 || unit == 0x2029 ||
         unit == 0x202f || unit == 0x205f || unit == 0x3000 || unit == 0xfeff;
}

Characters trim_white_space(Characters text) {
  uint32_t start = 0;
  uint32_t end = text.length();
  while (start < end && is_string_white_space(text[start])) start++;
  while (start < end && is_string_white_space(text[end - 1])) end--;
  return text.slice(start, end);
}

int take_radix_prefix(Characters& text) {
  if (text.length() < 3 || text[0] != '0') return 10;
  int letter = text[1] | 0x20;
  int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  if (radix != 10) text = text.slice(2, text.length());
  return radix;
}

double string_to_number(Characters text) {
  text = trim_white_space(text);
  constexpr uint32_t most_exact_digits = 15;
  if (text.length() <= most_exact_digits) {
    int64_t whole = 0;
    uint32_t i = 0;
    for (; i < text.length() && digit_value(text[i]) < 10; i++) whole = whole * 10 + text[i] - '0';
    if (i == text.length()) return static_cast<double>(whole);
  }
  int radix = take_radix_prefix(text);
  return radix == 10 ? parse_decimal(text) : parse_power_of_two_radix(text, radix);
}

}  // namespace hunch::internal
