// The parts of the stubs that are for AArch64 alone.
#include "jit/backend/stub_assembler.h"
#include "runtime/functions/typed_function.h"

namespace hunch::internal::jit {

// C++ would keep the return address where no walk of the stack could find it. This frame comes
// between the function and its arguments on the stack, so it has a copy of the first.
Label StubAssembler::emit_call_out() {
  static_assert(1 + TypedFunction::max_parameters <= c_argument_registers.size() + 1);
  Label label = start();
  move64(scratch_register, Address(stack_pointer));
  push_all(std::array{scratch_register, Register::Link});
  note_exit(word_size);
  call_indirect(second_slow_register);
  leave_frame(word_size);
  ret();
  return label;
}

void StubAssembler::load_fixed_registers() {
  move64(number_tag_register, static_cast<int64_t>(Value::number_tag));
  move64(not_cell_mask, static_cast<int64_t>(Value::not_cell_mask));
}

void StubAssembler::borrow(std::span<const Register> registers) { push_all(registers); }

void StubAssembler::give_back(std::span<const Register> registers) { pop_all(registers); }

void StubAssembler::call_preserving(SlowFunction function, RegisterSet saved) {
  int32_t frame_size = std::popcount(saved) * word_size | word_size;
  enter_frame(frame_size);
  transfer_registers(saved, Address(stack_pointer), true);
  move64(c_argument_registers[0], runtime_register);
  move64(c_argument_registers[1], scratch_register);
  move64(c_argument_registers[2], second_slow_register);
  note_exit(frame_size);
  call_function(function);
  move64(scratch_register, c_result_register);
  transfer_registers(saved, Address(stack_pointer), false);
  leave_frame(frame_size);
}

}  // namespace hunch::internal::jit
