// Code for calls to script functions, native functions and helpers.
#include "jit/backend/call_layout.h"
#include "jit/backend/code_generator.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

void CodeGenerator::pass_inputs(const CallLayout& layout, RegisterSet omitted) {
  std::vector<Move> moves;
  for (size_t i = 0; i < layout.inputs.size(); i++) {
    Location destination = layout.inputs[i];
    if ((omitted & only(destination.index())) == 0) moves.push_back({destination, location(i)});
  }
  mover_.emit_parallel(moves);
}

// Calls between compiled functions do not track the realm, so each tells C++ of its own.
void CodeGenerator::publish_realm() { masm_.move32(current_realm_address, graph_.realm); }

void CodeGenerator::check_for_exception() {
  if (node()->on_exception == OnException::Continue) return;
  bool propagates = node()->on_exception == OnException::Propagate;
  masm_.branch64(result_register, Condition::Equal, 0,
                 propagates ? exception_exit() : deoptimization_exit(DeoptReason::Exception));
}

void CodeGenerator::emit_call() {
  const auto& target = node()->pointed_payload<CallTarget>();
  CallLayout layout = layout_of_call(node());
  if (target.native_entry != nullptr) {
    emit_native_call(target, layout);
  } else {
    emit_script_call(target, layout);
  }
  check_for_exception();
}

void CodeGenerator::emit_script_call(const CallTarget& target, const CallLayout& layout) {
  // Compiled code does not miss what it never reads, but the interpreter would copy it.
  RegisterSet omitted = 0;
  if (target.is_self || target.likely_entry != nullptr) {
    if (!target.reads_this) omitted |= set_of({this_register});
    if (!target.reads_new_target) omitted |= set_of({new_target_register});
    if (target.is_self && program_.omits_callee()) omitted |= set_of({callee_register});
    if (!needs_count(target.parameter_count, target.reads_actual_arguments)) {
      omitted |= set_of({count_register});
    }
  }
  pass_inputs(layout, omitted);
  uint32_t count = layout.inputs.size() - FirstArgumentInput;
  uint32_t expected = target.code != nullptr ? target.parameter_count : register_argument_count;
  for (uint32_t i = count; i < std::min(expected, register_argument_count); i++) {
    masm_.move32(argument_registers[i], Value::undefined_bits);
  }
  auto pass_constants = [this, count](RegisterSet wanted) {
    for_each_register(wanted, [&](RegisterIndex index) {
      masm_.move32(register_at(index),
                   index == index_of(count_register) ? count : Value::undefined_bits);
    });
  };
  pass_constants(set_of({count_register}) & ~omitted);

  CallSite site = make_site(true);
  if (target.is_self) {
    masm_.call(start_);
    return record_site(site);
  }
  if (target.code == nullptr) return emit_unknown_call(site);

  Address entry = address_of_field(target.direct_entry);
  if (target.likely_entry == nullptr) {
    masm_.call_indirect(entry);
    return record_site(site);
  }
  // All entries lie in one region, so the low half of an address tells them apart.
  Label done = masm_.new_label();
  masm_.branch32(entry, Condition::NotEqual, reinterpret_cast<intptr_t>(target.likely_entry),
                 defer([=, this] {
                   pass_constants(omitted);
                   masm_.call_indirect(entry);
                   record_site(site);
                   masm_.jump(done);
                 }));
  masm_.call_address(target.likely_entry);
  record_site(site);
  masm_.bind(done);
}

// May overwrite the scratch register, and use it.
Address CodeGenerator::address_of_field(const void* in_cell) {
  auto offset = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(in_cell));
  if (offset < near_heap_size) return runtime_field(offset);
  masm_.move64(scratch_register, reinterpret_cast<intptr_t>(in_cell));
  return Address(scratch_register);
}

void CodeGenerator::emit_unknown_call(const CallSite& site) {
  Label done = masm_.new_label();
  Label is_no_script_function = defer([=, this] {
    publish_realm();
    masm_.call_address(stubs_.generic_entry);
    CallSite through_stub = site;
    through_stub.call_offset = -static_cast<int>(word_size + sizeof(Call));
    record_site(through_stub);
    masm_.jump(done);
  });
  Label is_other_cell = defer([=, this] {
    masm_.branch8(Address(callee_register, Cell::kind_offset), Condition::NotEqual,
                  static_cast<int>(CellKind::BoundFunction), is_no_script_function);
    masm_.move64(scratch_register, Address(callee_register, offsetof(BoundFunction, target)));
    masm_.branch8(Address(scratch_register, Cell::kind_offset), Condition::NotEqual,
                  static_cast<int>(CellKind::Function), is_no_script_function);
    publish_realm();
    masm_.call_address(stubs_.bound_entry);
    record_site(site);
    masm_.jump(done);
  });
  if (Type type = node()->inputs[CalleeInput]->type(); !type.is(Type::Cell)) {
    jump_unless_cell(callee_register, type, is_no_script_function);
  }
  masm_.branch8(Address(callee_register, Cell::kind_offset), Condition::NotEqual,
                static_cast<int>(CellKind::Function), is_other_cell);
  masm_.move64(scratch_register, Address(callee_register, Function::code_offset));
  masm_.call_indirect(Address(scratch_register, offsetof(FunctionCode, direct_entry)));
  record_site(site);
  masm_.bind(done);
}

void CodeGenerator::emit_native_call(const CallTarget& target, const CallLayout& layout) {
  pass_inputs(layout);
  masm_.load_address(scratch_register, Address(stack_pointer, sizeof(Call)));
  masm_.move64(Address(stack_pointer, offsetof(Call, arguments)), scratch_register);
  masm_.move32(Address(stack_pointer, offsetof(Call, count)),
               layout.inputs.size() - FirstArgumentInput);
  masm_.move64(c_argument_registers[0], runtime_register);
  masm_.move64(c_argument_registers[1], stack_pointer);
  call_runtime(target.native_entry, 0);
}

void CodeGenerator::emit_helper_call() {
  const auto& helper = node()->pointed_payload<Helper>();
  CallLayout layout = layout_of_call(node());
  pass_inputs(layout);
  if (helper.takes_runtime) masm_.move64(c_argument_registers[0], runtime_register);
  if (helper.packed_from >= 0) {
    masm_.load_address(scratch_register, Address(stack_pointer, layout.packed_offset));
    masm_.move64(operand_at(layout.packed_pointer), scratch_register);
    masm_.move64(operand_at(layout.packed_count), layout.inputs.size() - helper.packed_from);
  }
  call_runtime(helper.function);

  // C++ leaves the upper bits of a narrow result undefined.
  if (helper.result == Representation::Int32) masm_.move32(result_register, result_register);
  if (helper.result == Representation::Boolean) {
    masm_.zero_extend(Width::Bits8, result_register, result_register);
  }
  if (node()->has_trait(MayThrow)) check_for_exception();
}

void CodeGenerator::call_runtime(const void* function, int8_t call_offset) {
  if (!node()->has_trait(MayThrow | MayCollect | MayRunScript)) return masm_.call_address(function);
  publish_realm();
  if (has_link_register) {
    masm_.move64(second_slow_argument, reinterpret_cast<intptr_t>(function));
    masm_.call_address(stubs_.call_out);
  } else {
    masm_.move64(exit_stack_pointer_address, stack_pointer);
    masm_.call_address(function);
  }
  CallSite site = make_site(node()->has_trait(MayThrow));
  site.call_offset = call_offset;
  record_site(site);
}

}  // namespace hunch::internal::jit
