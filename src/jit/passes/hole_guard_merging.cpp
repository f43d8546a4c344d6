// An element is checked for the hole and then, usually, for a type that the hole fails too. The
// second guard is enough, if it goes back as far as the first would have, and nothing in between
// relies on the first. The interpreter then meets the hole, and records it.
#include <algorithm>

#include "jit/ir/fold.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

bool is_hole_guard(const Node* guard) {
  return is_hole_test(guard->inputs[0]) && !guard->payload<GuardInfo>().expected;
}

bool fails_on_hole(const Node* guard, const Node* value) {
  const Node* test = guard->inputs[0];
  return test->has_trait(Test) && test->inputs[0] == value &&
         !narrow_by_test(test, guard->payload<GuardInfo>().expected, Type::Any).may_be(Type::Hole);
}

// Whether it can run while the value may still be the hole. A test is right for any value, or else
// a `Rely` comes before it.
bool may_run_unguarded(const Node* node, const Node* value) {
  if (node->has_trait(MayCollect)) return false;
  if (node->has_trait(State | Test)) return true;
  if (std::ranges::count(node->inputs, value) != 0) return false;
  return node->op == Op::Rely || !node->has_trait(Required);
}

void merge_within(Block* block) {
  Node* hole_guard = nullptr;
  Node* value = nullptr;
  for (Node* node : block->nodes) {
    if (node->op != Op::Guard) {
      if (hole_guard != nullptr && !may_run_unguarded(node, value)) hole_guard = nullptr;
      continue;
    }
    if (hole_guard != nullptr && fails_on_hole(node, value)) {
      node->state = hole_guard->state;
      std::exchange(hole_guard, nullptr)->replacement = node;
    }
    // A later state may hold the element, and the interpreter must not be given the hole.
    if (hole_guard != nullptr && hole_guard->state != node->state) hole_guard = nullptr;
    if (is_hole_guard(node)) {
      hole_guard = node;
      value = node->inputs[0]->inputs[0];
    }
  }
}

}  // namespace

bool merge_hole_guards(Graph& graph) {
  for (Block* block : graph.blocks) merge_within(block);
  graph.apply_replacements();
  return false;
}

}  // namespace hunch::internal::jit
