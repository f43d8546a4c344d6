// Tidies a draft's control flow, so that the generator can be careless about it.
#pragma once

#include <span>

#include "base/arena.h"
#include "bytecode/generate/draft.h"

namespace hunch::internal::bytecode {

// Shortens chains of jumps, and omits unreachable instructions and jumps that go nowhere.
void simplify_control_flow(Arena& arena, Draft& draft);

// The registers that need to be given undefined at the draft's entry.
std::span<Register> find_undefined_registers(Arena& arena, const Draft& draft);

}  // namespace hunch::internal::bytecode
