// Writes a graph as text.
#pragma once

#include <string>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

// The op, its payload and its inputs.
std::string describe(const Graph& graph, const Node* node);
std::string print(const Graph& graph);

}  // namespace hunch::internal::jit
