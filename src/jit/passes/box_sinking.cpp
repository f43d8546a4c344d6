// Boxes a value in the block that needs the box. That is cheaper than keeping a second copy of the
// value alive, or than boxing it in every iteration for a use after the loop.
#include <algorithm>

#include "jit/ir/fold.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {
namespace {

// Such as the result of `typeof`, which tests seldom need.
bool is_cheap_to_repeat(const Node* node) {
  return node->op == Op::FromCharCode ||
         (node->op == Op::CallHelper && node->pointed_payload<Helper>().traits == Pure &&
          node->reads() == no_heaps && node->inputs.size() == 1);
}

// A block that only leaves for the interpreter makes such values for itself.
void repeat_for_exit(Graph& graph, Block* block) {
  Node*& state = block->terminator()->state;
  if (state->op != Op::FrameState || std::ranges::none_of(state->inputs, is_cheap_to_repeat))
    return;
  state = graph.clone(state);
  for (Node*& input : state->inputs) {
    if (is_cheap_to_repeat(input)) graph.place(block, input = graph.clone(input));
  }
  graph.place(block, state);
}

}  // namespace

bool sink_boxes(Graph& graph) {
  auto localize = [&](Block* block, Node*& input) -> Node* {
    if (!is_box(input) || input->block == block || block->loop_depth() > input->block->loop_depth())
      return nullptr;
    return input = graph.clone(input);
  };
  for (Block* block : graph.blocks) {
    if (block->terminator()->op == Op::Deoptimize) repeat_for_exit(graph, block);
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
