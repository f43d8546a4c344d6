#include "jit/frontend/arithmetic.h"

#include "jit/frontend/bigints.h"
#include "jit/frontend/conversions.h"
#include "runtime/values/operators.h"

namespace hunch::internal::jit {

namespace {

// What an operator becomes.
struct Operator {
  Helper generic;
  std::optional<Op> on_int32s;
  std::optional<Op> on_doubles;
  // A unary operator is a binary one with this on its right.
  std::optional<int32_t> implied_operand;

  bool is_bitwise() const { return on_int32s && (info_of(*on_int32s).traits & MayDeoptimize) == 0; }
};

Operator describe_operator(Bytecode op, Effects effects) {
  switch (op) {
    using enum Bytecode;
    case Add:
      return {HELPER(add, effects), Op::Int32AddChecked, Op::Float64Add};
    case Subtract:
      return {HELPER(subtract, effects), Op::Int32SubtractChecked, Op::Float64Subtract};
    case Multiply:
      return {HELPER(multiply, effects), Op::Int32MultiplyChecked, Op::Float64Multiply};
    case Divide:
      return {HELPER(divide, effects), Op::Int32DivideChecked, Op::Float64Divide};
    case Remainder:
      return {HELPER(internal::remainder, effects), Op::Int32RemainderChecked};
    case Power:
      return {HELPER(power, effects)};
    case BitAnd:
      return {HELPER(bit_and, effects), Op::Int32And};
    case BitOr:
      return {HELPER(bit_or, effects), Op::Int32Or};
    case BitXor:
      return {HELPER(bit_xor, effects), Op::Int32Xor};
    case ShiftLeft:
      return {HELPER(internal::shift_left, effects), Op::Int32ShiftLeft};
    case ShiftRight:
      return {HELPER(internal::shift_right, effects), Op::Int32ShiftRight};
    case ShiftRightUnsigned:
      return {HELPER(shift_right_unsigned, effects), Op::Uint32ShiftRight};
    case Negate:
      return {HELPER(negate, effects), Op::Int32MultiplyChecked, Op::Float64Negate, -1};
    case BitNot:
      return {HELPER(bit_not, effects), Op::Int32Xor, std::nullopt, -1};
    case Increment:
      return {HELPER(increment, effects), Op::Int32AddChecked, Op::Float64Add, 1};
    case Decrement:
      return {HELPER(decrement, effects), Op::Int32SubtractChecked, Op::Float64Subtract, 1};
    default:
      HUNCH_UNREACHABLE();
  }
}

void build_generic(Builder& builder, uint16_t seen) {
  Writer& writer = builder.writer;
  Bytecode op = builder.instruction().op();
  // Only an object can make an operator run script.
  bool saw_object = (seen & TypeSlot::Object) != 0;
  Operator what = describe_operator(op, saw_object ? may_run_script : may_throw);
  std::vector<Node*> inputs = {builder.tagged_operand(1)};
  if (!what.implied_operand) inputs.push_back(builder.tagged_operand(2));
  if (op == Bytecode::Add && only(seen, TypeSlot::strings)) {
    for (Node* input : inputs) writer.require_kind(input, CellKind::String, Guess::Feedback);
    return builder.produce_call(HELPER(String::concatenate, may_throw), inputs, Type::String);
  }
  Type result = op == Bytecode::Add ? Type::Number | Type::BigInt | Type::String
                                    : Type::Number | Type::BigInt;
  for (Node* input : inputs) {
    if (!saw_object)
      writer.forbid(writer.has_kind(input, object_kinds), DeoptReason::WrongType, Guess::Feedback);
    if (op == Bytecode::Add && input->type().is(Type::String)) result = Type::String;
  }
  builder.produce_call(what.generic, inputs, result);
}

Node* compute_bits(Builder& builder, Op op, Node* left, Node* right, uint16_t seen) {
  Writer& writer = builder.writer;
  left = truncate(writer, left, seen, Guess::Feedback);
  right = truncate(writer, right, seen, Guess::Feedback);
  Node* bits = writer.add(op, {left, right});
  if (op != Op::Uint32ShiftRight) return bits;
  if ((seen & TypeSlot::Overflow) != 0 || !builder.may_guess(Guess::SmallUnsigned)) {
    return writer.add(Op::Uint32ToFloat64, {bits});
  }
  return writer.add_checked(Op::Uint32ToInt32Checked, Guess::SmallUnsigned, {bits});
}

// The guess, if there is one, under which the result is an int32. It is not `Feedback`: a check
// that fails on doubles leaves no trace there.
std::optional<Guess> guess_at_int32(Bytecode op, const Node* left, const Node* right,
                                    uint16_t seen) {
  bool has_double = left->representation == Representation::Float64 ||
                    right->representation == Representation::Float64;
  if (seen == TypeSlot::Int32 && (!has_double || op == Bytecode::Remainder))
    return Guess::Int32Arithmetic;
  // Feedback is shared by all callers, so an inlined copy may know better.
  bool are_int32 = left->type().is(Type::Int32) && right->type().is(Type::Int32);
  if (are_int32 && (seen & TypeSlot::Overflow) == 0 && op != Bytecode::Divide)
    return Guess::Int32InThisCaller;
  return std::nullopt;
}

Node* compute_int32(Writer& writer, Op op, Node* left, Node* right, Guess guess) {
  left = writer.expect_int32(left, guess);
  right = writer.expect_int32(right, guess);
  if (op != Op::Int32MultiplyChecked) return writer.add_checked(op, guess, {left, right});
  return writer.add_checked(op, guess, {left, right}, NegativeZero::Deoptimize);
}

// For positive whole numbers below 2^53, no quotient is so near to the next whole number that it
// is rounded up to it. So every step is exact.
Node* remainder_of_doubles(Writer& writer, Node* dividend, Node* divisor) {
  Label is_other;
  Label done;
  auto whole_part = [&](Node* number) {
    return writer.add(Op::Float64Round, {number}, Rounding::TowardZero);
  };
  for (Node* number : {dividend, divisor}) {
    writer.jump_unless(writer.compare(Comparison::Less, writer.float64(0), number), is_other);
    writer.jump_unless(writer.compare(Comparison::Less, number, writer.float64(0x1p53)), is_other);
    writer.jump_unless(writer.compare(Comparison::LessEqual, number, whole_part(number)), is_other);
  }
  Node* quotient = whole_part(writer.add(Op::Float64Divide, {dividend, divisor}));
  writer.jump(done, writer.add(Op::Float64Subtract,
                               {dividend, writer.add(Op::Float64Multiply, {quotient, divisor})}));
  writer.bind(is_other);
  writer.mark_cold();
  writer.jump(done, writer.call_helper(HELPER(number_remainder, computes), {dividend, divisor}));
  return writer.bind(done);
}

Node* compute_float64(Builder& builder, std::optional<Op> op, Node* left, Node* right,
                      uint16_t seen) {
  Writer& writer = builder.writer;
  // Operands that are known to be int32s let truncation do without doubles.
  if (only(seen, TypeSlot::Int32 | TypeSlot::Overflow) &&
      left->representation != Representation::Float64 &&
      right->representation != Representation::Float64) {
    left = writer.expect_int32(left, Guess::Feedback);
    right = writer.expect_int32(right, Guess::Feedback);
  }
  left = to_float64(writer, left, seen, Guess::Feedback);
  right = to_float64(writer, right, seen, Guess::Feedback);
  if (op == Op::Float64Negate) return writer.add(*op, {left});
  if (op) return writer.add(*op, {left, right});
  if (builder.instruction().op() == Bytecode::Power) return raise_to_power(writer, left, right);
  return remainder_of_doubles(writer, left, right);
}

}  // namespace

void build_arithmetic(Builder& builder) {
  Bytecode op = builder.instruction().op();
  uint16_t seen = builder.slot<TypeSlot>().bits;
  if (!builder.try_speculating(seen != 0)) return build_generic(builder, TypeSlot::Object);
  if (only(seen, TypeSlot::bigints) && builder.has(Feature::ShortBigInts))
    build_bigint_arithmetic(builder, seen);
  if (!only(seen, TypeSlot::numbers | TypeSlot::oddballs)) return build_generic(builder, seen);

  Operator what = describe_operator(op, may_throw);
  Node* left = builder.operand(1);
  Node* right =
      what.implied_operand ? builder.writer.int32(*what.implied_operand) : builder.operand(2);
  if (what.is_bitwise())
    return builder.produce(compute_bits(builder, *what.on_int32s, left, right, seen));
  std::optional<Guess> guess = guess_at_int32(op, left, right, seen);
  if (what.on_int32s && guess && builder.may_guess(*guess)) {
    return builder.produce(compute_int32(builder.writer, *what.on_int32s, left, right, *guess));
  }
  builder.produce(compute_float64(builder, what.on_doubles, left, right, seen));
}

Node* raise_to_power(Writer& writer, Node* base, Node* exponent) {
  if (exponent == writer.float64(2)) return writer.add(Op::Float64Multiply, {base, base});
  return writer.call_helper(HELPER(number_power, computes), {base, exponent});
}

}  // namespace hunch::internal::jit
