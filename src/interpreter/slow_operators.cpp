// Operators on the operands that the handlers do not take.
#include "interpreter/generic_ops.h"
#include "interpreter/slow_paths.h"
#include "runtime/values/bigint.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

namespace hunch::internal::interpreter {

namespace {

using BinaryFunction = Result<Value> (*)(Runtime&, Value, Value);
using UnaryFunction = Result<Value> (*)(Runtime&, Value);

Result<Value> to_string_value(Runtime& runtime, Value value) {
  return to_unread_string(runtime, value);
}

// clang-format off
#define HUNCH_BINARY_OPERATORS(X)                                                                  \
  X(Add, add) X(Subtract, subtract) X(Multiply, multiply) X(Divide, divide)                        \
  X(Remainder, remainder) X(Power, power) X(BitAnd, bit_and) X(BitOr, bit_or) X(BitXor, bit_xor)   \
  X(ShiftLeft, shift_left) X(ShiftRight, shift_right) X(ShiftRightUnsigned, shift_right_unsigned)  \
  X(Less, less) X(LessEqual, less_equal) X(Greater, greater) X(GreaterEqual, greater_equal)
#define HUNCH_UNARY_OPERATORS(X)                                                                   \
  X(Negate, negate) X(BitNot, bit_not) X(Increment, increment) X(Decrement, decrement)             \
  X(ToNumber, generic::to_number) X(ToNumeric, to_numeric) X(ToString, to_string_value)            \
  X(ToPropertyKey, generic::to_property_key) X(ToThis, generic::to_this)
// clang-format on

#define HUNCH_ROW(name, function) \
  if (op == Op::name) return function;
constexpr BinaryFunction binary_function(Op op) {
  HUNCH_BINARY_OPERATORS(HUNCH_ROW)
  return nullptr;
}
constexpr UnaryFunction unary_function(Op op) {
  HUNCH_UNARY_OPERATORS(HUNCH_ROW)
  return nullptr;
}
#undef HUNCH_ROW

// Int32 operands give an int32 wherever that is exact, and are marked where it is not.
Result<Value> check_overflow(TypeSlot* slot, uint16_t operand_bits, Result<Value> result) {
  if (operand_bits != TypeSlot::Int32 || result.threw() || !result.value().is_double())
    return result;
  Value exact = Value::number(result.value().as_double());
  if (!exact.is_int32()) slot->bits |= TypeSlot::Overflow;
  return exact;
}

uint16_t width_bits(Value bigint) {
  const auto* number = bigint.as<BigInt>();
  size_t limb_count = number->limbs().size();
  return (limb_count > 1 || number->is_negative() ? TypeSlot::WideBigInt : 0) |
         (limb_count > 2 ? TypeSlot::LongBigInt : 0);
}

inline uint16_t equality_bits(Value value) {
  bool is_non_atom = value.is_string() && !value.as_string()->is_atom();
  return TypeSlot::bit_for(value) | (is_non_atom ? TypeSlot::NonAtom : 0);
}

}  // namespace

template <Op op>
Result<Value> binary_operator(Runtime& runtime, TypeSlot* slot, Value left, Value right) {
  uint16_t bits = TypeSlot::bit_for(left) | TypeSlot::bit_for(right);
  slot->bits |= bits;
  if (bits == TypeSlot::BigInt) slot->bits |= width_bits(left) | width_bits(right);
  if (op == Op::Add && bits == TypeSlot::String) {
    return String::concatenate(runtime, left.as_string(), right.as_string());
  }
  constexpr BinaryFunction function = binary_function(op);
  return check_overflow(slot, bits, function(runtime, left, right));
}

template <Op op>
Result<Value> unary_operator(Runtime& runtime, TypeSlot* slot, Value value) {
  uint16_t bits = TypeSlot::bit_for(value);
  slot->bits |= bits;
  if (bits == TypeSlot::BigInt) slot->bits |= width_bits(value);
  constexpr UnaryFunction function = unary_function(op);
  return check_overflow(slot, bits, function(runtime, value));
}

#define HUNCH_ROW(name, function) \
  template Result<Value> binary_operator<Op::name>(Runtime&, TypeSlot*, Value, Value);
HUNCH_BINARY_OPERATORS(HUNCH_ROW)
#undef HUNCH_ROW
#define HUNCH_ROW(name, function) \
  template Result<Value> unary_operator<Op::name>(Runtime&, TypeSlot*, Value);
HUNCH_UNARY_OPERATORS(HUNCH_ROW)
#undef HUNCH_ROW

bool strictly_equal_slowly(TypeSlot* slot, Value left, Value right) {
  uint16_t bits = equality_bits(left) | equality_bits(right);
  slot->bits |= bits;
  constexpr uint16_t by_content = TypeSlot::Double | TypeSlot::BigInt | TypeSlot::NonAtom;
  return (bits & by_content) == 0 ? left == right : strictly_equal(left, right);
}

Result<Value> loosely_equal_slowly(Runtime& runtime, TypeSlot* slot, Value left, Value right) {
  uint16_t bits = equality_bits(left) | equality_bits(right);
  slot->bits |= bits;
  if (bits == TypeSlot::String || bits == TypeSlot::Boolean) return Value::boolean(left == right);
  return loosely_equal(runtime, left, right);
}

}  // namespace hunch::internal::interpreter
