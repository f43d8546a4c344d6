// Runs the passes and the back end over a graph that has been built.
#pragma once

#include "jit/compilation.h"

namespace hunch::internal::jit {

// About the most memory that compiling the function takes, of which half is the graph.
size_t estimate_memory(const FunctionCode* code);

// Safe on any thread. Sets the compilation's machine code, and its listing if it wants one. It
// gives up, and sets none, if the script is to stop.
void optimize_and_generate(Compilation& compilation, const Backend& backend);

}  // namespace hunch::internal::jit
