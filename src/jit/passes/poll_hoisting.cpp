// A short loop over an array takes about as long as the collector takes to scan that array, so it
// is enough to poll before it.
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

constexpr size_t max_size = 40;  // in nodes

// Whether a counter that rises from zero or more leaves the loop at the length of some elements.
bool is_bounded_by_elements(const Loop* loop) {
  const Node* exit = loop->header->terminator();
  if (exit->op != Op::Branch || loop->contains(loop->header->successors[1])) return false;
  const Node* test = exit->inputs[0];
  if (test->op != Op::Int32Compare || test->payload<Comparison>() != Comparison::Less) return false;
  const Node* counter = test->inputs[0];
  const Node* limit = test->inputs[1];
  if (counter->op != Op::Phi || counter->block != loop->header || limit->op != Op::Load ||
      limit->payload<MemoryAccess>().heap != AbstractHeap::ElementsLength ||
      loop->contains(limit->block)) {
    return false;
  }
  auto is_at_least = [](const Node* node, int32_t least) {
    return node->is_constant() && node->int32() >= least;
  };
  const Node* step = counter->inputs[1];
  return is_at_least(counter->inputs[0], 0) &&
         (step->op == Op::Int32Add || step->op == Op::Int32AddChecked) &&
         step->inputs[0] == counter && is_at_least(step->inputs[1], 1);
}

}  // namespace

bool hoist_polls(Graph& graph) {
  for (const Loop* loop : graph.loops) {
    if (loop->has_inner_loops || !is_bounded_by_elements(loop)) continue;
    Block* last = loop->header->predecessors[1];
    size_t size = 0;
    for (uint32_t i = loop->header->order; i <= last->order; i++) {
      for (const Node* node : graph.blocks[i]->nodes) {
        bool is_slow =
            node->op == Op::CallHelper || (node->has_trait(MayCollect) && node->op != Op::Poll);
        size += is_slow ? max_size : !node->has_trait(State);
      }
    }
    if (size > max_size) continue;
    last->nodes.erase_if([&](Node* node) {
      if (node->op == Op::Poll) graph.place(loop->header->predecessors[0], node);
      return node->op == Op::Poll;
    });
  }
  return false;
}

}  // namespace hunch::internal::jit
