// A cell is young from its allocation until the next thing that may collect, and a store into a
// young cell needs no barrier.
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

bool remove_barriers(Graph& graph) {
  // An allocation may collect, so only the newest cell is known to be young.
  std::vector<const Node*> young_after(graph.blocks.size());
  for (Block* block : graph.blocks) {
    const Node* young = block->order == 0 || block->is_loop_header()
                            ? nullptr
                            : young_after[block->predecessors[0]->order];
    for (Block* predecessor : block->predecessors) {
      if (young_after[predecessor->order] != young) young = nullptr;
    }
    for (Node* node : block->nodes) {
      if (node->has_trait(MayCollect)) young = node->op == Op::Allocate ? node : nullptr;
      if (node->op == Op::Store && node->inputs[0] == young) {
        auto access = node->payload<MemoryAccess>();
        access.flags &= ~MemoryAccess::NeedsBarrier;
        node->set_payload(access);
      } else if (node->op == Op::SetShape) {
        node->skips_barrier = node->inputs[0] == young;
      }
    }
    young_after[block->order] = young;
  }
  return false;
}

}  // namespace hunch::internal::jit
