// What compiled code uses each register of x86-64 for.
#pragma once

#include "assembler/operands.h"
#include "runtime/runtime.h"

namespace hunch::internal::jit {

inline constexpr Register runtime_register = Register::R14;     // also the base of every `CellRef`
inline constexpr Register number_tag_register = Register::R15;  // `Value::number_tag`
inline constexpr Operand not_cell_mask =
    Address(runtime_register, offsetof(Runtime, not_cell_mask));
inline constexpr Register reserved_registers[] = {stack_pointer, scratch_register, runtime_register,
                                                  number_tag_register};
inline constexpr FloatRegister reserved_float_registers[] = {scratch_float_register};

// What a direct entry receives.
inline constexpr Register callee_register = Register::Rdi;
inline constexpr Register this_register = Register::Rsi;
inline constexpr Register new_target_register = Register::R10;
inline constexpr Register count_register = Register::Rax;
inline constexpr Register argument_registers[] = {Register::Rdx, Register::Rcx, Register::R8,
                                                  Register::R9};

// Below the return address, where signal handlers leave it alone.
inline constexpr Operand second_slow_argument = Address(stack_pointer, -16);

}  // namespace hunch::internal::jit
