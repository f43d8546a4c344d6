// Checks what ops.h promises to the compiler. Debug builds run this on every function.
#pragma once

#include "base/arena.h"
#include "bytecode/function_bytecode.h"

namespace hunch::internal::bytecode {

// Stops the process if a promise is broken.
void verify(Arena& arena, const FunctionBytecode& function);

}  // namespace hunch::internal::bytecode
