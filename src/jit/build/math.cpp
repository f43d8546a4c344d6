// The functions of `Math`, on unboxed numbers. The first guess is that arguments and whole results
// are int32s, and the second that they are doubles.
#include "builtins/math.h"

#include "jit/build/builder.h"
#include "runtime/realm.h"

namespace hunch::internal::jit {

namespace {

std::optional<Rounding> rounding_named(std::string_view name) {
  if (name == "floor") return Rounding::Down;
  if (name == "ceil") return Rounding::Up;
  if (name == "trunc") return Rounding::TowardZero;
  if (name == "round") return Rounding::HalfUp;
  return std::nullopt;
}

}  // namespace

bool Builder::try_math(const CallOperands& site, std::string_view name) {
  if (failures() > 1) return false;
  const std::vector<Node*>& arguments = site.arguments;
  bool prefers_int32 = std::ranges::all_of(arguments, [&](Node* argument) {
    return failures() == 0 ? argument->type.may_be(Type::Int32)
                           : argument->type.is(Type::Int32) && name != "abs";
  });
  auto number = [&](size_t index) { return writer_.expect_number(arguments[index]); };

  if (name == "random") {
    Effects effects = {Required};
    produce(writer_.call_helper(HELPER(builtins::next_random, effects),
                                {writer_.constant(code_->realm)}));
  } else if ((name == "min" || name == "max") && !arguments.empty()) {
    Node* result = prefers_int32 ? writer_.expect_int32(arguments[0]) : number(0);
    for (size_t i = 1; i < arguments.size(); i++) {
      if (!prefers_int32) {
        result = writer_.add(name == "min" ? Op::Float64Minimum : Op::Float64Maximum,
                             {result, number(i)});
        continue;
      }
      Node* other = writer_.expect_int32(arguments[i]);
      Node* is_less = writer_.compare(Comparison::Less, result, other);
      result = name == "min" ? writer_.select(is_less, result, other)
                             : writer_.select(is_less, other, result);
    }
    produce(result);
  } else if (arguments.size() == 2) {
    if (name == "imul") {
      Node* left = truncate(arguments[0], TypeSlot::Double);
      produce(writer_.add(Op::Int32Multiply, {left, truncate(arguments[1], TypeSlot::Double)}));
    } else if (name == "pow") {
      Node* base = number(0);
      produce(as_whole_number_if_exact(raise_to_power(base, number(1))));
    } else if (auto* function = builtins::find_binary_math_function(name)) {
      Node* left = number(0);
      produce(writer_.call_helper(describe_helper("Math function", function, computes),
                                  {left, number(1)}));
    } else {
      return false;
    }
  } else if (arguments.size() != 1) {
    return false;
  } else if (std::optional<Rounding> rounding = rounding_named(name)) {
    Node* whole = writer_.add(Op::Float64Round, {number(0)}, *rounding);
    produce(failures() == 0 ? writer_.expect_int32(whole) : as_whole_number_if_exact(whole));
  } else if (name == "abs" && prefers_int32) {
    Node* value = writer_.expect_int32(arguments[0]);
    Node* zero = writer_.int32(0);
    Node* opposite = writer_.add(Op::Int32Subtract, {zero, value});
    Node* size = writer_.select(writer_.compare(Comparison::Less, value, zero), opposite, value);
    produce(writer_.add(Op::Uint32ToInt32Checked, {size}));
  } else if (name == "abs" || name == "sqrt") {
    produce(writer_.add(name == "abs" ? Op::Float64Absolute : Op::Float64SquareRoot, {number(0)}));
  } else if (name == "fround") {
    produce(writer_.add(Op::Float64Round, {number(0)}, Rounding::ToFloat32));
  } else if (name == "clz32") {
    produce(writer_.add(Op::Int32CountLeadingZeros, {truncate(arguments[0], TypeSlot::Double)}));
  } else if (auto* function = builtins::find_unary_math_function(name)) {
    produce(writer_.call_helper(describe_helper("Math function", function, computes), {number(0)}));
  } else {
    return false;
  }
  return true;
}

// The interpreter would give an int32 here, so that is what the feedback of later instructions
// expects.
Node* Builder::as_whole_number_if_exact(Node* number) {
  if (number->op == Op::Float64Multiply) return number;
  Label done;
  Node* whole = writer_.add(Op::TruncateFloat64, {number});
  writer_.jump_if(writer_.compare(Comparison::Equal, whole, writer_.int32(0)), done,
                  number);  // it may be -0
  Node* is_exact = writer_.compare(Comparison::Equal, writer_.expect_number(whole), number);
  writer_.jump_if(is_exact, done, whole);
  writer_.jump(done, number);
  return writer_.bind(done);
}

}  // namespace hunch::internal::jit
