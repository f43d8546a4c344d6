// Reads one register of a compiled frame that is waiting for a call, without deoptimizing it.
#pragma once

#include "runtime/frames/compiled_code.h"

namespace hunch::internal::jit {

// See `Optimizer::read_register`. Undefined if the site's state does not have it in memory.
Value read_register(const CompiledFrame& frame, uint32_t inlined_index, bytecode::Register index);

}  // namespace hunch::internal::jit
