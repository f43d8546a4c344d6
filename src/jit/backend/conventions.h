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
// Where a call leaves its return address in a link register, the callee puts it in that place, and
// a stub does so for C++. So one stack walk, and one way to divert a return, serve every processor.
//
// No register survives a call to a script function. The result is zero for an exception. The
// argument registers of missing parameters hold undefined.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include "assembler/operands.h"
#include "runtime/runtime.h"

#ifdef __aarch64__
#include "jit/backend/arm64/registers.h"
#else
#include "jit/backend/x64/registers.h"
#endif

namespace hunch::internal::jit {

inline constexpr uint32_t register_argument_count = std::size(argument_registers);
constexpr bool needs_count(uint32_t parameter_count, bool reads_actual_arguments) {
  return reads_actual_arguments || parameter_count > register_argument_count;
}
// What code that is entered from a loop receives instead: the interpreter's `Frame`.
inline constexpr Register loop_frame_register = c_argument_registers[0];
inline constexpr Register result_register = c_result_register;

inline constexpr int32_t word_size = 8;
// How much lies between the stack pointers of a caller and of a callee that has just started.
inline constexpr int32_t pushed_by_call = has_link_register ? 0 : word_size;

constexpr Address runtime_field(size_t offset) {
  return Address(runtime_register, static_cast<int32_t>(offset));
}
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
using RegisterSet = uint64_t;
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
template <typename Registers = std::initializer_list<Register>>
constexpr RegisterSet set_of(const Registers& registers) {
  RegisterSet set = 0;
  for (auto member : registers) set |= only(index_of(member));
  return set;
}
constexpr RegisterIndex first_of(RegisterSet set) {
  return static_cast<RegisterIndex>(std::countr_zero(set));
}
template <typename Function>
void for_each_register(RegisterSet set, Function function) {
  for (; set != 0; set &= set - 1) function(first_of(set));
}

inline constexpr RegisterSet all_of_one_kind = (RegisterSet{1} << register_count) - 1;
inline constexpr RegisterSet general_registers = all_of_one_kind & ~set_of(reserved_registers);
inline constexpr RegisterSet float_registers =
    all_of_one_kind << register_count & ~set_of(reserved_float_registers);
inline constexpr RegisterSet allocatable_registers = general_registers | float_registers;
inline constexpr RegisterSet c_clobbered_registers =
    allocatable_registers & ~set_of(c_preserved_registers) & ~set_of(c_preserved_float_registers);

constexpr RegisterSet registers_of_class(bool is_float) {
  return is_float ? float_registers : general_registers;
}

}  // namespace hunch::internal::jit
