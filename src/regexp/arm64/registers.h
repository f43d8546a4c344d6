// The registers of a pattern's code on AArch64.
#pragma once

#include <array>

#include "assembler/operands.h"

namespace hunch::internal::regexp::native {

// These hold the same values throughout the code.
inline constexpr Register state{5};
inline constexpr Register subject{6};
inline constexpr Register length{7};
inline constexpr Register registers{8};
inline constexpr Register limits{9};
inline constexpr Register tables{10};

// Positions are indices, in the low halves of their registers.
inline constexpr Register position{11};
inline constexpr Register attempt{12};
inline constexpr Register top{13};

// These live within one instruction of the program.
inline constexpr Register character = c_result_register;
inline constexpr Register temporary{1};
inline constexpr Register next_position{2};
inline constexpr Register floor{3};
inline constexpr Register end{4};

// Most matches call nothing, and so need no frame.
inline constexpr std::array<Register, 0> saved_on_entry = {};
inline constexpr std::array saved_around_calls = {
    state, subject, length, registers, limits, tables, position, attempt, top, Register::Link};

}  // namespace hunch::internal::regexp::native
