// Turns bytecode into a graph, specializing it by feedback and inlining as it goes. This is the
// only part of the compiler that reads the heap.
#pragma once

#include "jit/compilation.h"

namespace hunch::internal::jit {

// Fills in the compilation's graph.
void build_graph(Compilation& compilation);

}  // namespace hunch::internal::jit
