// Handlers for jumps, exceptions, iteration and generators.
#pragma once

#include "interpreter/generic_ops.h"
#include "interpreter/handlers/calls.h"
#include "runtime/iteration.h"
#include "runtime/language/generator.h"

namespace hunch::internal::interpreter {

HUNCH_IN_LOOP Outcome execute(Step<Op::Jump> step) { return step.jump(); }

HUNCH_IN_LOOP Outcome execute(Step<Op::Loop> step) {
  Machine& machine = step.machine;
  FunctionCode* code = step.code();
  code->budget += static_cast<int32_t>(step.index(0));
  step.jump();
  if (HUNCH_LIKELY(code->budget >= 0 && !machine.runtime.limits().is_interrupted())) {
    return Outcome::Next;
  }
  step.call_out();
  machine.result = loop_needs_service;
  return Outcome::Left;
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Switch> step) {
  Value value = step.in(0);
  if (HUNCH_UNLIKELY(!value.is_int32())) {
    if (value.is_double()) value = Value::number(value.as_double() + 0.0);  // -0 becomes 0
    if (!value.is_int32()) return step.next();
  }
  FunctionCode* code = step.code();
  const bytecode::SwitchTable& table = code->bytecode()->switch_tables[step.index(1)];
  auto position = static_cast<uint64_t>(int64_t{value.as_int32()} - table.low);
  if (position >= table.targets.size()) return step.next();
  step.machine.pc = code->first_instruction + table.targets[position];
  return Outcome::Next;
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Throw> step) {
  step.probe();
  return step.finish_or_throw(step.call_out().throw_value(step.in(0)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Catch> step) {
  return step.finish_or_throw(step.call_out().catch_exception());
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetIterator> step) {
  return step.finish_or_throw(
      generic::get_iterator(step.call_out(), step.code(), step.slot<PropertySlot>(), step.in(1)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::CheckIterator> step) {
  if (HUNCH_LIKELY(step.in(0).is_object())) return step.next();
  return step.finish_or_throw(throw_iterator_is_no_object(step.call_out()));
}

// The elements, if the iterator's next step just reads one of them or finds their end.
HUNCH_IN_LOOP Elements* iterated_elements(FunctionCode* code, Value iterator, Value next) {
  auto* stepped = iterator.as_if<ArrayIterator>();
  if (stepped == nullptr || next != code->realm->intrinsic(Intrinsic::ArrayIteratorNext) ||
      stepped->mode != Value::int32(ArrayIterator::Values) || !stepped->index.is_int32()) {
    return nullptr;
  }
  auto* array = stepped->target.get().as_if<Array>();
  if (array == nullptr || array->has_flags(Object::Sparse)) return nullptr;
  Elements* elements = array->elements();
  auto index = static_cast<uint32_t>(stepped->index.as_int32());
  return index < elements->length() && elements->at(index).is_hole() ? nullptr : elements;
}

HUNCH_IN_LOOP Outcome execute(Step<Op::JumpIfBuiltinIterator> step) {
  Value iterator = step.in(0);
  Value next = step.in(1);
  if (iterated_elements(step.code(), iterator, next) != nullptr) {
    step.saw(TypeSlot::DenseArrayValues);
    return step.decide(true);
  }
  int32_t bit = TypeSlot::bit_for_iterator(iterator, next);
  step.saw(bit);
  return step.decide(bit != TypeSlot::OtherIterator);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::IteratorStep> step) {
  Value iterator = step.in(1);
  Value next = step.in(2);
  if (Elements* elements = iterated_elements(step.code(), iterator, next)) {
    step.saw(TypeSlot::DenseArrayValues);
    auto* stepped = iterator.as<ArrayIterator>();
    int32_t index = stepped->index.as_int32();
    if (static_cast<uint32_t>(index) >= elements->length()) {
      stepped->target.set_without_barrier({});
      return step.finish(Value::hole());
    }
    stepped->index = Value::int32(index + 1);
    return step.finish(elements->at(index));
  }
  step.saw(TypeSlot::bits_for_step(iterator, next));
  return step.finish_or_throw(iterator_step(step.call_out(), iterator, next));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::IteratorSkip> step) {
  step.saw(TypeSlot::bits_for_step(step.in(1), step.in(2)));
  return step.finish_or_throw(iterator_skip(step.call_out(), step.in(1), step.in(2)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::IteratorClose> step) {
  return step.finish_or_throw(
      generic::iterator_close(step.call_out(), step.code(), step.slot<PropertySlot>(), step.in(0)));
}

HUNCH_IN_LOOP Generator* running_generator(const Machine& machine) {
  return machine.registers[bytecode::new_target_register].as<Generator>();
}

// All but the callee and new.target.
HUNCH_IN_LOOP void copy_generator_registers(const Value* from, Value* to, uint32_t count) {
  to[bytecode::this_register] = from[bytecode::this_register];
  std::copy(from + bytecode::scope_register, from + count, to + bytecode::scope_register);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Suspend> step) {
  Generator* generator = running_generator(step.machine);
  generator->state = Value::int32(static_cast<int32_t>(step.index(0)));
  ValueArray* saved = generator->registers;
  copy_generator_registers(step.machine.registers, saved->data(), step.code()->register_count);
  write_barrier(saved);
  return return_value(step.machine, step.in(1));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::Resume> step) {
  Generator* generator = running_generator(step.machine);
  generator->state = Value::int32(Generator::running);
  copy_generator_registers(generator->registers->data(), step.machine.registers,
                           step.code()->register_count);
  return step.next();
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetGeneratorField> step) {
  return step.finish((&running_generator(step.machine)->state)[step.small(1)]);
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetGeneratorState> step) {
  Value value = step.in(1);
  return step.finish(value.has_kind(CellKind::Generator) ? value.as<Generator>()->state
                                                         : Value::int32(Generator::running));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::ResumeGenerator> step) {
  return step.finish_or_enter(
      start_resuming(step.call_out(), step.in(1).as<Generator>(), step.in(2)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::JumpIfDelegating> step) {
  return step.decide(step.in(0).as<Generator>()->has_yielded_result());
}

}  // namespace hunch::internal::interpreter
