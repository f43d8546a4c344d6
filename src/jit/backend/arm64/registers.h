// What compiled code uses each register of AArch64 for.
#pragma once

#include "assembler/operands.h"

namespace hunch::internal::jit {

inline constexpr Register runtime_register{28};     // also the base of every `CellRef`
inline constexpr Register number_tag_register{27};  // `Value::number_tag`
inline constexpr Register not_cell_mask{26};        // no instruction can hold it
inline constexpr Register second_slow_register{14};
inline constexpr Register reserved_registers[] = {
    stack_pointer,           Register::Link,       frame_pointer,
    platform_register,       scratch_register,     first_private_register,
    second_private_register, second_slow_register, runtime_register,
    number_tag_register,     not_cell_mask};
inline constexpr FloatRegister reserved_float_registers[] = {scratch_float_register,
                                                             private_float_register};

// What a direct entry receives. A result is where the first argument of the next call goes. More
// arguments would slow every call to an unknown function, which fills the spare ones.
inline constexpr auto argument_registers = registers_from<Register, 4>(0);
inline constexpr Register this_register{4};
inline constexpr Register callee_register{5};
inline constexpr Register new_target_register{6};
inline constexpr Register count_register{7};

inline constexpr Operand second_slow_argument = second_slow_register;

}  // namespace hunch::internal::jit
