// The functions of `Math` and the tests of numbers, on unboxed numbers.
#include "builtins/math.h"

#include <algorithm>

#include "jit/frontend/arithmetic.h"
#include "jit/frontend/conversions.h"
#include "jit/frontend/intrinsics/expansions.h"

namespace hunch::internal::jit {

namespace {

// Arguments that are known to be int32s need no guess.
bool takes_int32s(const IntrinsicCall& call) {
  return std::ranges::all_of(call.site.arguments, [&](Node* argument) {
    return call.guess == Guess::Int32Values ? argument->type().may_be(Type::Int32)
                                            : argument->type().is(Type::Int32);
  });
}

Node* low_bits(const IntrinsicCall& call, size_t index) {
  return truncate(call.writer, call.argument(index), TypeSlot::Double, call.guess);
}

// The interpreter would give an int32 here, so that is what the feedback of later instructions
// expects.
Node* as_whole_number_if_exact(Writer& writer, Node* number) {
  if (number->op == Op::Float64Multiply) return number;
  Label done;
  Node* whole = writer.add(Op::TruncateFloat64, {number});
  // A zero may be -0.
  writer.jump_if(writer.compare(Comparison::Equal, whole, writer.int32(0)), done, number);
  Node* is_exact =
      writer.compare(Comparison::Equal, writer.add(Op::Int32ToFloat64, {whole}), number);
  writer.jump_if(is_exact, done, whole);
  writer.jump(done, number);
  return writer.bind(done);
}

}  // namespace

void expand_abs(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  if (call.guess != Guess::Int32Values || !takes_int32s(call)) {
    return call.produce(writer.add(Op::Float64Absolute, {call.number(0)}));
  }
  Node* value = call.int32(0);
  Node* zero = writer.int32(0);
  Node* opposite = writer.add(Op::Int32Subtract, {zero, value});
  Node* size = writer.select(writer.compare(Comparison::Less, value, zero), opposite, value);
  call.produce(writer.add_checked(Op::Uint32ToInt32Checked, call.guess, {size}));
}

void expand_sqrt(const IntrinsicCall& call) {
  call.produce(call.writer.add(Op::Float64SquareRoot, {call.number(0)}));
}

void expand_fround(const IntrinsicCall& call) {
  call.produce(call.writer.add(Op::Float64Round, {call.number(0)}, Rounding::ToFloat32));
}

void expand_rounding(const IntrinsicCall& call, Rounding rounding) {
  Writer& writer = call.writer;
  Node* whole = writer.add(Op::Float64Round, {call.number(0)}, rounding);
  call.produce(call.guess == Guess::Int32Values ? writer.expect_int32(whole, call.guess)
                                                : as_whole_number_if_exact(writer, whole));
}

void expand_clz32(const IntrinsicCall& call) {
  call.produce(call.writer.add(Op::Int32CountLeadingZeros, {low_bits(call, 0)}));
}

void expand_imul(const IntrinsicCall& call) {
  call.produce(call.writer.add(Op::Int32Multiply, {low_bits(call, 0), low_bits(call, 1)}));
}

void expand_pow(const IntrinsicCall& call) {
  Node* base = call.number(0);
  call.produce(
      as_whole_number_if_exact(call.writer, raise_to_power(call.writer, base, call.number(1))));
}

void expand_random(const IntrinsicCall& call) {
  Effects effects = {Required};
  call.produce(call.writer.call_helper(HELPER(builtins::next_random, effects),
                                       {call.writer.constant(call.builder.code->realm)}));
}

void expand_extreme(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  if (call.count() == 0) return;
  bool is_minimum = call.id() == BuiltinId::MathMin;
  bool are_int32 = takes_int32s(call);
  Node* result = are_int32 ? call.int32(0) : call.number(0);
  for (size_t i = 1; i < call.count(); i++) {
    if (!are_int32) {
      result = writer.add(is_minimum ? Op::Float64Minimum : Op::Float64Maximum,
                          {result, call.number(i)});
      continue;
    }
    Node* other = call.int32(i);
    Node* is_less = writer.compare(Comparison::Less, result, other);
    result =
        is_minimum ? writer.select(is_less, result, other) : writer.select(is_less, other, result);
  }
  call.produce(result);
}

void expand_library_function(const IntrinsicCall& call) {
  constexpr const char* name = "Math function";
  if (auto* unary = builtins::find_unary_math_function(call.id())) {
    call.produce(call.writer.call_helper(describe_helper(name, unary, computes), {call.number(0)}));
  } else if (call.count() == 2) {
    auto* binary = builtins::find_binary_math_function(call.id());
    call.produce(call.writer.call_helper(describe_helper(name, binary, computes),
                                         {call.number(0), call.number(1)}));
  }
}

void expand_is_nan(const IntrinsicCall& call) {
  Node* number = call.number(0);
  call.produce(call.writer.negate(call.writer.compare(Comparison::Equal, number, number)));
}

void expand_is_finite(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Node* size = writer.add(Op::Float64Absolute, {call.number(0)});
  call.produce(writer.compare(Comparison::Less, size, writer.float64(__builtin_inf())));
}

void expand_is_integer(const IntrinsicCall& call) {
  call.int32(0);
  call.produce(call.writer.boolean(true));
}

}  // namespace hunch::internal::jit
