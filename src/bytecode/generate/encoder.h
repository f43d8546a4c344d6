// Turns a finished draft into bytecode.
#pragma once

#include "base/arena.h"
#include "bytecode/function_bytecode.h"
#include "bytecode/generate/draft.h"

namespace hunch::internal::bytecode {

// Fills in the code, the handlers, the switch tables, the positions and the sizes. `undefined` is
// the source of that constant. Fails if the draft has too many registers or feedback slots.
[[nodiscard]] bool encode(Arena& arena, Draft& draft, Source undefined, FunctionBytecode& function);

}  // namespace hunch::internal::bytecode
