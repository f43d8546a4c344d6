// parseInt and parseFloat.
#include <double-conversion/string-to-double.h>

#include <type_traits>

#include "builtins/builtin.h"
#include "builtins/number/gmp_integer.h"

namespace hunch::internal::builtins {
namespace {

Characters drop_front(Characters text, uint32_t count) { return text.slice(count, text.length()); }

Characters trim_start(Characters text) {
  uint32_t start = 0;
  while (start < text.length() && is_string_white_space(text[start])) start++;
  return drop_front(text, start);
}

// 36 or more for what is no digit.
int digit_value(char16_t unit) {
  if (unit >= '0' && unit <= '9') return unit - '0';
  int letter = unit | 0x20;
  return letter >= 'a' ? letter - 'a' + 10 : 36;
}

// The leading digits, rounded only once; NaN if there are none.
double parse_digits(Characters text, int radix) {
  uint32_t next = 0;
  auto has_digit = [&] { return next < text.length() && digit_value(text[next]) < radix; };
  if (!has_digit()) return NAN;

  uint64_t small = 0;
  while (has_digit() && small < max_safe_integer / 36) {
    small = small * radix + digit_value(text[next++]);
  }
  if (!has_digit()) return static_cast<double>(small);

  constexpr size_t infinite_bits = 1025;
  GmpInteger large(static_cast<double>(small));
  while (has_digit() && mpz_sizeinbase(large, 2) < infinite_bits) {
    mpz_mul_ui(large, large, radix);
    mpz_add_ui(large, large, digit_value(text[next++]));
  }
  return large.to_double();
}

Result<Value> parse_int(Runtime& runtime, const Call& call) {
  if (call[0].is_int32() && (call[1].is_undefined() || call[1] == Value::int32(10))) return call[0];
  String* string = TRY(to_string(runtime, call[0]));
  int32_t radix = TRY(to_int32(runtime, call[1]));
  if (radix != 0 && (radix < 2 || radix > 36)) return Value::number(NAN);

  Characters text = trim_start(string->characters());
  char16_t sign = text.length() != 0 ? text[0] : u'\0';
  if (sign == '-' || sign == '+') text = drop_front(text, 1);
  bool has_hex_prefix = text.length() >= 2 && text[0] == '0' && (text[1] | 0x20) == 'x';
  if (has_hex_prefix && (radix == 0 || radix == 16)) {
    text = drop_front(text, 2);
    radix = 16;
  }
  double magnitude = parse_digits(text, radix == 0 ? 10 : radix);
  return Value::number(sign == '-' ? -magnitude : magnitude);
}

Result<Value> parse_float(Runtime& runtime, const Call& call) {
  // Adding zero turns -0 into 0, as going through a string would.
  if (call[0].is_number()) return Value::number(call[0].as_number() + 0.0);
  Characters text = trim_start(TRY(to_string(runtime, call[0]))->characters());

  // The converter would read only the low byte of a wide character in "Infinity".
  uint32_t length = text.is_wide() ? 0 : text.length();
  while (length < text.length() && text[length] > ' ' && text[length] <= 'z') length++;
  using Converter = double_conversion::StringToDoubleConverter;
  Converter converter(Converter::ALLOW_TRAILING_JUNK, NAN, NAN, "Infinity", nullptr);
  int used = 0;
  auto convert = [&]<typename Unit>(const Unit* units) {
    using Accepted = std::conditional_t<sizeof(Unit) == 1, char, uint16_t>;
    return converter.StringToDouble(reinterpret_cast<const Accepted*>(units),
                                    static_cast<int>(length), &used);
  };
  return Value::number(text.visit(convert));
}

}  // namespace

constinit const BuiltinObject parse_int_function = builtin_function("parseInt", 2, parse_int);
constinit const BuiltinObject parse_float_function = builtin_function("parseFloat", 1, parse_float);

}  // namespace hunch::internal::builtins
