// Removes the nodes that nothing required depends on, and the claims about them.
#include <algorithm>

#include "jit/passes/passes.h"

namespace hunch::internal::jit {

bool remove_dead_code(Graph& graph) {
  std::vector<bool> is_live(graph.node_count());
  std::vector<Node*> pending;
  auto mark = [&](Node* node) {
    if (is_live[node->id]) return;
    is_live[node->id] = true;
    pending.push_back(node);
  };
  for (Block* block : graph.blocks) {
    for (Node* node : block->nodes) {
      if (node->has_trait(Required)) mark(node);
    }
  }
  while (!pending.empty()) {
    Node* node = pending.back();
    pending.pop_back();
    node->for_each_use(mark);
  }
  for (Block* block : graph.blocks) {
    block->phis.erase_if([&](Node* phi) { return !is_live[phi->id]; });
    block->nodes.erase_if([&](Node* node) {
      if (node->op != Op::Claim) return !is_live[node->id];
      return std::ranges::any_of(
          node->inputs, [&](Node* input) { return !input->is_constant() && !is_live[input->id]; });
    });
  }
  return false;
}

}  // namespace hunch::internal::jit
