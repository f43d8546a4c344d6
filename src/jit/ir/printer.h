// Writes a graph as text.
#pragma once

#include <string>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

std::string describe_constant(const Graph& graph, const Node* node);
// These two are empty if the node has none.
std::string describe_payload(const Graph& graph, const Node* node);
std::string describe_type(const Node* node);
// The op, its payload and its inputs.
std::string describe(const Graph& graph, const Node* node);
std::string print(const Graph& graph);

}  // namespace hunch::internal::jit
