// Which entry is on top of the backtrack stack at each instruction. Where that is always the same
// one, failing is a direct jump.
#pragma once

#include <cstdint>
#include <vector>

#include "regexp/program.h"

namespace hunch::internal::regexp {

// The address of the instruction that pushed the entry, or one of these.
using StackTop = int32_t;
inline constexpr StackTop empty_stack = -1;
inline constexpr StackTop varying_top = -2;

// As each instruction starts.
std::vector<StackTop> find_stack_tops(const Program& program);

}  // namespace hunch::internal::regexp
