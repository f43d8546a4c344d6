// Checks a graph against the op table and the invariants of SSA form.
#pragma once

#include <optional>
#include <string>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

// The first fault, if there is one. The control flow must have been analyzed.
std::optional<std::string> find_fault(const Graph& graph);

}  // namespace hunch::internal::jit
