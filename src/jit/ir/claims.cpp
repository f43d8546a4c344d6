#include "jit/ir/claims.h"

namespace hunch::internal::jit {

namespace {

void add_claim(Graph& graph, Block* block, std::span<Node* const> inputs, Claim claim) {
  if (!graph.stress_types) return;
  Origin origin = block->nodes.empty() ? inputs[0]->origin : block->nodes.back()->origin;
  Node* node = graph.make_node(Op::Claim, inputs, origin);
  node->set_payload(graph.arena.make<Claim>(claim));
  graph.place(block, node);
}

template <typename T>
Claim claim_that(Op test, T payload, bool outcome) {
  return {test, payload_bits_of(payload), outcome};
}

}  // namespace

void claim_outcome(Graph& graph, Block* block, const Node* test, bool outcome) {
  add_claim(graph, block, test->inputs.span(), {test->op, test->payload_bits, outcome});
}

void claim_loaded(Graph& graph, Block* block, const Node* load, Node* value) {
  bool has_comparison = value->representation == Representation::Tagged ||
                        value->representation == Representation::Int32;
  if (!graph.stress_types || !has_comparison) return;
  std::vector<Node*> inputs(load->inputs.begin(), load->inputs.end());
  inputs.push_back(value);
  add_claim(graph, block, inputs, {Op::Load, load->payload_bits, true});
}

// One test covers a common type. For any other, each type that is ruled out fails a test.
void claim_type(Graph& graph, Block* block, Node* value, Type type) {
  if (!graph.stress_types || value->is_constant()) return;
  auto claim = [&](Op test, auto payload, bool outcome) {
    add_claim(graph, block, {&value, 1}, claim_that(test, payload, outcome));
  };
  for (Tag tag : {Tag::Int32, Tag::Number, Tag::Boolean, Tag::Cell}) {
    if (type == type_with_tag(tag)) return claim(Op::HasTag, tag, true);
  }
  for (auto [cells, kinds] : cell_types) {
    if (type == cells) return claim(Op::HasKind, KindTest{kinds.first, kinds.last}, true);
  }
  for (Tag tag : {Tag::Int32, Tag::Number, Tag::Boolean}) {
    if (!type.may_be(type_with_tag(tag))) claim(Op::HasTag, tag, false);
  }
  for (Value only : {Value::undefined(), Value::null(), Value::hole()}) {
    std::array inputs = {value, graph.immediate(only)};
    if (!type.may_be(Type::of(only))) add_claim(graph, block, inputs, {Op::Same, 0, false});
  }
  for (auto [cells, kinds] : cell_types) {
    if (!type.may_be(cells)) claim(Op::HasKind, KindTest{kinds.first, kinds.last}, false);
  }
}

void claim_shape(Graph& graph, Block* block, Node* object, uint32_t shape) {
  add_claim(graph, block, {&object, 1}, claim_that(Op::HasShape, ShapeTest{shape}, true));
}

void claim_range(Graph& graph, Block* block, Node* value, int32_t low, int32_t high) {
  if (!graph.stress_types || value->is_constant()) return;
  Claim is_at_most = claim_that(Op::Int32Compare, Comparison::LessEqual, true);
  if (low != INT32_MIN) add_claim(graph, block, std::array{graph.int32(low), value}, is_at_most);
  if (high != INT32_MAX) add_claim(graph, block, std::array{value, graph.int32(high)}, is_at_most);
}

}  // namespace hunch::internal::jit
