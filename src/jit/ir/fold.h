// Local simplification of one node from its inputs. The builder and value numbering both use it.
#pragma once

#include <optional>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

// Returns an existing node or a constant that can stand for this one. Otherwise returns null,
// having perhaps turned the node into a cheaper one in place.
Node* fold(Graph& graph, Node* node);

// The outcome of a test of tagged values that have these types, if the types settle it.
std::optional<bool> decide_by_type(const Node* test, Type first, Type second);
// What a test's outcome says about the type of its first input.
Type narrow_by_test(const Node* test, bool outcome, Type type);

// In fold_arithmetic.cpp: `fold` for the ops on unboxed numbers.
Node* fold_arithmetic(Graph& graph, Node* node);

// The int32 that a double was made from by this conversion, or could have been; otherwise null.
Node* integer_source_of(Graph& graph, Node* number, Op conversion);

constexpr Op boxing_op(Representation from) {
  return from == Representation::Int32     ? Op::BoxInt32
         : from == Representation::Float64 ? Op::BoxFloat64
                                           : Op::BoxBoolean;
}
constexpr Op unboxing_op(Representation to) {
  return to == Representation::Int32     ? Op::UnboxInt32
         : to == Representation::Float64 ? Op::UnboxFloat64
                                         : Op::UnboxBoolean;
}
inline bool is_box(const Node* node) {
  return node->op == Op::BoxInt32 || node->op == Op::BoxFloat64 || node->op == Op::BoxBoolean;
}

// Turns a node into another with the same representation, and folds that.
Node* refold_as(Graph& graph, Node* node, Op op, std::initializer_list<Node*> inputs);

uint32_t successor_for(const SwitchCases& table, int32_t value);

}  // namespace hunch::internal::jit
