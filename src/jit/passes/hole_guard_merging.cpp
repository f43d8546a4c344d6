// An element is checked for the hole and then, usually, for a type that the hole fails too. The
// second guard is enough, if it and the checks before it go back as far as the first would have,
// and nothing in between relies on the first. The interpreter then meets the hole, and records it.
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
  bool only_checks = node->has_trait(MayDeoptimize) && node->writes() == no_heaps;
  return node->op == Op::Rely || only_checks || !node->has_trait(Required);
}

void merge_within(Block* block) {
  std::span<Node* const> nodes = block->nodes;
  std::vector<size_t> pending;  // the places of guards against the hole
  auto value_at = [&](size_t place) { return nodes[place]->inputs[0]->inputs[0]; };
  for (size_t i = 0; i < nodes.size(); i++) {
    Node* node = nodes[i];
    if (node->op != Op::Guard) {
      std::erase_if(pending,
                    [&](size_t place) { return !may_run_unguarded(node, value_at(place)); });
      continue;
    }
    for (size_t place : pending) {
      if (!fails_on_hole(node, value_at(place))) continue;
      // A later state may hold the element, and the interpreter must not be given the hole.
      for (Node* check : nodes.subspan(place + 1, i - place)) {
        if (check->has_trait(MayDeoptimize)) check->state = nodes[place]->state;
      }
      nodes[place]->replacement = node;
    }
    std::erase_if(pending, [&](size_t place) { return nodes[place]->replacement != nullptr; });
    if (!is_hole_guard(node)) continue;
    if (pending.size() == most_pending) pending.erase(pending.begin());
    pending.push_back(i);
  }
}

}  // namespace

bool merge_hole_guards(Graph& graph) {
  for (Block* block : graph.blocks) merge_within(block);
  graph.apply_replacements();
  return false;
}

}  // namespace hunch::internal::jit
