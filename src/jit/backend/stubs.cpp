// Generates the shared stubs, and holds the C++ that they call.
#include "jit/backend/stubs.h"

#include <ranges>

#include "assembler/assembler.h"
#include "heap/block_space.h"
#include "interpreter/interpreter.h"
#include "jit/deopt/deoptimizer.h"
#include "runtime/errors.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/functions/native_function.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal::jit {

namespace {

using enum Register;

Result<Value> call_any_value(Runtime& runtime, const Call& call) {
  Value callee = Value::from_bits(reinterpret_cast<uintptr_t>(call.callee));
  // A function that is being resumed has its generator in the place of new.target.
  bool is_resumed = callee.is<Function>() && !call.new_target.is_callable();
  if (call.is_construct() && !is_resumed && !is_constructor(callee)) {
    return throw_subject_is_not(runtime, callee, "a constructor");
  }
  if (!callee.is_callable()) return throw_subject_is_not(runtime, callee, "a function");
  if (call.callee->realm != nullptr) runtime.current_realm = call.callee->realm;
  TRY(runtime.check_stack());
  return call.callee->entry(runtime, call);
}

[[noreturn]] void report_false_claim(Runtime& runtime, uint32_t node_id) {
  StackFrame frame = *newest_frame(runtime);
  std::string text = fmt::format("a claim about v{} is false, at offset {} of '{}'", node_id,
                                 frame.offset, frame.code->name());
  fail_check(text.c_str(), __FILE__, __LINE__);
}

template <SlowPath path>
uint64_t run_slow_path(Runtime& runtime, uint64_t first, uint64_t second) {
  Value value = Value::from_bits(first);
  auto word = [](const void* pointer) { return reinterpret_cast<uint64_t>(pointer); };
  switch (path) {
    case SlowPath::Poll:
      return !runtime.poll().threw();
    case SlowPath::Allocate:
      return word(runtime.heap.allocate(first));
    case SlowPath::WriteBarrier:
      remember_store(value.as_cell(), reinterpret_cast<const void*>(second));
      return 0;
    case SlowPath::RopeAt:
      return value.as_string()->at(static_cast<uint32_t>(second));
    case SlowPath::FromCharCode:
      return word(String::from_code_unit(runtime, static_cast<char16_t>(first)));
    case SlowPath::StrictEqual:
      return strictly_equal(value, Value::from_bits(second));
    case SlowPath::ToBoolean:
      return to_boolean(value);
    case SlowPath::TruncateFloat64:
      return static_cast<uint32_t>(double_to_int32(std::bit_cast<double>(first)));
    case SlowPath::AncestryOf:
      return word(ancestry_of(runtime, shape_of(value.as_cell())));
    case SlowPath::TableEntry:
      return fill_method_table(runtime, shape_of(value.as_cell()), second);
    case SlowPath::FalseClaim:
      report_false_claim(runtime, static_cast<uint32_t>(first));
    case SlowPath::Count:
      break;
  }
  HUNCH_UNREACHABLE();
}

using SlowFunction = uint64_t (*)(Runtime&, uint64_t, uint64_t);
constexpr size_t slow_path_count = static_cast<size_t>(SlowPath::Count);
constexpr auto slow_functions = []<size_t... paths>(std::index_sequence<paths...>) {
  return std::array<SlowFunction, slow_path_count>{run_slow_path<static_cast<SlowPath>(paths)>...};
}(std::make_index_sequence<slow_path_count>());

constexpr Address activation_address = runtime_field(offsetof(Runtime, activation));
constexpr int32_t trampoline_offset = offsetof(CompiledActivation, trampoline_stack_pointer);

class StubAssembler : public Assembler {
 public:
  Label emit_enter_function();
  Label emit_enter_loop();
  Label emit_generic_entry();
  Label emit_bound_entry(Label generic_entry);
  Label emit_deoptimize(Deoptimizer& deoptimizer, Label on_return);
  Label emit_slow_path(const Heap& heap, SlowPath path, bool saves_floats);

 private:
  Label start() {
    align(16);
    return here();
  }
  void return_if_card_is_set(const Heap& heap);
  void return_if_characters_decide();
  void arrive_from_host();
  void call_and_return_to_host(Register entry);
};

// Compiled code preserves no register that could hold the stack pointer, so the activation does.
void StubAssembler::arrive_from_host() {
  for (Register preserved : c_preserved_registers) push(preserved);
  move64(runtime_register, Rdi);
  move64(number_tag_register, static_cast<int64_t>(Value::number_tag));
  move64(Rax, activation_address);
  move64(Address(Rax, trampoline_offset), stack_pointer);
  sub64(stack_pointer, word_size);
}

void StubAssembler::call_and_return_to_host(Register entry) {
  call_indirect(entry);
  move64(Rcx, activation_address);
  move64(stack_pointer, Address(Rcx, trampoline_offset));
  for (Register preserved : std::views::reverse(c_preserved_registers)) pop(preserved);
  ret();
}

Label StubAssembler::emit_enter_function() {
  constexpr Register call = Rbx;
  constexpr Register entry = Rbp;
  constexpr Register arguments = R12;
  Label label = start();
  Label in_registers = new_label();
  Label all_loaded = new_label();
  arrive_from_host();
  move64(call, Rsi);
  move64(entry, Rdx);
  move32(count_register, Address(call, offsetof(Call, count)));
  move64(arguments, Address(call, offsetof(Call, arguments)));

  compare32(count_register, register_argument_count);
  jump_if(Condition::BelowOrEqual, in_registers);
  move32(Rdx, count_register);
  and32(Rdx, 1);
  shift(Shift::Left, Width::Bits32, Rdx, 3);
  sub64(stack_pointer, Rdx);
  move32(Rcx, count_register);
  Label next = here();
  push(Address(arguments, Rcx, word_size, -word_size));
  sub32(Rcx, 1);
  compare32(Rcx, register_argument_count);
  jump_if(Condition::Above, next);

  bind(in_registers);
  sub64(stack_pointer, register_argument_count * word_size);
  for (Register argument : argument_registers) move32(argument, Value::undefined_bits);
  for (uint32_t i = 0; i < register_argument_count; i++) {
    compare32(count_register, i);
    jump_if(Condition::Equal, all_loaded);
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
  move64(loop_frame_register, Rsi);
  call_and_return_to_host(Rdx);
  return label;
}

Label StubAssembler::emit_generic_entry() {
  static_assert(sizeof(Call) % 16 == word_size, "the stack must stay aligned");
  Label label = start();
  load_address(scratch_register, Address(stack_pointer, word_size));
  move64(exit_stack_pointer_address, scratch_register);
  for (uint32_t i = 0; i < register_argument_count; i++) {
    move64(Address(scratch_register, i * word_size), argument_registers[i]);
  }
  sub64(stack_pointer, sizeof(Call));
  move64(Address(stack_pointer, offsetof(Call, callee)), callee_register);
  move64(Address(stack_pointer, offsetof(Call, this_value)), this_register);
  move64(Address(stack_pointer, offsetof(Call, new_target)), new_target_register);
  move64(Address(stack_pointer, offsetof(Call, arguments)), scratch_register);
  move32(Address(stack_pointer, offsetof(Call, count)), count_register);
  move64(Rdi, runtime_register);
  move64(Rsi, stack_pointer);
  call_function(call_any_value);
  add64(stack_pointer, sizeof(Call));
  ret();
  return label;
}

// The target is a script function. Goes straight on to it if all of the arguments then still fit in
// registers.
Label StubAssembler::emit_bound_entry(Label generic_entry) {
  constexpr Register leading = Rbx;
  constexpr Register left = Rbp;
  Label label = start();
  Label all_inserted = new_label();
  compare64(new_target_register, Value::undefined_bits);
  jump_if(Condition::NotEqual, generic_entry);
  move64(leading, Address(callee_register, offsetof(BoundFunction, bound_arguments)));
  move32(left, Address(leading, Cell::header_word_offset));
  compare32(left, 0);
  jump_if(Condition::Equal, all_inserted);
  load_address(scratch_register, Address(count_register, left, 1));
  compare32(scratch_register, register_argument_count);
  jump_if(Condition::Above, generic_entry);
  move32(count_register, scratch_register);
  Label next = here();
  for (uint32_t i = register_argument_count - 1; i > 0; i--)
    move64(argument_registers[i], argument_registers[i - 1]);
  move64(argument_registers[0],
         Address(leading, left, word_size, ValueArray::values_offset - word_size));
  sub32(left, 1);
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
  constexpr Register exit = Rbx;
  bind(on_return);
  sub64(stack_pointer, word_size);
  Label label = here();
  sub64(stack_pointer, sizeof(ExitState));
  for_each_register(allocatable_registers, [&](RegisterIndex index) {
    Address saved(stack_pointer, offsetof(ExitState, registers) + index * word_size);
    if (is_float_index(index)) return move_double(saved, register_at(index));
    move64(saved, register_at(index));
  });
  move64(exit, stack_pointer);
  load_address(Rax, Address(exit, sizeof(ExitState) + word_size));
  move64(Address(exit, offsetof(ExitState, stack_pointer)), Rax);
  and64(stack_pointer, -16);
  move64(Rdi, reinterpret_cast<intptr_t>(&deoptimizer));
  move64(Rsi, exit);
  call_function(+[](Deoptimizer& self, ExitState& state) { self.deoptimize(state); });

  Label is_finished = new_label();
  move64(Rdi, runtime_register);
  move64(Rsi, Address(exit, offsetof(ExitState, frame)));
  zero_extend(Width::Bits8, Rdx, Address(exit, offsetof(ExitState, has_run)));
  move64(Rcx, Address(exit, offsetof(ExitState, result)));
  move64(Rax, Address(exit, offsetof(ExitState, stack_pointer)));
  load_address(stack_pointer, Address(Rax, -word_size));
  compare64(Rsi, 0);
  jump_if(Condition::Equal, is_finished);
  jump_to_address(reinterpret_cast<const void*>(resume_frames));
  bind(is_finished);
  move64(result_register, Rcx);
  ret();
  return label;
}

// A large array needs a barrier for every store, and nearly all of them end here.
void StubAssembler::return_if_card_is_set(const Heap& heap) {
  Address written = second_slow_argument.plus(word_size);
  Address saved_register = written.plus(-word_size);
  Label is_clear = new_label();
  move64(saved_register, Rax);
  move32(Rax, written);
  shift(Shift::Right, Width::Bits32, Rax, std::countr_zero(card_size));
  compare8(Address(runtime_register, Rax, 1, static_cast<int32_t>(heap.card_table_offset())), 0);
  move64(Rax, saved_register);
  jump_if(Condition::Equal, is_clear);
  ret();
  bind(is_clear);
}

// Most strings that get here are short and flat, and they have the same length.
void StubAssembler::return_if_characters_decide() {
  constexpr Register right = Rax;
  constexpr Register left = Rcx;
  constexpr Register count = Rdx;
  constexpr int32_t longest = 24;
  Address second = second_slow_argument.plus(word_size);
  auto transfer = [&](bool is_saving) {
    Address slot = second;
    for (Register saved : {right, left, count}) {
      slot = slot.plus(-word_size);
      move64(is_saving ? slot : Operand(saved), is_saving ? Operand(saved) : slot);
    }
  };
  Label is_other = new_label();
  Label differs = new_label();
  Label done = new_label();
  transfer(true);
  move64(right, second);
  for (Register value : {scratch_register, right}) {
    compare8(Address(value, Cell::kind_offset), static_cast<int>(CellKind::String));
    jump_if(Condition::NotEqual, is_other);
    test8(Address(value, Cell::flags_offset), String::Wide);
    jump_if(Condition::NotZero, is_other);
    compare64(Address(value, String::characters_offset), 0);
    jump_if(Condition::Equal, is_other);
  }
  move32(count, Address(right, String::length_offset));
  load_address(left, Address(count, -1));
  compare32(left, longest);
  jump_if(Condition::AboveOrEqual, is_other);
  move64(left, Address(scratch_register, String::characters_offset));
  move64(right, Address(right, String::characters_offset));
  Label next = here();
  zero_extend(Width::Bits8, scratch_register, Address(left, count, 1, -1));
  compare8(Address(right, count, 1, -1), scratch_register);
  jump_if(Condition::NotEqual, differs);
  sub32(count, 1);
  jump_if(Condition::NotZero, next);
  move32(scratch_register, 1);
  jump(done);
  bind(differs);
  move32(scratch_register, 0);
  bind(done);
  transfer(false);
  ret();
  bind(is_other);
  transfer(false);
}

// The collector finds the saved registers on the stack, and the others as it does for any C++.
Label StubAssembler::emit_slow_path(const Heap& heap, SlowPath path, bool saves_floats) {
  RegisterSet saved = c_clobbered_registers & (saves_floats ? ~0u : general_registers);
  auto transfer = [&](bool is_saving) {
    Address slot(Rbp);
    for_each_register(saved, [&](RegisterIndex index) {
      slot = slot.plus(-word_size);
      Operand to = is_saving ? slot : register_at(index);
      Operand from = is_saving ? register_at(index) : slot;
      if (is_float_index(index)) return move_double(to, from);
      move64(to, from);
    });
  };
  Label label = start();
  if (path == SlowPath::WriteBarrier) return_if_card_is_set(heap);
  if (path == SlowPath::StrictEqual) return_if_characters_decide();
  sub64(stack_pointer, word_size);
  push(Rbp);
  move64(Rbp, stack_pointer);
  sub64(stack_pointer, std::popcount(saved) * word_size);
  and64(stack_pointer, -16);
  transfer(true);
  load_address(Rax, Address(Rbp, 3 * word_size));
  move64(exit_stack_pointer_address, Rax);
  move64(Rdi, runtime_register);
  move64(Rsi, scratch_register);
  move64(Rdx, Address(Rbp, word_size));
  call_function(slow_functions[static_cast<size_t>(path)]);
  move64(scratch_register, Rax);
  transfer(false);
  move64(stack_pointer, Rbp);
  pop(Rbp);
  add64(stack_pointer, word_size);
  ret();
  return label;
}

}  // namespace

bool Stubs::generate(Runtime& runtime, Deoptimizer& deoptimizer) {
  StubAssembler masm;
  Label function_label = masm.emit_enter_function();
  Label loop_label = masm.emit_enter_loop();
  Label generic_label = masm.emit_generic_entry();
  Label bound_label = masm.emit_bound_entry(generic_label);
  Label on_return_label = masm.new_label();
  Label deoptimize_label = masm.emit_deoptimize(deoptimizer, on_return_label);
  std::array<std::array<Label, 2>, slow_path_count> slow_labels;
  for (size_t i = 0; i < slow_path_count; i++) {
    slow_labels[i] = {masm.emit_slow_path(runtime.heap, static_cast<SlowPath>(i), false),
                      masm.emit_slow_path(runtime.heap, static_cast<SlowPath>(i), true)};
  }

  AssembledCode code = masm.finish();
  block = code.install(runtime.executable_memory());
  if (!block) return false;
  auto address_of = [&](Label label) {
    return const_cast<uint8_t*>(block.address()) + code.offset_of(label);
  };
  enter_function = reinterpret_cast<decltype(enter_function)>(address_of(function_label));
  enter_loop = reinterpret_cast<decltype(enter_loop)>(address_of(loop_label));
  generic_entry = address_of(generic_label);
  bound_entry = address_of(bound_label);
  deoptimize = address_of(deoptimize_label);
  deoptimize_on_return = address_of(on_return_label);
  for (size_t i = 0; i < slow_path_count; i++) {
    slow_paths[i] = {address_of(slow_labels[i][0]), address_of(slow_labels[i][1])};
  }
  stress_counter = deoptimizer.stress_counter();
  return true;
}

}  // namespace hunch::internal::jit
