// Runs the passes and the back end over a graph that has been built.
#pragma once

#include "jit/compilation.h"

namespace hunch::internal::jit {

// Safe on any thread. Sets the compilation's machine code, and its listing if it wants one.
void optimize_and_generate(Compilation& compilation, const Backend& backend);

}  // namespace hunch::internal::jit
