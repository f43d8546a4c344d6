// The passes, each in the file of its name. They read no heap cell, so they may run on any thread.
// Each leaves the control flow analyzed and no replacement pending, and returns whether it changed
// anything that makes it worth running others again.
#pragma once

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

bool remove_trivial_phis(Graph& graph);
bool select_representations(Graph& graph);
bool number_values(Graph& graph);
bool remove_dead_code(Graph& graph);
bool peel_loops(Graph& graph);
bool remove_allocations(Graph& graph);
bool truncate_arithmetic(Graph& graph);
bool narrow_ranges(Graph& graph);
bool remove_barriers(Graph& graph);
bool prepare_for_backend(Graph& graph);

}  // namespace hunch::internal::jit
