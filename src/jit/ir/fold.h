// Local simplification of one node from its inputs. The builder and value numbering both use it.
#pragma once

#include <optional>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

// Returns an existing node or a constant that can stand for this one. Otherwise returns null,
// having perhaps turned the node into a cheaper one in place. The node would have come last in the
// block.
Node* fold(Graph& graph, Block* block, Node* node);

// Records, last in the block, that something there was decided on the word of the checks that the
// value has passed: that it is a whole number, say, or no hole. This is the one way to do so. A
// pass that removes a check which could fail sees it as a use of the value, and leaves the check
// alone.
void rely_on(Graph& graph, Block* block, Node* value);
// False for a value about which no check that such a pass removes has anything to say.
bool may_rest_on_check(const Node* value);

// The outcome of a test of tagged values that have these types, if the types settle it.
std::optional<bool> decide_by_type(const Node* test, Type first, Type second);
// What a test's outcome says about the type of its first input.
Type narrow_by_test(const Node* test, bool outcome, Type type);

// For fold.cpp and fold_arithmetic.cpp alone: these do what `fold` does, but record no reliance.
Node* fold_arithmetic(Graph& graph, Node* node);
Node* refold_as(Graph& graph, Node* node, Op op, std::initializer_list<Node*> inputs);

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
inline bool is_hole_test(const Node* test) {
  return test->op == Op::Same && test->inputs[1]->is_constant(Value::hole());
}
inline bool is_box(const Node* node) {
  return node->op == Op::BoxInt32 || node->op == Op::BoxFloat64 || node->op == Op::BoxBoolean;
}

uint32_t successor_for(const SwitchCases& table, int32_t value);

}  // namespace hunch::internal::jit
