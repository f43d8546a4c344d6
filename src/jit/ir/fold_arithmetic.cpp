// Constant folding and algebra on unboxed numbers.
#include <cmath>

#include "jit/ir/fold.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::jit {

namespace {

std::optional<int32_t> exact_int32(double number) {
  Value value = Value::number(number);
  return value.is_int32() ? std::optional(value.as_int32()) : std::nullopt;
}

std::optional<int32_t> evaluate(Op op, int32_t left, int32_t right) {
  auto a = static_cast<uint32_t>(left);
  auto b = static_cast<uint32_t>(right);
  switch (op) {
    case Op::Int32Add:
      return a + b;
    case Op::Int32Subtract:
      return a - b;
    case Op::Int32Multiply:
      return a * b;
    case Op::Int32And:
      return a & b;
    case Op::Int32Or:
      return a | b;
    case Op::Int32Xor:
      return a ^ b;
    case Op::Int32ShiftLeft:
      return a << (b & 31);
    case Op::Int32ShiftRight:
      return left >> (b & 31);
    case Op::Uint32ShiftRight:
      return a >> (b & 31);
    case Op::Int32AddChecked:
      return exact_int32(static_cast<double>(left) + right);
    case Op::Int32SubtractChecked:
      return exact_int32(static_cast<double>(left) - right);
    case Op::Int32MultiplyChecked:
      return exact_int32(static_cast<double>(left) * right);
    default:
      return std::nullopt;
  }
}

// The right operand that leaves the left one as it is.
std::optional<int32_t> identity_of(Op op) {
  switch (op) {
    case Op::Int32Add:
    case Op::Int32Subtract:
    case Op::Int32AddChecked:
    case Op::Int32SubtractChecked:
    case Op::Int32Or:
    case Op::Int32Xor:
    case Op::Int32ShiftLeft:
    case Op::Int32ShiftRight:
    case Op::Uint32ShiftRight:
      return 0;
    case Op::Int32Multiply:
    case Op::Int32MultiplyChecked:
      return 1;
    case Op::Int32And:
      return -1;
    default:
      return std::nullopt;
  }
}

Node* fold_int32(Graph& graph, Node* node) {
  Node* left = node->inputs[0];
  Node* right = node->inputs[1];
  if (!right->is_constant()) return nullptr;
  if (left->is_constant()) {
    std::optional<int32_t> result = evaluate(node->op, left->int32(), right->int32());
    return result ? graph.int32(*result) : nullptr;
  }
  // After a check, `| 0` is what tells truncation that the check can go.
  if (identity_of(node->op) == right->int32() && !left->has_trait(MayDeoptimize)) return left;
  return nullptr;
}

template <typename Number>
bool holds(Comparison comparison, Number left, Number right) {
  if (comparison == Comparison::Equal) return left == right;
  return is_strict(comparison) ? left < right : left <= right;
}

Node* fold_int32_comparison(Graph& graph, Node* node) {
  auto comparison = node->payload<Comparison>();
  if (comparison == Comparison::Equal && node->inputs[0]->is_constant())
    std::swap(node->inputs[0], node->inputs[1]);
  Node* left = node->inputs[0];
  Node* right = node->inputs[1];
  if (left->is_constant() && right->is_constant()) {
    return graph.boolean(is_unsigned(comparison)
                             ? holds<uint32_t>(comparison, left->int32(), right->int32())
                             : holds(comparison, left->int32(), right->int32()));
  }
  if (left == right) return graph.boolean(holds(comparison, 0, 0));
  if (comparison == Comparison::Equal && left->op == Op::BooleanToInt32 &&
      right == graph.int32(0)) {
    return refold_as(graph, node, Op::Not, {left->inputs[0]});
  }
  return nullptr;
}

Node* fold_float64_comparison(Graph& graph, Node* node) {
  auto comparison = node->payload<Comparison>();
  if (node->inputs[0]->is_constant() && node->inputs[1]->is_constant()) {
    return graph.boolean(holds(comparison, node->inputs[0]->float64(), node->inputs[1]->float64()));
  }
  for (Op conversion : {Op::Int32ToFloat64, Op::Uint32ToFloat64}) {
    Node* left = integer_source_of(graph, node->inputs[0], conversion);
    Node* right = integer_source_of(graph, node->inputs[1], conversion);
    if (left == nullptr || right == nullptr) continue;
    if (conversion == Op::Uint32ToFloat64 && comparison != Comparison::Equal) {
      node->set_payload(comparison == Comparison::Less ? Comparison::Below
                                                       : Comparison::BelowEqual);
    }
    return refold_as(graph, node, Op::Int32Compare, {left, right});
  }
  return nullptr;
}

Node* fold_float64(Graph& graph, Node* node) {
  Node* left = node->inputs[0];
  Node* right = node->inputs[1];
  if (!right->is_constant()) return nullptr;
  double b = right->float64();
  if (left->is_constant()) {
    double a = left->float64();
    return graph.float64(node->op == Op::Float64Add        ? a + b
                         : node->op == Op::Float64Subtract ? a - b
                         : node->op == Op::Float64Multiply ? a * b
                                                           : a / b);
  }
  if (node->op == Op::Float64Multiply && b == 1) return left;
  // Dividing by a power of two is exactly multiplying by its inverse. A quotient of int32s is left
  // for truncation to find.
  int exponent = 0;
  if (node->op == Op::Float64Divide && std::frexp(b, &exponent) == 0.5 &&
      std::abs(exponent) < 1000 && left->op != Op::Int32ToFloat64 &&
      left->op != Op::Uint32ToFloat64) {
    return refold_as(graph, node, Op::Float64Multiply, {left, graph.float64(1 / b)});
  }
  return nullptr;
}

Node* fold_word(Graph& graph, Node* node) {
  if (!node->inputs[0]->is_constant() || !node->inputs.back()->is_constant()) return nullptr;
  uint64_t left = node->inputs[0]->payload_bits;
  uint64_t right = node->inputs.back()->payload_bits;
  switch (node->op) {
    case Op::WordAdd:
      return graph.word(left + right);
    case Op::WordSubtract:
      return graph.word(left - right);
    case Op::WordMultiply:
      return graph.word(left * right);
    case Op::WordAnd:
      return graph.word(left & right);
    case Op::WordOr:
      return graph.word(left | right);
    case Op::WordXor:
      return graph.word(left ^ right);
    case Op::WordShiftLeft:
      return graph.word(left << right);
    case Op::WordShiftRight:
      return graph.word(static_cast<int64_t>(left) >> right);
    case Op::WordShiftRightUnsigned:
      return graph.word(left >> right);
    case Op::WordToInt32:
      return graph.int32(static_cast<int32_t>(left));
    case Op::WordToFloat64:
      return graph.float64(static_cast<double>(static_cast<int64_t>(left)));
    default:
      HUNCH_UNREACHABLE();
  }
}

}  // namespace

Node* integer_source_of(Graph& graph, Node* number, Op conversion) {
  if (number->op == conversion) return number->inputs[0];
  if (!number->is_constant()) return nullptr;
  int32_t bits = double_to_int32(number->float64());
  double back =
      conversion == Op::Int32ToFloat64 ? static_cast<double>(bits) : static_cast<uint32_t>(bits);
  return back == number->float64() ? graph.int32(bits) : nullptr;
}

Node* fold_arithmetic(Graph& graph, Node* node) {
  Node* input = node->inputs[0];
  bool is_constant = input->is_constant();
  switch (node->op) {
    case Op::BooleanToInt32:
      return is_constant ? graph.int32(input->int32()) : nullptr;
    case Op::Int32ToFloat64:
      return is_constant ? graph.float64(input->int32()) : nullptr;
    case Op::Uint32ToFloat64:
      return is_constant ? graph.float64(static_cast<uint32_t>(input->int32())) : nullptr;
    case Op::Int32ToWord:
      return is_constant ? graph.word(int64_t{input->int32()}) : nullptr;
    case Op::TruncateFloat64:
      if (is_constant) return graph.int32(double_to_int32(input->float64()));
      return input->op == Op::Int32ToFloat64 || input->op == Op::Uint32ToFloat64 ? input->inputs[0]
                                                                                 : nullptr;
    case Op::Float64ToInt32Checked:
      if (is_constant && exact_int32(input->float64()))
        return graph.int32(*exact_int32(input->float64()));
      return input->op == Op::Int32ToFloat64 ? input->inputs[0] : nullptr;
    case Op::Uint32ToInt32Checked:
      return is_constant && input->int32() >= 0 ? input : nullptr;
    case Op::Float64Round:
      if (input->op != Op::Int32ToFloat64 || node->payload<Rounding>() == Rounding::ToFloat32)
        return nullptr;
      return input;
    case Op::Float64Negate:
      return is_constant ? graph.float64(-input->float64()) : nullptr;
    case Op::Float64Add:
    case Op::Float64Subtract:
    case Op::Float64Multiply:
    case Op::Float64Divide:
      return fold_float64(graph, node);
    case Op::Int32Compare:
      return fold_int32_comparison(graph, node);
    case Op::Float64Compare:
      return fold_float64_comparison(graph, node);
    case Op::Int32AnyBits:
      return is_constant && node->inputs[1]->is_constant()
                 ? graph.boolean((input->int32() & node->inputs[1]->int32()) != 0)
                 : nullptr;
    default:
      if (node->info().inputs.starts_with('W')) return fold_word(graph, node);
      return node->info().inputs == "II" ? fold_int32(graph, node) : nullptr;
  }
}

}  // namespace hunch::internal::jit
