// Removes the nodes that only told the other passes something.
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

bool remove_markers(Graph& graph) {
  for (Block* block : graph.blocks) {
    block->nodes.erase_if([](Node* node) {
      if (node->op == Op::Alias) node->replacement = node->inputs[0];
      return node->op == Op::Checkpoint || node->op == Op::Rely;
    });
  }
  graph.apply_replacements();
  return false;
}

}  // namespace hunch::internal::jit
