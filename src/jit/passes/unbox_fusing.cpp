// A guard that a value is a number, and its unboxing, each branch on its tag. Together they need
// one branch for a double, and loops over arrays of doubles are bound by their branches.
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

bool guards_that_is_number(const Node* guard, const Node* value) {
  if (guard->op != Op::Guard || !guard->payload<GuardInfo>().expected) return false;
  const Node* test = guard->inputs[0];
  return test->op == Op::HasTag && test->payload<Tag>() == Tag::Number && test->inputs[0] == value;
}

}  // namespace

bool fuse_unboxing(Graph& graph) {
  for (Block* block : graph.blocks) {
    for (size_t i = 1; i < block->nodes.size(); i++) {
      Node* guard = block->nodes[i - 1];
      Node* unbox = block->nodes[i];
      if (unbox->op != Op::UnboxFloat64 || !guards_that_is_number(guard, unbox->inputs[0]))
        continue;
      graph.change_op(unbox, Op::UnboxFloat64Checked, {unbox->inputs[0]});
      unbox->state = guard->state;
      unbox->guess = guard->guess;
      unbox->origin = guard->origin;
      guard->replacement = unbox;
    }
  }
  graph.apply_replacements();
  return false;
}

}  // namespace hunch::internal::jit
