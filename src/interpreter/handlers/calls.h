// Handlers for calls. One interpreted function calls another without leaving the loop.
#pragma once

#include "interpreter/generic_ops.h"
#include "interpreter/slow_paths.h"
#include "runtime/language/runtime_functions.h"
#include "runtime/realm.h"

namespace hunch::internal::interpreter {

// Whether a slot's state already covers the callee.
HUNCH_IN_LOOP bool covers(CellRef<Cell> target, CallSlot::State state, Value callee) {
  if (HUNCH_LIKELY(callee.is_cell() && target == callee.as_cell())) return true;
  if (state == CallSlot::State::Many) return true;
  return callee.is<Function>() && target == callee.as<Function>()->code;
}

template <Op op>
HUNCH_IN_LOOP void probe_call(Step<op> step, Value callee) {
  const Prober* prober = step.machine.stack.prober;
  if (HUNCH_LIKELY(prober == nullptr)) return;
  const Script* script = step.code()->script();
  bool is_within = callee.is<Function>() && callee.as<Function>()->code->script() == script;
  if (!is_within || script != prober->unprobed_script) step.probe();
}

template <Op op>
HUNCH_IN_LOOP CallSlot* record_call(Step<op> step, Value callee) {
  if constexpr (bytecode::is_call(op)) probe_call(step, callee);
  auto* slot = step.template slot<CallSlot>();
  slot->count += slot->count != UINT32_MAX;
  if (HUNCH_UNLIKELY(!covers(slot->target, slot->state, callee))) {
    slot->record_target(step.code(), callee);
  }
  return slot;
}

template <Op op>
HUNCH_IN_LOOP void record_second_target(Step<op> step, CallSlot* slot, Value target) {
  if (HUNCH_UNLIKELY(!covers(slot->second_target, slot->second_state, target))) {
    slot->record_second_target(step.code(), target);
  }
}

HUNCH_IN_LOOP void record_list(CallSlot* slot, Value list) {
  slot->list_lengths |=
      Lengths::bit_for(list.is_object() ? list.as_object()->elements()->length() : Lengths::limit);
}

// For the built-ins whose work is to make a call.
HUNCH_IN_LOOP void record_forwarding(Step<Op::Call> step, CallSlot* slot, NativeFunction* callee) {
  BuiltinId id = callee->id();
  if (id == BuiltinId::FunctionCall || id == BuiltinId::FunctionApply) {
    record_second_target(step, slot, step.in(2));
    if (id == BuiltinId::FunctionApply && step.list_size() > 1)
      record_list(slot, step.list_item(1));
  } else if (id == BuiltinId::ReflectApply && step.list_size() > 2) {
    record_second_target(step, slot, step.list_item(0));
    record_list(slot, step.list_item(2));
  }
}

// Copies the instruction's list to the stack. Null after an overflow.
template <Op op>
HUNCH_IN_LOOP Value* push_list(Step<op> step) {
  uint32_t count = step.list_size();
  Result<Value*> pushed = step.machine.stack.try_push(step.call_out(), count);
  if (HUNCH_UNLIKELY(pushed.threw())) return nullptr;
  Value* values = pushed.value();
  for (uint32_t i = 0; i < count; i++) values[i] = step.list_item(i);
  return values;
}

// Enters a function for which nothing else needs doing, with the instruction's list as arguments.
template <Op op>
HUNCH_IN_LOOP bool try_enter(Step<op> step, Function* callee, Value this_value, Value new_target) {
  Machine& machine = step.machine;
  FunctionCode* code = callee->code;
  int64_t budget = int64_t{code->budget} - code->call_cost;
  size_t words = frame_words + code->register_count;
  if (HUNCH_UNLIKELY(budget < 0 || code->compiled || code->needs_general_entry ||
                     !machine.stack.has_room_for(words) ||
                     machine.runtime.limits().is_interrupted())) {
    return false;
  }
  code->budget = static_cast<int32_t>(budget);
  code->call_count += code->call_count != UINT32_MAX;

  auto* frame = reinterpret_cast<Frame*>(machine.stack.push(words));
  frame->caller = machine.frame();
  frame->code = code;
  frame->pc = code->first_instruction;
  Value* parameters = set_fixed_registers(frame, callee, this_value, new_target);
  uint32_t count = step.list_size();
  uint32_t parameter_count = code->parameter_count;
  for (uint32_t i = 0; i < parameter_count; i++) {
    parameters[i] = HUNCH_LIKELY(i < count) ? step.list_item(i) : Value();
  }
  machine.switch_to(frame, code, frame->pc);
  return true;
}

// Pops the arguments. If the callee's frame sits above them, entering it covers them again.
template <Op op>
HUNCH_IN_LOOP Outcome finish_call(Step<op> step, Result<Value> result) {
  step.machine.stack.pop_to_end_of(step.machine.frame());
  return step.finish_or_enter(result);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Call> step) {
  Value callee = step.in(1);
  Value this_value = step.in(2);
  CallSlot* slot = record_call(step, callee);
  Runtime& runtime = step.call_out();
  if (HUNCH_LIKELY(callee.is<Function>())) {
    if (HUNCH_LIKELY(try_enter(step, callee.as<Function>(), this_value, {}))) return Outcome::Next;
  } else if (auto* native = callee.as_if<NativeFunction>()) {
    record_forwarding(step, slot, native);
  }
  Value* arguments = push_list(step);
  if (arguments == nullptr) return Outcome::Threw;
  if (callee.is<NativeFunction>() && !is_call_or_apply(callee)) {
    Call call = {callee.as<Callable>(), this_value, {}, arguments, step.list_size()};
    Result<Value> result = enter(runtime, call);
    step.machine.stack.top = arguments;
    return step.finish_or_throw(result);
  }
  return finish_call(step, start_call(runtime, callee, this_value, {arguments, step.list_size()}));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::CallWithArray> step) {
  Value callee = step.in(1);
  Value this_value = step.in(2);
  CallSlot* slot = record_call(step, callee);
  if (HUNCH_UNLIKELY(is_call_or_apply(callee))) record_second_target(step, slot, this_value);
  record_list(slot, step.in(3));
  Runtime& runtime = step.call_out();
  auto arguments = push_elements(runtime, step.in(3));
  if (arguments.threw()) return Outcome::Threw;
  return finish_call(step, start_call(runtime, callee, this_value, arguments.value()));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Construct> step) {
  Value callee = step.in(1);
  Value new_target = step.in(2);
  record_second_target(step, record_call(step, callee), new_target);
  Runtime& runtime = step.call_out();
  Result<Value> this_value = begin_construct(runtime, step.machine.frame(), callee, new_target);
  if (HUNCH_UNLIKELY(this_value.threw())) return Outcome::Threw;
  if (HUNCH_LIKELY(callee.is<Function>() &&
                   try_enter(step, callee.as<Function>(), this_value.value(), new_target))) {
    return Outcome::Next;
  }
  Value* arguments = push_list(step);
  if (arguments == nullptr) return Outcome::Threw;
  return finish_call(step, start_construct(runtime, callee, this_value.value(), new_target,
                                           {arguments, step.list_size()}));
}

template <Op op>
  requires one_of<op, Op::ConstructWithArray, Op::ConstructForwarding>
HUNCH_IN_LOOP Outcome execute(Step<op> step) {
  Value callee = step.in(1);
  Value new_target = step.in(2);
  record_second_target(step, record_call(step, callee), new_target);
  Runtime& runtime = step.call_out();
  Frame* frame = step.machine.frame();
  Result<Value> this_value = begin_construct(runtime, frame, callee, new_target);
  if (this_value.threw()) return Outcome::Threw;
  auto arguments = op == Op::ConstructWithArray
                       ? push_elements(runtime, step.in(3))
                       : std::span(frame->arguments, frame->argument_count);
  if (arguments.threw()) return Outcome::Threw;
  step.template slot<CallSlot>()->list_lengths |= Lengths::bit_for(arguments.value().size());
  return finish_call(
      step, start_construct(runtime, callee, this_value.value(), new_target, arguments.value()));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::CallRuntime> step) {
  step.probe();
  Value* arguments = push_list(step);
  if (arguments == nullptr) return Outcome::Threw;
  RuntimeEntry entry = entry_of(static_cast<bytecode::RuntimeFunction>(step.small(1)));
  Result<Value> result = entry(step.call_out(), arguments, step.list_size());
  step.machine.stack.top = arguments;
  return step.finish_or_throw(result);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::InstanceOf> step) {
  Value value = step.in(1);
  Value constructor = step.in(2);
  CallSlot* slot = record_call(step, constructor);
  if (!value.is_object()) slot->flags |= CallSlot::SawPrimitive;
  return step.finish_or_throw(generic::instance_of(step.call_out(), value, constructor));
}

HUNCH_IN_LOOP Outcome return_value(Machine& machine, Value value) {
  Frame* caller = machine.frame()->caller;
  if (HUNCH_UNLIKELY(caller == nullptr)) {
    machine.result = value;
    return Outcome::Left;
  }
  machine.switch_to(caller);
  auto waiting = static_cast<Op>(*machine.pc);
  if (HUNCH_LIKELY(waiting == Op::Call)) return Step<Op::Call>{machine}.finish(value);
  if (waiting == Op::Construct) {
    return Step<Op::Construct>{machine}.finish(value.is_object() ? value : caller->constructed);
  }
  complete_instruction(caller, value);
  machine.pc = caller->pc;
  return Outcome::Next;
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Return> step) {
  return return_value(step.machine, step.in(0));
}

}  // namespace hunch::internal::interpreter
