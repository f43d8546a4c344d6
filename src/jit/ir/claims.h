// Records what the compiler believes of values, for `--stress=types` to test as the code runs.
// Without that option, none of these adds anything. Each adds at the end of the block.
//
// A claim is no use of its inputs: it keeps nothing alive and makes nothing escape, so the code
// that is tested is optimized as it always is.
#pragma once

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

// That this test, which is not in the graph, would have this outcome.
void claim_outcome(Graph& graph, Block* block, const Node* test, bool outcome);
// That this load, which is not in the graph, would give this value.
void claim_loaded(Graph& graph, Block* block, const Node* load, Node* value);
void claim_type(Graph& graph, Block* block, Node* value, Type type);
// The shape is a `CellRef`.
void claim_shape(Graph& graph, Block* block, Node* object, uint32_t shape);
void claim_range(Graph& graph, Block* block, Node* value, int32_t low, int32_t high);

}  // namespace hunch::internal::jit
