// The stubs, in instructions that every processor has.
#include "jit/backend/stub_assembler.h"

#include "heap/block_space.h"
#include "interpreter/interpreter.h"
#include "jit/deopt/deoptimizer.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

namespace {

constexpr Address activation_address = runtime_field(offsetof(Runtime, activation));
constexpr int32_t trampoline_offset = offsetof(CompiledActivation, trampoline_stack_pointer);

// Neither a call from C nor one between compiled functions has anything in these.
constexpr std::array temporaries = {c_preserved_registers[0], c_preserved_registers[1],
                                    c_preserved_registers[2]};
// Where a slow path that has just been called finds it.
constexpr Operand second_argument = has_link_register
                                        ? second_slow_argument
                                        : second_slow_argument.as_address().plus(pushed_by_call);

}  // namespace

void StubAssembler::note_exit(int32_t frame_size) {
  load_address(scratch_register, Address(stack_pointer, frame_size + word_size));
  move64(exit_stack_pointer_address, scratch_register);
}

void StubAssembler::transfer_registers(RegisterSet registers, Address first, bool is_saving) {
  Address slot = first;
  for_each_register(registers, [&](RegisterIndex index) {
    Operand to = is_saving ? slot : register_at(index);
    Operand from = is_saving ? register_at(index) : slot;
    is_float_index(index) ? move_double(to, from) : move64(to, from);
    slot = slot.plus(word_size);
  });
}

// Compiled code preserves no register that could hold the stack pointer, so the activation does.
void StubAssembler::arrive_from_host() {
  save_preserved_registers();
  move64(runtime_register, c_argument_registers[0]);
  load_fixed_registers();
  move64(scratch_register, activation_address);
  move64(Address(scratch_register, trampoline_offset), stack_pointer);
  if (pushed_by_call != 0) sub64(stack_pointer, pushed_by_call);
}

void StubAssembler::call_and_return_to_host(Register entry) {
  call_indirect(entry);
  move64(scratch_register, activation_address);
  move64(stack_pointer, Address(scratch_register, trampoline_offset));
  restore_preserved_registers();
  ret();
}

Label StubAssembler::emit_enter_function() {
  constexpr int32_t home_size = register_argument_count * word_size;
  auto [call, entry, arguments] = temporaries;
  Label label = start();
  Label in_registers = new_label();
  Label all_loaded = new_label();
  arrive_from_host();
  move64(call, c_argument_registers[1]);
  move64(entry, c_argument_registers[2]);
  move32(count_register, Address(call, offsetof(Call, count)));
  move64(arguments, Address(call, offsetof(Call, arguments)));

  branch32(count_register, Condition::BelowOrEqual, register_argument_count, in_registers);
  Register left = argument_registers[0];
  Register copied = argument_registers[1];
  load_address(left, Address(count_register, 1 - int32_t{register_argument_count}));
  and32(left, -2);
  shift(Shift::Left, Width::Bits32, left, 3);
  sub64(stack_pointer, left);
  move32(left, count_register);
  Label next = here();
  sub32(left, 1);
  move64(copied, Address(arguments, left, word_size));
  move64(Address(stack_pointer, left, word_size, -home_size), copied);
  branch32(left, Condition::Above, register_argument_count, next);

  bind(in_registers);
  sub64(stack_pointer, home_size);
  for (Register argument : argument_registers) move32(argument, Value::undefined_bits);
  for (uint32_t i = 0; i < register_argument_count; i++) {
    branch32(count_register, Condition::Equal, i, all_loaded);
    move64(argument_registers[i], Address(arguments, i * word_size));
  }
  bind(all_loaded);
  move64(callee_register, Address(call, offsetof(Call, callee)));
  move64(this_register, Address(call, offsetof(Call, this_value)));
  move64(new_target_register, Address(call, offsetof(Call, new_target)));
  call_and_return_to_host(entry);
  return label;
}

Label StubAssembler::emit_enter_loop() {
  Label label = start();
  arrive_from_host();
  move64(loop_frame_register, c_argument_registers[1]);
  call_and_return_to_host(c_argument_registers[2]);
  return label;
}

Label StubAssembler::emit_generic_entry(Entry call_any_value) {
  static_assert(sizeof(Call) % 16 == word_size, "the stack must stay aligned");
  Label label = start();
  enter_frame(sizeof(Call));
  note_exit(sizeof(Call));
  for (uint32_t i = 0; i < register_argument_count; i++) {
    move64(Address(scratch_register, i * word_size), argument_registers[i]);
  }
  move64(Address(stack_pointer, offsetof(Call, callee)), callee_register);
  move64(Address(stack_pointer, offsetof(Call, this_value)), this_register);
  move64(Address(stack_pointer, offsetof(Call, new_target)), new_target_register);
  move64(Address(stack_pointer, offsetof(Call, arguments)), scratch_register);
  move32(Address(stack_pointer, offsetof(Call, count)), count_register);
  move64(c_argument_registers[0], runtime_register);
  move64(c_argument_registers[1], stack_pointer);
  call_function(call_any_value);
  leave_frame(sizeof(Call));
  ret();
  return label;
}

// The target is a script function. Goes straight on to it if all of the arguments then still fit in
// registers.
Label StubAssembler::emit_bound_entry(Label generic_entry) {
  constexpr Register leading = temporaries[0];
  constexpr Register left = temporaries[1];
  Label label = start();
  Label all_inserted = new_label();
  branch64(new_target_register, Condition::NotEqual, Value::undefined_bits, generic_entry);
  move64(leading, Address(callee_register, offsetof(BoundFunction, bound_arguments)));
  move32(left, Address(leading, Cell::header_word_offset));
  branch32(left, Condition::Equal, 0, all_inserted);
  load_address(scratch_register, Address(count_register, left, 1));
  branch32(scratch_register, Condition::Above, register_argument_count, generic_entry);
  move32(count_register, scratch_register);
  Label next = here();
  for (uint32_t i = register_argument_count - 1; i > 0; i--)
    move64(argument_registers[i], argument_registers[i - 1]);
  move64(argument_registers[0],
         Address(leading, left, word_size, ValueArray::values_offset - word_size));
  decrement_and_test(left);
  jump_if(Condition::NotZero, next);
  bind(all_inserted);
  move64(this_register, Address(callee_register, offsetof(BoundFunction, bound_this)));
  move64(callee_register, Address(callee_register, offsetof(BoundFunction, target)));
  move64(scratch_register, Address(callee_register, Function::code_offset));
  jump_indirect(Address(scratch_register, offsetof(FunctionCode, direct_entry)));
  return label;
}

// The compiled frame is popped before the interpreter runs, which then returns in its stead.
Label StubAssembler::emit_deoptimize(Deoptimizer& deoptimizer, Label on_return) {
  constexpr Register exit = temporaries[0];
  constexpr int32_t frame_size = sizeof(ExitState) | word_size;
  auto field = [](size_t offset) { return Address(exit, static_cast<int32_t>(offset)); };
  bind(on_return);
  if (pushed_by_call != 0) sub64(stack_pointer, pushed_by_call);
  Label label = here();
  enter_frame(frame_size);
  for_each_register(allocatable_registers, [&](RegisterIndex index) {
    Address saved(stack_pointer, offsetof(ExitState, registers) + index * word_size);
    transfer_registers(only(index), saved, true);
  });
  move64(exit, stack_pointer);
  load_address(scratch_register, field(frame_size + word_size));
  move64(field(offsetof(ExitState, stack_pointer)), scratch_register);
  // A function that calls nothing else may have left it unaligned.
  if (!has_link_register) and64(stack_pointer, -16);
  move64(c_argument_registers[0], reinterpret_cast<intptr_t>(&deoptimizer));
  move64(c_argument_registers[1], exit);
  call_function(+[](Deoptimizer& self, ExitState& state) { self.deoptimize(state); });

  Label is_finished = new_label();
  move64(c_argument_registers[1], field(offsetof(ExitState, frame)));
  zero_extend(Width::Bits8, c_argument_registers[2], field(offsetof(ExitState, has_run)));
  move64(c_argument_registers[3], field(offsetof(ExitState, result)));
  move64(scratch_register, field(offsetof(ExitState, stack_pointer)));
  // Of the compiled frame, this keeps the return address and one word, which might be a root.
  load_address(stack_pointer, Address(scratch_register, -2 * word_size));
  move64(Address(stack_pointer), 0);
  move64(result_register, c_argument_registers[3]);
  branch64(c_argument_registers[1], Condition::Equal, 0, is_finished);
  move64(c_argument_registers[0], runtime_register);
  call_function(resume_frames);
  bind(is_finished);
  leave_frame(word_size);
  ret();
  return label;
}

// As `Allocator::try_next_run`, and then allocates.
void StubAssembler::return_if_run_is_set_aside() {
  auto [run, cell, word] = temporaries;
  constexpr Register size = scratch_register;
  Label is_last = new_label();
  borrow(temporaries);
  static_assert(sizeof(Heap::FreeRun) == 3 * word_size);
  load_address(run, Address(size, size, 2));
  add64(run, runtime_register);
  auto field = [base = run](size_t offset) {
    return Address(base, static_cast<int32_t>(Heap::free_run_offset(0) + offset));
  };
  move64(cell, field(offsetof(Heap::FreeRun, later)));
  branch64(cell, Condition::Equal, 0, is_last);
  add64(cell, runtime_register);
  add64(size, cell);
  move64(field(offsetof(Heap::FreeRun, next)), size);
  move32(word, Address(cell, offsetof(Heap::LaterRun, size)));
  add64(word, cell);
  move64(field(offsetof(Heap::FreeRun, end)), word);
  move32(word, Address(cell, offsetof(Heap::LaterRun, later)));
  move64(field(offsetof(Heap::FreeRun, later)), word);
  // The caller's first store, of the header, overwrites the link.
  move64(scratch_register, cell);
  give_back(temporaries);
  ret();
  bind(is_last);
  give_back(temporaries);
}

// A large array needs a barrier for every store, and nearly all of them end here.
void StubAssembler::return_if_card_is_set(const Heap& heap) {
  constexpr Register card = temporaries[0];
  Label is_clear = new_label();
  borrow({&card, 1});
  move32(card, second_argument);
  shift(Shift::Right, Width::Bits32, card, std::countr_zero(card_size));
  Address entry(runtime_register, card, 1, static_cast<int32_t>(heap.card_table_offset()));
  evaluate(Predicate::comparison(Width::Bits8, entry, Condition::Equal, 0));
  give_back({&card, 1});
  jump_if(Condition::Equal, is_clear);
  ret();
  bind(is_clear);
}

// Most strings that get here are short and flat, and they have the same length.
void StubAssembler::return_if_characters_decide() {
  auto [right, left, count] = temporaries;
  constexpr int32_t longest = 24;
  Label is_other = new_label();
  Label differs = new_label();
  Label done = new_label();
  borrow(temporaries);
  move64(right, second_argument);
  for (Register value : {scratch_register, right}) {
    branch8(Address(value, Cell::kind_offset), Condition::NotEqual,
            static_cast<int>(CellKind::String), is_other);
    jump_if(Predicate::any_bits(Width::Bits8, Address(value, Cell::flags_offset), String::Wide),
            is_other);
    branch64(Address(value, String::characters_offset), Condition::Equal, 0, is_other);
  }
  move32(count, Address(right, String::length_offset));
  load_address(left, Address(count, -1));
  branch32(left, Condition::AboveOrEqual, longest, is_other);
  move64(left, Address(scratch_register, String::characters_offset));
  move64(right, Address(right, String::characters_offset));
  Label next = here();
  zero_extend(Width::Bits8, scratch_register, Address(left, count, 1, -1));
  branch8(Address(right, count, 1, -1), Condition::NotEqual, scratch_register, differs);
  decrement_and_test(count);
  jump_if(Condition::NotZero, next);
  move32(scratch_register, 1);
  jump(done);
  bind(differs);
  move32(scratch_register, 0);
  bind(done);
  give_back(temporaries);
  ret();
  bind(is_other);
  give_back(temporaries);
}

// The collector finds the saved registers on the stack, and the others as it does for any C++.
Label StubAssembler::emit_slow_path(const Heap& heap, SlowPath path, SlowFunction function,
                                    bool saves_floats) {
  Label label = start();
  if (path == SlowPath::Allocate) return_if_run_is_set_aside();
  if (path == SlowPath::WriteBarrier) return_if_card_is_set(heap);
  if (path == SlowPath::StrictEqual) return_if_characters_decide();
  call_preserving(function, c_clobbered_registers & ~(saves_floats ? 0 : float_registers));
  ret();
  return label;
}

}  // namespace hunch::internal::jit
