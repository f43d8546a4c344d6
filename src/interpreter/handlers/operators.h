// Handlers for arithmetic, conversions and tests.
#pragma once

#include "interpreter/slow_paths.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

namespace hunch::internal::interpreter {

HUNCH_IN_LOOP bool are_int32(Value left, Value right) {
  return (left.bits() & right.bits()) >= Value::number_tag;
}

HUNCH_IN_LOOP bool is_atom(Value value) {
  return value.is_string() && value.as_string()->is_atom();
}

// Adds the type of a number to `bits`.
HUNCH_IN_LOOP bool try_read_number(Value value, double& number, uint16_t& bits) {
  if (value.is_int32()) {
    number = value.as_int32();
    bits |= TypeSlot::Int32;
    return true;
  }
  number = value.as_double();
  bits |= TypeSlot::Double;
  return value.is_number();
}

// False if the result is no int32.
template <Op op>
HUNCH_IN_LOOP bool try_int32(int32_t left, int32_t right, int32_t& result) {
  if constexpr (op == Op::Add) return !__builtin_add_overflow(left, right, &result);
  if constexpr (op == Op::Subtract) return !__builtin_sub_overflow(left, right, &result);
  if constexpr (op == Op::Multiply) {
    return !__builtin_mul_overflow(left, right, &result) && (result != 0 || (left | right) >= 0);
  }
  if constexpr (op == Op::BitAnd) result = left & right;
  if constexpr (op == Op::BitOr) result = left | right;
  if constexpr (op == Op::BitXor) result = left ^ right;
  if constexpr (op == Op::ShiftLeft) result = static_cast<uint32_t>(left) << (right & 31);
  if constexpr (op == Op::ShiftRight) result = left >> (right & 31);
  if constexpr (op == Op::ShiftRightUnsigned) {
    result = static_cast<uint32_t>(left) >> (right & 31);
    return result >= 0;
  }
  return true;
}

template <Op op>
HUNCH_IN_LOOP Outcome finish_slowly(Step<op> step, Value left, Value right) {
  return step.finish_or_throw(binary_operator<op>(step.call_out(), step.types(), left, right));
}

template <Op op>
  requires one_of<op, Op::Add, Op::Subtract, Op::Multiply>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value left = step.in(1);
  Value right = step.in(2);
  uint16_t bits = 0;
  if (HUNCH_LIKELY(are_int32(left, right))) {
    int32_t result = 0;
    if (HUNCH_LIKELY(try_int32<op>(left.as_int32(), right.as_int32(), result))) {
      step.saw(TypeSlot::Int32);
      return step.finish(Value::int32(result));
    }
    bits = TypeSlot::Overflow;
  }
  double a = 0;
  double b = 0;
  if (!try_read_number(left, a, bits) || !try_read_number(right, b, bits)) {
    return finish_slowly(step, left, right);
  }
  step.saw(bits);
  if constexpr (op == Op::Add) return step.finish(Value::from_double(a + b));
  return step.finish(Value::from_double(op == Op::Subtract ? a - b : a * b));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Divide> step) {
  Value left = step.in(1);
  Value right = step.in(2);
  uint16_t bits = 0;
  double a = 0;
  double b = 0;
  if (!try_read_number(left, a, bits) || !try_read_number(right, b, bits)) {
    return finish_slowly(step, left, right);
  }
  Value result = Value::number(a / b);
  if (bits == TypeSlot::Int32 && !result.is_int32()) bits |= TypeSlot::Overflow;
  step.saw(bits);
  return step.finish(result);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Remainder> step) {
  Value left = step.in(1);
  Value right = step.in(2);
  if (!are_int32(left, right) || left.as_int32() < 0 || right.as_int32() <= 0) {
    return finish_slowly(step, left, right);
  }
  step.saw(TypeSlot::Int32);
  return step.finish(Value::int32(left.as_int32() % right.as_int32()));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Power> step) {
  return finish_slowly(step, step.in(1), step.in(2));
}

template <Op op>
  requires one_of<op, Op::BitAnd, Op::BitOr, Op::BitXor, Op::ShiftLeft, Op::ShiftRight,
                  Op::ShiftRightUnsigned>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value left = step.in(1);
  Value right = step.in(2);
  int32_t result = 0;
  if (HUNCH_UNLIKELY(!are_int32(left, right) ||
                     !try_int32<op>(left.as_int32(), right.as_int32(), result))) {
    return finish_slowly(step, left, right);
  }
  step.saw(TypeSlot::Int32);
  return step.finish(Value::int32(result));
}

template <Op op>
HUNCH_IN_LOOP Outcome finish_slowly(Step<op> step, Value value) {
  return step.finish_or_throw(unary_operator<op>(step.call_out(), step.types(), value));
}

template <Op op>
  requires one_of<op, Op::Increment, Op::Decrement>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value value = step.in(1);
  int32_t result = 0;
  if (HUNCH_UNLIKELY(!value.is_int32() ||
                     !try_int32<Op::Add>(value.as_int32(), op == Op::Increment ? 1 : -1, result))) {
    return finish_slowly(step, value);
  }
  step.saw(TypeSlot::Int32);
  return step.finish(Value::int32(result));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Negate> step) {
  Value value = step.in(1);
  if (value.is_int32() && (value.as_int32() & INT32_MAX) != 0) {
    step.saw(TypeSlot::Int32);
    return step.finish(Value::int32(-value.as_int32()));
  }
  if (!value.is_double()) return finish_slowly(step, value);
  step.saw(TypeSlot::Double);
  return step.finish(Value::from_double(-value.as_double()));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::BitNot> step) {
  Value value = step.in(1);
  if (HUNCH_UNLIKELY(!value.is_int32())) return finish_slowly(step, value);
  step.saw(TypeSlot::Int32);
  return step.finish(Value::int32(~value.as_int32()));
}

// The types that a conversion leaves as they are.
constexpr uint16_t types_kept_by(Op op) {
  if (op == Op::ToThis) return TypeSlot::Object;
  if (op == Op::ToString) return TypeSlot::String;
  if (op == Op::ToPropertyKey) return static_cast<uint16_t>(~TypeSlot::Object);
  return TypeSlot::Int32 | TypeSlot::Double;
}

template <Op op>
  requires one_of<op, Op::ToNumber, Op::ToNumeric, Op::ToString, Op::ToPropertyKey, Op::ToThis>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value value = step.in(1);
  if (op == Op::ToThis && HUNCH_LIKELY(value.is_object())) {
    step.saw(TypeSlot::Object);
    return step.finish(value);
  }
  uint16_t bit = TypeSlot::bit_for(value);
  if (HUNCH_UNLIKELY((bit & types_kept_by(op)) == 0)) return finish_slowly(step, value);
  step.saw(bit);
  return step.finish(value);
}

template <Op op>
HUNCH_IN_LOOP bool is_truthy(Step<op> step, Value value) {
  if (value.is_boolean()) {
    step.saw(TypeSlot::Boolean);
    return value.is_true();
  }
  if (value.is_int32()) {
    step.saw(TypeSlot::Int32);
    return value.as_int32() != 0;
  }
  if (value.is_object()) {
    step.saw(TypeSlot::Object);
    return true;
  }
  step.saw(TypeSlot::bit_for(value));
  return to_boolean(value);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Not> step) {
  return step.finish(Value::boolean(!is_truthy(step, step.in(1))));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::JumpIfTruthy> step) {
  return step.decide(is_truthy(step, step.in(0)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::TypeOf> step) {
  return step.finish(type_of(step.call_out(), step.in(1)));
}

template <Op op>
  requires one_of<op, Op::Equal, Op::JumpIfEqual, Op::StrictEqual, Op::JumpIfStrictEqual>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value left = step.in(step.has_output);
  Value right = step.in(step.has_output + 1);
  if (are_int32(left, right)) {
    step.saw(TypeSlot::Int32);
    return step.decide(left == right);
  }
  if (left.is_object() && right.is_object()) {
    step.saw(TypeSlot::Object);
    return step.decide(left == right);
  }
  if (is_atom(left) && is_atom(right)) {
    step.saw(TypeSlot::String);
    return step.decide(left == right);
  }
  Runtime& runtime = step.call_out();
  if constexpr (one_of<op, Op::Equal, Op::JumpIfEqual>) {
    return step.decide_or_throw(loosely_equal_slowly(runtime, step.types(), left, right));
  }
  return step.decide(strictly_equal_slowly(step.types(), left, right));
}

template <Op op, typename Number>
HUNCH_IN_LOOP bool compare(Number left, Number right) {
  if constexpr (op == Op::Less) return left < right;
  if constexpr (op == Op::LessEqual) return left <= right;
  if constexpr (op == Op::Greater) return left > right;
  return left >= right;
}

template <Op op>
  requires one_of<op, Op::Less, Op::LessEqual, Op::Greater, Op::GreaterEqual, Op::JumpIfLess,
                  Op::JumpIfLessEqual, Op::JumpIfGreater, Op::JumpIfGreaterEqual>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  constexpr Op relation =
      Step<op>::has_output ? op : Op(int(op) - int(Op::JumpIfLess) + int(Op::Less));
  Value left = step.in(step.has_output);
  Value right = step.in(step.has_output + 1);
  if (HUNCH_LIKELY(are_int32(left, right))) {
    step.saw(TypeSlot::Int32);
    return step.decide(compare<relation>(left.as_int32(), right.as_int32()));
  }
  uint16_t bits = 0;
  double a = 0;
  double b = 0;
  if (try_read_number(left, a, bits) && try_read_number(right, b, bits)) {
    step.saw(bits);
    return step.decide(compare<relation>(a, b));
  }
  return step.decide_or_throw(
      binary_operator<relation>(step.call_out(), step.types(), left, right));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::JumpIfSame> step) {
  return step.decide(step.in(0) == step.in(1));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::JumpIfNullish> step) {
  return step.decide(step.in(0).is_nullish());
}

HUNCH_IN_LOOP Outcome execute(Step<Op::JumpIfObject> step) {
  return step.decide(step.in(0).is_object());
}

HUNCH_IN_LOOP bool has_type(Value value, bytecode::TypeName type) {
  using enum bytecode::TypeName;
  if (value.is_cell()) {
    if (value.is_object()) return type == (value.is_callable() ? Function : Object);
    if (value.is_string()) return type == String;
    return type == (value.is_symbol() ? Symbol : BigInt);
  }
  if (value.is_number()) return type == Number;
  if (value.is_boolean()) return type == Boolean;
  return type == (value.is_null() ? Object : Undefined);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::JumpIfTypeOf> step) {
  return step.decide(has_type(step.in(0), static_cast<bytecode::TypeName>(step.small(1))));
}

}  // namespace hunch::internal::interpreter
