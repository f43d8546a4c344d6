// The arithmetic operators of operators.h.
#include "runtime/values/operators.h"

#include <cmath>
#include <functional>

#include "runtime/errors.h"
#include "runtime/values/bigint_arithmetic.h"
#include "runtime/values/conversions.h"

namespace hunch::internal {
namespace {

using BigIntOperator = Result<BigInt*> (*)(Runtime&, BigInt*, BigInt*);

template <typename NumberOperator>
Result<Value> apply_numeric(Runtime& runtime, Value left, Value right, BigIntOperator on_bigints,
                            NumberOperator on_numbers) {
  if (left.is_bigint() && right.is_bigint()) {
    return on_bigints(runtime, left.as<BigInt>(), right.as<BigInt>());
  }
  if (!left.is_number()) left = TRY(to_numeric(runtime, left));
  if (!right.is_number()) right = TRY(to_numeric(runtime, right));
  if (left.is_number() && right.is_number()) {
    return Value::number(on_numbers(left.as_number(), right.as_number()));
  }
  if (left.is_number() || right.is_number()) {
    return throw_type_error(runtime, "Cannot mix BigInt and other types, use explicit conversions");
  }
  return on_bigints(runtime, left.as<BigInt>(), right.as<BigInt>());
}

template <typename IntegerOperator>
Result<Value> apply_bitwise(Runtime& runtime, Value left, Value right, BigIntOperator on_bigints,
                            IntegerOperator on_integers) {
  return apply_numeric(runtime, left, right, on_bigints, [&](double a, double b) {
    return on_integers(double_to_int32(a), double_to_int32(b));
  });
}

Result<Value> add_integer(Runtime& runtime, Value value, int amount) {
  value = TRY(to_numeric(runtime, value));
  if (value.is_number()) return Value::number(value.as_number() + amount);
  return bigints::add(runtime, value.as<BigInt>(), BigInt::from_int64(runtime, amount));
}

}  // namespace

Result<Value> add(Runtime& runtime, Value left, Value right) {
  if (left.is_object()) left = TRY(to_primitive(runtime, left, PreferredType::Default));
  if (right.is_object()) right = TRY(to_primitive(runtime, right, PreferredType::Default));
  if (!left.is_string() && !right.is_string()) {
    return apply_numeric(runtime, left, right, bigints::add, std::plus());
  }
  String* first = TRY(to_unread_string(runtime, left));
  return String::concatenate(runtime, first, TRY(to_unread_string(runtime, right)));
}

Result<Value> subtract(Runtime& runtime, Value left, Value right) {
  return apply_numeric(runtime, left, right, bigints::subtract, std::minus());
}

Result<Value> multiply(Runtime& runtime, Value left, Value right) {
  return apply_numeric(runtime, left, right, bigints::multiply, std::multiplies());
}

Result<Value> divide(Runtime& runtime, Value left, Value right) {
  return apply_numeric(runtime, left, right, bigints::divide, std::divides());
}

Result<Value> remainder(Runtime& runtime, Value left, Value right) {
  return apply_numeric(runtime, left, right, bigints::remainder, number_remainder);
}

Result<Value> power(Runtime& runtime, Value left, Value right) {
  return apply_numeric(runtime, left, right, bigints::power, number_power);
}

Result<Value> bit_and(Runtime& runtime, Value left, Value right) {
  return apply_bitwise(runtime, left, right, bigints::bit_and, std::bit_and());
}

Result<Value> bit_or(Runtime& runtime, Value left, Value right) {
  return apply_bitwise(runtime, left, right, bigints::bit_or, std::bit_or());
}

Result<Value> bit_xor(Runtime& runtime, Value left, Value right) {
  return apply_bitwise(runtime, left, right, bigints::bit_xor, std::bit_xor());
}

Result<Value> shift_left(Runtime& runtime, Value left, Value right) {
  return apply_bitwise(runtime, left, right, bigints::shift_left,
                       [](int32_t bits, int32_t count) { return bits << (count & 31); });
}

Result<Value> shift_right(Runtime& runtime, Value left, Value right) {
  return apply_bitwise(runtime, left, right, bigints::shift_right,
                       [](int32_t bits, int32_t count) { return bits >> (count & 31); });
}

Result<Value> shift_right_unsigned(Runtime& runtime, Value left, Value right) {
  return apply_bitwise(runtime, left, right, bigints::shift_right_unsigned,
                       [](uint32_t bits, int32_t count) { return bits >> (count & 31); });
}

Result<Value> negate(Runtime& runtime, Value value) {
  value = TRY(to_numeric(runtime, value));
  if (value.is_number()) return Value::number(-value.as_number());
  return bigints::negate(runtime, value.as<BigInt>());
}

Result<Value> bit_not(Runtime& runtime, Value value) {
  value = TRY(to_numeric(runtime, value));
  if (value.is_number()) return Value::int32(~double_to_int32(value.as_number()));
  return bigints::subtract(runtime, BigInt::from_int64(runtime, -1), value.as<BigInt>());
}

Result<Value> increment(Runtime& runtime, Value value) { return add_integer(runtime, value, 1); }

Result<Value> decrement(Runtime& runtime, Value value) { return add_integer(runtime, value, -1); }

double number_remainder(double left, double right) {
  // The C library's takes a step for each bit of the quotient.
  if (left > 0 && left < 0x1p63 && right >= 1 && right < 0x1p63) {
    auto dividend = static_cast<int64_t>(left);
    auto divisor = static_cast<int64_t>(right);
    if (static_cast<double>(dividend) == left && static_cast<double>(divisor) == right) {
      return static_cast<double>(dividend % divisor);
    }
  }
  return std::fmod(left, right);
}

// C gives 1 for these.
double number_power(double base, double exponent) {
  if (exponent == 2) return base * base;  // to the last bit, as compiled code does
  if (std::abs(base) == 1 && !std::isfinite(exponent)) return NAN;
  // A whole result that a double holds is exact either way.
  if (exponent >= 0 && exponent <= 53 && base >= 1 && base <= max_safe_integer) {
    auto count = static_cast<uint32_t>(exponent);
    if (count == exponent && static_cast<double>(static_cast<int64_t>(base)) == base) {
      double power = 1;
      for (double square = base; count != 0; count /= 2, square *= square) {
        power *= count % 2 != 0 ? square : 1;
      }
      if (power <= max_safe_integer) return power;
    }
  }
  return std::pow(base, exponent);
}

}  // namespace hunch::internal
