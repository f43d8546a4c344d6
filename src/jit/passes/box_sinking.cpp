// Boxes a value in the block that needs the box. That is cheaper than keeping a second copy of the
// value alive, or than boxing it in every iteration for a use after the loop.
#include "jit/ir/fold.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

bool sink_boxes(Graph& graph) {
  auto localize = [&](Block* block, Node*& input) -> Node* {
    if (!is_box(input) || input->block == block || block->loop_depth() > input->block->loop_depth())
      return nullptr;
    return input = graph.clone(input);
  };
  for (Block* block : graph.blocks) {
    for (Node* node : graph.take_nodes(block)) {
      for (Node*& input : node->inputs) {
        if (Node* box = localize(block, input)) graph.append(block, box);
      }
      graph.append(block, node);
    }
    if (block->successors.size() != 1) continue;
    uint32_t index = block->successors[0]->predecessor_index(block);
    for (Node* phi : block->successors[0]->phis) {
      if (Node* box = localize(block, phi->inputs[index])) graph.place(block, box);
    }
  }
  return false;
}

}  // namespace hunch::internal::jit
