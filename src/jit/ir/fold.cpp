#include "jit/ir/fold.h"

#include <algorithm>

namespace hunch::internal::jit {

namespace {

// Values of these types are equal exactly if their bits are.
constexpr Type compared_by_identity = Type::Nullish | Type::Boolean | Type::Symbol | Type::Object;
constexpr Type singletons[] = {Type::Undefined, Type::Null, Type::Hole};

// The types whose values may pass a test of one value, and those whose values all do.
struct Passing {
  Type some = Type::Any;
  Type all = Type::None;
};

Passing passing_types(const Node* test) {
  switch (test->op) {
    case Op::HasTag:
      return {type_with_tag(test->payload<Tag>()), type_with_tag(test->payload<Tag>())};
    case Op::HasKind: {
      KindRange kinds = {test->payload<KindTest>().first, test->payload<KindTest>().last};
      return {Type::around(kinds), Type::within(kinds)};
    }
    case Op::HasShape:
      return {Type::around(test->payload<ShapeTest>().kind)};
    case Op::Truthy:
      return {Type(Type::Any).without(Type::Nullish), Type::Object | Type::Symbol};
    case Op::Same: {
      Type other = test->inputs[1]->type();
      return {other, std::ranges::count(singletons, other) != 0 ? other : Type::None};
    }
    default:
      return {};
  }
}

// The unboxed form of a tagged node, if it has one at no cost.
Node* unboxed(Graph& graph, Node* node, Representation representation) {
  if (node->op == boxing_op(representation)) return node->inputs[0];
  if (!node->is_constant()) return nullptr;
  Value value = node->value();
  if (representation == Representation::Int32 && value.is_int32())
    return graph.int32(value.as_int32());
  if (representation == Representation::Float64 && value.is_number())
    return graph.float64(value.as_number());
  if (representation == Representation::Boolean && value.is_boolean())
    return graph.boolean(value.is_true());
  return nullptr;
}

Node* fold_box(Graph& graph, Node* input) {
  // What an int32 was unboxed from has a wider type, and a phi of that could become a double. A
  // field of int32s relies on this box.
  if (input->op == unboxing_op(input->representation) && input->op != Op::UnboxInt32)
    return input->inputs[0];
  if (!input->is_constant()) return nullptr;
  return graph.immediate(input->representation == Representation::Int32
                             ? Value::int32(input->int32())
                         : input->representation == Representation::Float64
                             ? Value::number(input->float64())
                             : Value::boolean(input->payload_bits != 0));
}

Node* fold_comparison_to(Graph& graph, Node* node, Node* left, Node* right) {
  node->set_payload(Comparison::Equal);
  return refold_as(graph, node, Op::Int32Compare, {left, right});
}

Node* fold_same(Graph& graph, Node* node) {
  Node* left = node->inputs[0];
  Node* right = node->inputs[1];
  if (left == right) return graph.boolean(true);
  if (left->is_constant() && right->is_constant()) return graph.boolean(false);
  if (left->op == Op::BoxBoolean && right->is_constant() && right->value().is_boolean()) {
    if (right->value().is_true()) return left->inputs[0];
    return refold_as(graph, node, Op::Not, {left->inputs[0]});
  }
  Node* left_number = unboxed(graph, left, Representation::Int32);
  Node* right_number = unboxed(graph, right, Representation::Int32);
  return left_number && right_number ? fold_comparison_to(graph, node, left_number, right_number)
                                     : nullptr;
}

Node* fold_test_of_values(Graph& graph, Node* node) {
  Node* first = node->inputs[0];
  Type second_type = node->inputs.back()->type();
  if (node->op == Op::Same) return fold_same(graph, node);
  if (node->op == Op::StrictEqual &&
      (first->type().is(compared_by_identity) || second_type.is(compared_by_identity) ||
       (first->type() | second_type).is(Type::Int32))) {
    return refold_as(graph, node, Op::Same, {first, node->inputs[1]});
  }
  if (node->op == Op::Truthy && first->type().is(Type::Boolean)) {
    return refold_as(graph, node, Op::UnboxBoolean, {first});
  }
  if (node->op == Op::Truthy && first->op == Op::BoxInt32) {
    return refold_as(graph, node, Op::Int32AnyBits, {first->inputs[0], first->inputs[0]});
  }
  return nullptr;
}

// A constant index becomes part of the offset, where later passes can compare it.
void fold_index(Node* node, uint32_t position) {
  if (node->inputs.size() <= position || !node->inputs[position]->is_constant()) return;
  auto access = node->payload<MemoryAccess>();
  int64_t offset = access.offset + int64_t{node->inputs[position]->int32()} * access.index_scale();
  if (offset < 0 || offset > INT32_MAX) return;
  access.offset = static_cast<int32_t>(offset);
  node->set_payload(access);
  node->inputs.pop_back();
}

void put_constant_last(Node* node) {
  if (node->has_trait(Commutative) && node->inputs[0]->is_constant())
    std::swap(node->inputs[0], node->inputs[1]);
}

// This relies on no check: whichever goes, a number is still a number, and a test for an int32 only
// chooses between ways to compute the same.
Node* fold_by_type(Graph& graph, Node* node) {
  if (!node->has_trait(Test) || node->inputs[0]->representation != Representation::Tagged)
    return nullptr;
  put_constant_last(node);
  std::optional<bool> outcome =
      decide_by_type(node, node->inputs[0]->type(), node->inputs.back()->type());
  return outcome ? graph.boolean(*outcome) : nullptr;
}

Node* simplify(Graph& graph, Node* node) {
  put_constant_last(node);
  Node* input = node->inputs[0];
  switch (node->op) {
    case Op::BoxInt32:
    case Op::BoxBoolean:
      return fold_box(graph, input);
    case Op::BoxFloat64:
      if (input->op != Op::Int32ToFloat64) return fold_box(graph, input);
      return refold_as(graph, node, Op::BoxInt32, {input->inputs[0]});
    case Op::UnboxFloat64:
      if (input->op == Op::BoxInt32)
        return refold_as(graph, node, Op::Int32ToFloat64, {input->inputs[0]});
      [[fallthrough]];
    case Op::UnboxInt32:
    case Op::UnboxBoolean:
      return unboxed(graph, input, node->representation);
    case Op::TruncateNumber:
      if (input->type().is(Type::Int32)) return refold_as(graph, node, Op::UnboxInt32, {input});
      if (Node* number = unboxed(graph, input, Representation::Float64)) {
        return refold_as(graph, node, Op::TruncateFloat64, {number});
      }
      return nullptr;
    case Op::Compress:
      if (input->is_constant()) return graph.int32(input->int32());
      return input->op == Op::Decompress ? input->inputs[0] : nullptr;

    case Op::Select:
      if (node->inputs[1] == node->inputs[2]) return node->inputs[1];
      return input->is_constant() ? node->inputs[input->payload_bits != 0 ? 1 : 2] : nullptr;
    case Op::Not:
      if (input->is_constant()) return graph.boolean(input->payload_bits == 0);
      return input->op == Op::Not ? input->inputs[0] : nullptr;
    case Op::Guard:
      if (input->op == Op::Not) {
        auto guard = node->payload<GuardInfo>();
        node->set_payload(GuardInfo{guard.reason, !guard.expected});
        node->inputs[0] = input->inputs[0];
      }
      return nullptr;
    case Op::HasTag:
    case Op::HasKind:
    case Op::HasShape:
    case Op::Truthy:
    case Op::Same:
    case Op::StrictEqual:
      return fold_test_of_values(graph, node);

    case Op::CountDown:
      return nullptr;
    case Op::Load:
    case Op::Store:
      fold_index(node, node->op == Op::Load ? 1 : 2);
      return nullptr;
    default:
      return fold_arithmetic(graph, node);
  }
}

// Whether the result is an input, whole or in its low bits, whatever that input may be.
bool only_hands_on(const Node* node, const Node* result) {
  return node->has_trait(Converts) || node->op == Op::Select ||
         (node->representation == Representation::Int32 && result == node->inputs[0]);
}

}  // namespace

std::optional<bool> decide_by_type(const Node* test, Type first, Type second) {
  if (test->op == Op::StrictEqual) {
    if (first.may_be(Type::Number)) first = first | Type::Number;
    return first.may_be(second) ? std::nullopt : std::optional(false);
  }
  if (test->op == Op::Same && !first.may_be(second)) return false;
  Passing passing = passing_types(test);
  if (!first.may_be(passing.some)) return false;
  return first.is(passing.all) ? std::optional(true) : std::nullopt;
}

Type narrow_by_test(const Node* test, bool outcome, Type type) {
  Passing passing = passing_types(test);
  return outcome ? type & passing.some : type.without(passing.all);
}

uint32_t successor_for(const SwitchCases& table, int32_t value) {
  for (const SwitchCases::Case& range : table.cases) {
    if (range.low <= value && value <= range.high) return range.successor;
  }
  return 0;
}

Node* refold_as(Graph& graph, Node* node, Op op, std::initializer_list<Node*> inputs) {
  graph.change_op(node, op, inputs);
  if (Node* outcome = fold_by_type(graph, node)) return outcome;
  return simplify(graph, node);
}

bool may_rest_on_check(const Node* value) {
  return !value->is_constant() && value->type().may_be(Type::Number | Type::Hole);
}

void rely_on(Graph& graph, Block* block, Node* value) {
  if (!may_rest_on_check(value)) return;
  graph.place(block, graph.make_node(Op::Rely, {value}, value->origin));
}

// Relying on the inputs is the rule, so that a new fold is safe without a thought for it.
Node* fold(Graph& graph, Block* block, Node* node) {
  if (node->inputs.empty() || node->has_trait(State)) return nullptr;
  if (Node* outcome = fold_by_type(graph, node)) return outcome;
  Node* result = simplify(graph, node);
  if (result != nullptr && !only_hands_on(node, result)) {
    for (Node* input : node->inputs) rely_on(graph, block, input);
  }
  return result;
}

}  // namespace hunch::internal::jit
