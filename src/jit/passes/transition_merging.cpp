// An object that gains several keys in a row needs only its last shape, if nothing in between can
// see the others.
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

bool merge_transitions(Graph& graph) {
  for (Block* block : graph.blocks) {
    Node* unseen = nullptr;
    for (Node* node : block->nodes) {
      if (node->state != nullptr || (node->reads() & shape_heaps) != 0) unseen = nullptr;
      if (node->op != Op::SetShape) continue;
      if (unseen != nullptr && unseen->inputs[0] == node->inputs[0]) unseen->replacement = node;
      unseen = node;
    }
  }
  graph.apply_replacements();
  return false;
}

}  // namespace hunch::internal::jit
