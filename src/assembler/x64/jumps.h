// A `JumpOpcode` of x86-64 is the code of a condition, or one more for none.
#pragma once

#include "assembler/jumps.h"
#include "assembler/operands.h"

namespace hunch::internal {

static_assert(static_cast<int>(Condition::Overflow) == 0 &&
                  static_cast<int>(Condition::Equal) == 4 &&
                  static_cast<int>(Condition::Unordered) == 10 &&
                  static_cast<int>(Condition::Greater) == 15,
              "the conditions are in the processor's order");
constexpr uint8_t code_of(Condition condition) { return static_cast<uint8_t>(condition); }

inline constexpr JumpOpcode unconditional_jump{16};

}  // namespace hunch::internal
