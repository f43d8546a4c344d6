// parseInt and parseFloat.
#include "builtins/builtin.h"
#include "builtins/number/gmp_integer.h"
#include "runtime/long_work.h"
#include "runtime/values/number_text.h"

namespace hunch::internal::builtins {
namespace {

Characters drop_front(Characters text, uint32_t count) { return text.slice(count, text.length()); }

// The leading digits, rounded only once; NaN if there are none.
Result<double> parse_digits(Runtime& runtime, Characters text, int radix) {
  uint32_t next = 0;
  auto has_digit = [&] { return next < text.length() && digit_value(text[next]) < radix; };
  if (!has_digit()) return NAN;

  auto is_zero = [&](uint32_t index) { return text[index] == '0'; };
  if (is_zero(0)) next = TRY(skip_while(runtime, 0, text.length(), is_zero));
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

  Characters text = string->characters();
  text = drop_front(text, TRY(skip_white_space(runtime, text)));
  char16_t sign = text.length() != 0 ? text[0] : u'\0';
  if (sign == '-' || sign == '+') text = drop_front(text, 1);
  bool has_hex_prefix = text.length() >= 2 && text[0] == '0' && (text[1] | 0x20) == 'x';
  if (has_hex_prefix && (radix == 0 || radix == 16)) {
    text = drop_front(text, 2);
    radix = 16;
  }
  double magnitude = TRY(parse_digits(runtime, text, radix == 0 ? 10 : radix));
  return Value::number(sign == '-' ? -magnitude : magnitude);
}

Result<Value> parse_float(Runtime& runtime, const Call& call) {
  // Adding zero turns -0 into 0, as going through a string would.
  if (call[0].is_number()) return Value::number(call[0].as_number() + 0.0);
  Characters text = TRY(to_string(runtime, call[0]))->characters();
  text = drop_front(text, TRY(skip_white_space(runtime, text)));
  return Value::number(TRY(parse_decimal_prefix(runtime, text)).value);
}

}  // namespace

constinit const BuiltinObject parse_int_function = builtin_function("parseInt", 2, parse_int);
constinit const BuiltinObject parse_float_function = builtin_function("parseFloat", 1, parse_float);

}  // namespace hunch::internal::builtins
