// The parts of the stubs that are for x86-64 alone.
#include "jit/backend/stub_assembler.h"

namespace hunch::internal::jit {

namespace {

// Signal handlers leave the 128 bytes below the stack pointer alone. The first word there is the
// second argument.
Address borrowed_slot(size_t index) {
  return Address(stack_pointer, -static_cast<int32_t>(index + 2) * word_size);
}

}  // namespace

// Nothing calls it: a call leaves its return address on the stack.
Label StubAssembler::emit_call_out() { return here(); }

void StubAssembler::load_fixed_registers() {
  move64(number_tag_register, static_cast<int64_t>(Value::number_tag));
}

void StubAssembler::borrow(std::span<const Register> registers) {
  for (size_t i = 0; i < registers.size(); i++) move64(borrowed_slot(i), registers[i]);
}

void StubAssembler::give_back(std::span<const Register> registers) {
  for (size_t i = 0; i < registers.size(); i++) move64(registers[i], borrowed_slot(i));
}

// The caller may have left the stack unaligned.
void StubAssembler::call_preserving(SlowFunction function, RegisterSet saved) {
  constexpr Register frame = Register::Rbp;
  int32_t saved_size = std::popcount(saved) * word_size;
  enter_frame(word_size);
  push_all({&frame, 1});
  move64(frame, stack_pointer);
  sub64(stack_pointer, saved_size);
  and64(stack_pointer, -16);
  transfer_registers(saved, Address(frame, -saved_size), true);
  load_address(Register::Rax, Address(frame, 3 * word_size));
  move64(exit_stack_pointer_address, Register::Rax);
  move64(c_argument_registers[0], runtime_register);
  move64(c_argument_registers[1], scratch_register);
  move64(c_argument_registers[2], Address(frame, word_size));
  call_function(function);
  move64(scratch_register, c_result_register);
  transfer_registers(saved, Address(frame, -saved_size), false);
  move64(stack_pointer, frame);
  pop_all({&frame, 1});
  leave_frame(word_size);
}

}  // namespace hunch::internal::jit
