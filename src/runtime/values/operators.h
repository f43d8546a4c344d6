// The language's operators on any values. Callers try the common types first.
#pragma once

#include "runtime/result.h"

namespace hunch::internal {

class Runtime;

// Generated code calls these, so they all return a value; the tests return a boolean.
Result<Value> add(Runtime& runtime, Value left, Value right);
Result<Value> subtract(Runtime& runtime, Value left, Value right);
Result<Value> multiply(Runtime& runtime, Value left, Value right);
Result<Value> divide(Runtime& runtime, Value left, Value right);
Result<Value> remainder(Runtime& runtime, Value left, Value right);
Result<Value> power(Runtime& runtime, Value left, Value right);
Result<Value> bit_and(Runtime& runtime, Value left, Value right);
Result<Value> bit_or(Runtime& runtime, Value left, Value right);
Result<Value> bit_xor(Runtime& runtime, Value left, Value right);
Result<Value> shift_left(Runtime& runtime, Value left, Value right);
Result<Value> shift_right(Runtime& runtime, Value left, Value right);
Result<Value> shift_right_unsigned(Runtime& runtime, Value left, Value right);
Result<Value> negate(Runtime& runtime, Value value);
Result<Value> bit_not(Runtime& runtime, Value value);
Result<Value> increment(Runtime& runtime, Value value);
Result<Value> decrement(Runtime& runtime, Value value);
Result<Value> loosely_equal(Runtime& runtime, Value left, Value right);
Result<Value> less(Runtime& runtime, Value left, Value right);
Result<Value> less_equal(Runtime& runtime, Value left, Value right);
Result<Value> greater(Runtime& runtime, Value left, Value right);
Result<Value> greater_equal(Runtime& runtime, Value left, Value right);
Result<Value> instance_of(Runtime& runtime, Value value, Value constructor);
Result<Value> ordinary_has_instance(Runtime& runtime, Value constructor, Value value);

// These run no script, but may flatten strings.
bool strictly_equal(Value left, Value right);
bool same_value(Value left, Value right);
bool same_value_zero(Value left, Value right);

double number_remainder(double left, double right);
double number_power(double base, double exponent);

}  // namespace hunch::internal
