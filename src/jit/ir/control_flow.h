// Block order, dominators and natural loops.
#pragma once

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

// Drops the blocks that cannot be reached from the first, and recomputes what `Graph` and `Block`
// say that it sets. A block that only cold blocks lead to becomes cold, as does one that ends in
// deoptimization or an exception. Call it after any change to the edges.
void analyze_control_flow(Graph& graph);

// Every block dominates itself.
bool dominates(const Block* dominator, const Block* block);

}  // namespace hunch::internal::jit
