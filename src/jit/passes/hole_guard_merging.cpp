// An element is checked for the hole and then, usually, for a type that the hole fails too. The
// second guard is enough, if it goes back as far as the first would have, and nothing in between
// relies on the first. The interpreter then meets the hole, and records it.
#include <algorithm>
#include <vector>

#include "jit/ir/fold.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

constexpr size_t most_pending = 8;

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

const Node* guarded_value(const Node* hole_guard) { return hole_guard->inputs[0]->inputs[0]; }

void merge_within(Block* block) {
  std::vector<Node*> pending;  // guards against the hole, all with one state
  for (Node* node : block->nodes) {
    if (node->op != Op::Guard) {
      std::erase_if(pending,
                    [&](Node* guard) { return !may_run_unguarded(node, guarded_value(guard)); });
      continue;
    }
    for (Node* guard : pending) {
      if (!fails_on_hole(node, guarded_value(guard))) continue;
      node->state = guard->state;
      guard->replacement = node;
    }
    // A later state may hold the element, and the interpreter must not be given the hole.
    std::erase_if(pending, [&](Node* guard) {
      return guard->replacement != nullptr || guard->state != node->state;
    });
    if (is_hole_guard(node) && pending.size() < most_pending) pending.push_back(node);
  }
}

}  // namespace

bool merge_hole_guards(Graph& graph) {
  for (Block* block : graph.blocks) merge_within(block);
  graph.apply_replacements();
  return false;
}

}  // namespace hunch::internal::jit
