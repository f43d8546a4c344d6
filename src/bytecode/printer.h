// Turns bytecode into text for people and tests.
#pragma once

#include <string>

#include "bytecode/function_bytecode.h"

namespace hunch::internal::bytecode {

// One instruction a line after its offset, then the handlers. Feedback slots are left out.
std::string print(const FunctionBytecode& function);

// Such as `Add r5, r4, 1`.
std::string print_instruction(const FunctionBytecode& function, uint32_t offset);

}  // namespace hunch::internal::bytecode
