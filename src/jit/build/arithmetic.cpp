// Arithmetic and conversions, in the cheapest representation that covers what an instruction has
// seen.
#include "interpreter/generic_ops.h"
#include "jit/build/builder.h"
#include "runtime/realm.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

namespace hunch::internal::jit {

namespace {

constexpr uint16_t numbers = TypeSlot::Int32 | TypeSlot::Double | TypeSlot::Overflow;
constexpr uint16_t oddballs = TypeSlot::Undefined | TypeSlot::Null | TypeSlot::Boolean;

double oddball_to_number(Value value) {
  return value.is_undefined() ? __builtin_nan("") : value.is_true();
}

bool is_bitwise(Bytecode op) {
  return (op >= Bytecode::BitAnd && op <= Bytecode::ShiftRightUnsigned) || op == Bytecode::BitNot;
}

bool is_unary(Bytecode op) { return op >= Bytecode::Negate; }

Helper generic_operator(Bytecode op, Effects effects) {
  switch (op) {
    using enum Bytecode;
    case Add:
      return HELPER(add, effects);
    case Subtract:
      return HELPER(subtract, effects);
    case Multiply:
      return HELPER(multiply, effects);
    case Divide:
      return HELPER(divide, effects);
    case Remainder:
      return HELPER(internal::remainder, effects);
    case Power:
      return HELPER(power, effects);
    case BitAnd:
      return HELPER(bit_and, effects);
    case BitOr:
      return HELPER(bit_or, effects);
    case BitXor:
      return HELPER(bit_xor, effects);
    case ShiftLeft:
      return HELPER(internal::shift_left, effects);
    case ShiftRight:
      return HELPER(internal::shift_right, effects);
    case ShiftRightUnsigned:
      return HELPER(shift_right_unsigned, effects);
    case Negate:
      return HELPER(negate, effects);
    case BitNot:
      return HELPER(bit_not, effects);
    case Increment:
      return HELPER(increment, effects);
    case Decrement:
      return HELPER(decrement, effects);
    default:
      HUNCH_UNREACHABLE();
  }
}

// Each unary operator is a binary one with this on its right.
int32_t implied_operand(Bytecode op) {
  return op == Bytecode::Negate || op == Bytecode::BitNot ? -1 : 1;
}

}  // namespace

Node* Builder::to_float64(Node* value, uint16_t seen) {
  if (value->representation == Representation::Boolean)
    value = writer_.add(Op::BooleanToInt32, {value});
  if ((seen & oddballs) == 0 || value->type.is(Type::Number)) return writer_.expect_number(value);
  Label done;
  writer_.guard(writer_.has_tag(value, Tag::Cell), DeoptReason::WrongType, false);
  Position is_oddball = writer_.branch(writer_.has_tag(value, Tag::Number));
  writer_.jump(done, writer_.add(Op::UnboxFloat64, {value}));
  writer_.position = is_oddball;
  writer_.mark_cold();
  writer_.jump(done, writer_.call_helper(HELPER(oddball_to_number, computes), {value}));
  Node* number = writer_.bind(done);
  return writer_.is_reachable() ? number : writer_.float64(0);
}

Node* Builder::truncate(Node* value, uint16_t seen) {
  if (value->representation == Representation::Tagged) {
    if (only(seen, TypeSlot::Int32 | TypeSlot::Overflow)) return writer_.expect_int32(value);
    if (only(seen, numbers)) {
      writer_.guard(writer_.has_tag(value, Tag::Number), DeoptReason::WrongType);
      return writer_.add(Op::TruncateNumber, {value});
    }
  }
  return writer_.add(Op::TruncateFloat64, {to_float64(value, seen)});
}

void Builder::build_arithmetic() {
  Bytecode op = instruction_.op();
  uint16_t seen = slot<TypeSlot>().bits;
  if (!may_speculate(seen != 0)) return build_generic_arithmetic(TypeSlot::Object);
  if (!only(seen, numbers | oddballs)) return build_generic_arithmetic(seen);
  Node* left = operand(1);
  Node* right = is_unary(op) ? writer_.int32(implied_operand(op)) : operand(2);
  if (is_bitwise(op)) return build_bitwise(left, right, seen);

  // Feedback is shared by all callers, so an inlined copy may know better.
  bool are_int32 = left->type.is(Type::Int32) && right->type.is(Type::Int32) &&
                   (seen & TypeSlot::Overflow) == 0 && op != Bytecode::Divide;
  bool has_double = left->representation == Representation::Float64 ||
                    right->representation == Representation::Float64;
  bool prefers_int32 =
      are_int32 || (seen == TypeSlot::Int32 && (!has_double || op == Bytecode::Remainder));
  // A guard for an int32 result that fails on doubles leaves no trace in the feedback.
  if (prefers_int32 && failures() < (seen == TypeSlot::Int32 ? 2 : 1) && op != Bytecode::Power) {
    left = writer_.expect_int32(left);
    return build_int32_arithmetic(left, writer_.expect_int32(right));
  }
  // Operands that are known to be int32s let truncation do without doubles.
  if (only(seen, TypeSlot::Int32 | TypeSlot::Overflow) && !has_double) {
    left = writer_.expect_int32(left);
    right = writer_.expect_int32(right);
  }
  left = to_float64(left, seen);
  build_float64_arithmetic(left, to_float64(right, seen));
}

void Builder::build_int32_arithmetic(Node* left, Node* right) {
  switch (instruction_.op()) {
    case Bytecode::Add:
    case Bytecode::Increment:
      return produce(writer_.add(Op::Int32AddChecked, {left, right}));
    case Bytecode::Subtract:
    case Bytecode::Decrement:
      return produce(writer_.add(Op::Int32SubtractChecked, {left, right}));
    case Bytecode::Multiply:
    case Bytecode::Negate:
      return produce(
          writer_.add(Op::Int32MultiplyChecked, {left, right}, NegativeZero::Deoptimize));
    case Bytecode::Divide:
      return produce(writer_.add(Op::Int32DivideChecked, {left, right}));
    default:
      return produce(writer_.add(Op::Int32RemainderChecked, {left, right}));
  }
}

void Builder::build_float64_arithmetic(Node* left, Node* right) {
  switch (instruction_.op()) {
    case Bytecode::Add:
    case Bytecode::Increment:
      return produce(writer_.add(Op::Float64Add, {left, right}));
    case Bytecode::Subtract:
    case Bytecode::Decrement:
      return produce(writer_.add(Op::Float64Subtract, {left, right}));
    case Bytecode::Multiply:
      return produce(writer_.add(Op::Float64Multiply, {left, right}));
    case Bytecode::Negate:
      return produce(writer_.add(Op::Float64Negate, {left}));
    case Bytecode::Divide:
      return produce(writer_.add(Op::Float64Divide, {left, right}));
    case Bytecode::Remainder:
      return produce(writer_.call_helper(HELPER(number_remainder, computes), {left, right}));
    default:
      return produce(raise_to_power(left, right));
  }
}

Node* Builder::raise_to_power(Node* base, Node* exponent) {
  if (exponent == writer_.float64(2)) return writer_.add(Op::Float64Multiply, {base, base});
  return writer_.call_helper(HELPER(number_power, computes), {base, exponent});
}

void Builder::build_bitwise(Node* left, Node* right, uint16_t seen) {
  left = truncate(left, seen);
  right = truncate(right, seen);
  switch (instruction_.op()) {
    case Bytecode::BitAnd:
      return produce(writer_.add(Op::Int32And, {left, right}));
    case Bytecode::BitOr:
      return produce(writer_.add(Op::Int32Or, {left, right}));
    case Bytecode::BitXor:
    case Bytecode::BitNot:
      return produce(writer_.add(Op::Int32Xor, {left, right}));
    case Bytecode::ShiftLeft:
      return produce(writer_.add(Op::Int32ShiftLeft, {left, right}));
    case Bytecode::ShiftRight:
      return produce(writer_.add(Op::Int32ShiftRight, {left, right}));
    default:
      bool is_wide = (seen & TypeSlot::Overflow) != 0 || failures() > 0;
      Node* bits = writer_.add(Op::Uint32ShiftRight, {left, right});
      return produce(writer_.add(is_wide ? Op::Uint32ToFloat64 : Op::Uint32ToInt32Checked, {bits}));
  }
}

void Builder::build_generic_arithmetic(uint16_t seen) {
  Bytecode op = instruction_.op();
  std::vector<Node*> inputs = {tagged_operand(1)};
  if (!is_unary(op)) inputs.push_back(tagged_operand(2));
  if (op == Bytecode::Add && only(seen, TypeSlot::String | TypeSlot::NonAtom)) {
    for (Node* input : inputs)
      writer_.guard(writer_.has_kind(input, CellKind::String), DeoptReason::WrongType);
    return produce_call(HELPER(String::concatenate, may_throw), inputs, Type::String);
  }
  // Only an object can make an operator run script.
  bool saw_object = (seen & TypeSlot::Object) != 0;
  Type result = op == Bytecode::Add ? Type::Number | Type::BigInt | Type::String
                                    : Type::Number | Type::BigInt;
  for (Node* input : inputs) {
    if (!saw_object)
      writer_.guard(writer_.has_kind(input, object_kinds), DeoptReason::WrongType, false);
    if (op == Bytecode::Add && input->type.is(Type::String)) result = Type::String;
  }
  produce_call(generic_operator(op, saw_object ? may_run_script : may_throw), inputs, result);
}

void Builder::build_conversion() {
  Bytecode op = instruction_.op();
  Node* value = operand(1);
  uint16_t seen = slot<TypeSlot>().bits;
  bool speculates = may_speculate(seen != 0);
  // Produces the value if it passes the test; otherwise carries on, unless that has never happened.
  auto keep_if = [&](Node* test, bool expected, uint16_t passing) {
    Label other;
    require(test, DeoptReason::WrongType, speculates && only(seen, passing) ? nullptr : &other,
            expected);
    produce(value);
    writer_.bind(other);
  };

  if (op == Bytecode::ToThis) {
    keep_if(writer_.has_kind(value, object_kinds), true, TypeSlot::Object);
    Position is_primitive = writer_.branch(writer_.has_tag(value, Tag::Nullish));
    produce(writer_.constant(code_->realm->global()));
    writer_.position = is_primitive;
    if (speculates && only(seen, TypeSlot::Object | TypeSlot::Undefined | TypeSlot::Null)) {
      return writer_.deoptimize(DeoptReason::WrongType);
    }
    return produce_call(HELPER(generic::to_this, may_throw), {writer_.tagged(value)}, Type::Object);
  }
  if (op == Bytecode::ToPropertyKey) {
    keep_if(writer_.has_kind(value, object_kinds), false, static_cast<uint16_t>(~TypeSlot::Object));
    return produce_call(HELPER(generic::to_property_key, may_run_script), {writer_.tagged(value)});
  }
  if (op == Bytecode::ToString) {
    keep_if(writer_.has_kind(value, CellKind::String), true, TypeSlot::String | TypeSlot::NonAtom);
    bool is_primitive = speculates && (seen & TypeSlot::Object) == 0;
    if (is_primitive)
      writer_.guard(writer_.has_kind(value, object_kinds), DeoptReason::WrongType, false);
    return produce_call(HELPER(to_string_slowly, is_primitive ? may_throw : may_run_script),
                        {writer_.tagged(value)}, Type::String);
  }

  if (speculates && only(seen, numbers | oddballs)) {
    if (value->type.is(Type::Number)) return produce(value);
    if (seen == TypeSlot::Int32) return produce(writer_.expect_int32(value));
    if (value->representation == Representation::Boolean)
      return produce(writer_.add(Op::BooleanToInt32, {value}));
  }
  keep_if(writer_.has_tag(value, Tag::Number), true, numbers);
  if (op == Bytecode::ToNumber) {
    return produce_call(HELPER(generic::to_number, may_run_script), {writer_.tagged(value)},
                        Type::Number);
  }
  produce_call(HELPER(to_numeric, may_run_script), {writer_.tagged(value)},
               Type::Number | Type::BigInt);
}

}  // namespace hunch::internal::jit
