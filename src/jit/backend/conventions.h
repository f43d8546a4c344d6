// How compiled code uses the registers and the stack.
//
// A frame, from high addresses to low:
//
//   arguments past the fourth  \  the end of the caller's frame
//   four home slots            /
//   return address
//   argument count                if the function reads its actual arguments
//   spill slots
//   outgoing arguments            at the stack pointer
//
// No register survives a call to a script function. The result is in rax, and is zero for an
// exception.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include "assembler/operands.h"
#include "runtime/runtime.h"

namespace hunch::internal::jit {

inline constexpr Register stack_pointer = Register::Rsp;
inline constexpr Register runtime_register = Register::R14;     // also the base of every `CellRef`
inline constexpr Register number_tag_register = Register::R15;  // `Value::number_tag`
inline constexpr Register result_register = Register::Rax;

// What a direct entry receives. The argument registers of missing parameters hold undefined.
inline constexpr Register callee_register = Register::Rdi;
inline constexpr Register this_register = Register::Rsi;
inline constexpr Register new_target_register = Register::R10;
inline constexpr Register count_register = Register::Rax;
inline constexpr Register argument_registers[] = {Register::Rdx, Register::Rcx, Register::R8,
                                                  Register::R9};
inline constexpr uint32_t register_argument_count = std::size(argument_registers);
constexpr bool needs_count(uint32_t parameter_count, bool reads_actual_arguments) {
  return reads_actual_arguments || parameter_count > register_argument_count;
}
// What code that is entered from a loop receives instead: the interpreter's `Frame`.
inline constexpr Register loop_frame_register = Register::Rdi;

inline constexpr int32_t word_size = 8;

constexpr Address runtime_field(size_t offset) {
  return Address(runtime_register, static_cast<int32_t>(offset));
}
inline constexpr Address not_cell_mask_address = runtime_field(offsetof(Runtime, not_cell_mask));
inline constexpr Address current_realm_address = runtime_field(offsetof(Runtime, current_realm));
inline constexpr Address exit_stack_pointer_address =
    runtime_field(offsetof(Runtime, exit_stack_pointer));
inline constexpr Address stack_limit_address =
    runtime_field(Heap::limits_offset() + Limits::polled_stack_limit_offset());

// Cells this near the start of the heap are addressed from the runtime register, with room to spare
// in the displacement for an offset into them.
inline constexpr uint32_t near_heap_size = 3u << 29;

// Registers of both kinds in one numbering: the general ones, then the float ones.
using RegisterIndex = uint8_t;
using RegisterSet = uint32_t;
inline constexpr int register_index_count = 2 * register_count;
inline constexpr RegisterIndex no_register = 0xff;

constexpr RegisterIndex index_of(Register general) { return static_cast<RegisterIndex>(general); }
constexpr RegisterIndex index_of(FloatRegister floating) {
  return static_cast<RegisterIndex>(floating) + register_count;
}
constexpr bool is_float_index(RegisterIndex index) { return index >= register_count; }
constexpr Operand register_at(RegisterIndex index) {
  if (is_float_index(index)) return static_cast<FloatRegister>(index - register_count);
  return static_cast<Register>(index);
}

// Empty for `no_register`.
constexpr RegisterSet only(RegisterIndex index) {
  return index == no_register ? 0 : RegisterSet{1} << index;
}
constexpr RegisterSet set_of(std::initializer_list<Register> registers) {
  RegisterSet set = 0;
  for (Register member : registers) set |= only(index_of(member));
  return set;
}
constexpr RegisterIndex first_of(RegisterSet set) {
  return static_cast<RegisterIndex>(std::countr_zero(set));
}
template <typename Function>
void for_each_register(RegisterSet set, Function function) {
  for (; set != 0; set &= set - 1) function(first_of(set));
}

inline constexpr RegisterSet general_registers =
    0xffff & ~set_of({stack_pointer, scratch_register, runtime_register, number_tag_register});
inline constexpr RegisterSet float_registers =
    0xffff'0000 & ~only(index_of(scratch_float_register));
inline constexpr RegisterSet allocatable_registers = general_registers | float_registers;
inline constexpr RegisterSet c_clobbered_registers =
    allocatable_registers & ~set_of({Register::Rbx, Register::Rbp, Register::R12, Register::R13});

constexpr RegisterSet registers_of_class(bool is_float) {
  return is_float ? float_registers : general_registers;
}

}  // namespace hunch::internal::jit
