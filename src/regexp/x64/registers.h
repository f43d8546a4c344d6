// The registers of a pattern's code on x86-64.
#pragma once

#include <array>

#include "assembler/operands.h"

namespace hunch::internal::regexp::native {

// These hold the same values throughout the code.
inline constexpr Register state = Register::R15;
inline constexpr Register subject = Register::Rbx;
inline constexpr Register length = Register::R12;
inline constexpr Register registers = Register::R14;
inline constexpr Register limits = Register::R9;
inline constexpr Register tables = Register::R8;

// Positions are indices, in the low halves of their registers.
inline constexpr Register position = Register::Rbp;
inline constexpr Register attempt = Register::R10;
inline constexpr Register top = Register::R13;

// These live within one instruction of the program.
inline constexpr Register character = c_result_register;
inline constexpr Register temporary = Register::Rcx;
inline constexpr Register next_position = Register::Rdx;
inline constexpr Register floor = Register::Rsi;
inline constexpr Register end = Register::Rdi;

// With the return address, the two leave the stack aligned.
inline constexpr auto& saved_on_entry = c_preserved_registers;
inline constexpr std::array saved_around_calls = {tables, limits, attempt};

}  // namespace hunch::internal::regexp::native
