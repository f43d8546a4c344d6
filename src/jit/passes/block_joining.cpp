// Joins each block to its only successor, if it is the only way there.
#include "jit/ir/control_flow.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

bool join_blocks(Graph& graph) {
  for (Block* block : graph.blocks) {
    while (block->successors.size() == 1 && block->terminator()->op == Op::Jump) {
      Block* next = block->successors[0];
      if (next->predecessors.size() != 1 || next->is_cold != block->is_cold) break;
      block->nodes.pop_back();
      for (Node* node : next->nodes) graph.append(block, node);
      block->successors = std::exchange(next->successors, {});
      for (Block* successor : block->successors)
        successor->predecessors[successor->predecessor_index(next)] = block;
    }
  }
  analyze_control_flow(graph);
  return false;
}

}  // namespace hunch::internal::jit
