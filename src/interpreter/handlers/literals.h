// Handlers that make objects.
#pragma once

#include "interpreter/generic_ops.h"
#include "interpreter/handlers/calls.h"
#include "runtime/objects/array.h"

namespace hunch::internal::interpreter {

HUNCH_IN_LOOP Outcome execute(Step<Op::NewObject> step) {
  Runtime& runtime = step.call_out();
  auto* slot = step.slot<ValueSlot>();
  auto* shape = static_cast<Shape*>(slot->cell);
  if (HUNCH_UNLIKELY(shape == nullptr)) {
    shape = generic::object_literal_shape(runtime, step.code(), slot, step.index(1));
  }
  uint32_t count = step.list_size();
  if (HUNCH_LIKELY(count <= Shape::max_inline_slots)) {
    auto* object = make_object<Object>(runtime, shape);
    auto* slots = reinterpret_cast<Value*>(object + 1);
    for (uint32_t i = 0; i < count; i++) slots[i] = step.list_item(i);
    return step.finish(object);
  }
  Value* values = push_list(step);
  if (values == nullptr) return Outcome::Threw;
  return finish_call(step, generic::new_object(runtime, shape, values, count));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::NewArray> step) {
  Value* values = push_list(step);
  if (values == nullptr) return Outcome::Threw;
  return finish_call(step, generic::new_array(step.call_out(), values, step.list_size()));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::NewClosure> step) {
  Runtime& runtime = step.call_out();
  FunctionCode* code = step.code()->inner_function(step.index(2));
  return step.finish(Function::create(runtime, code, step.in(1)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::NewRegExp> step) {
  return step.finish_or_throw(generic::new_regexp(step.call_out(), step.code(),
                                                  step.slot<ValueSlot>(), step.in(1), step.in(2)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::NewArguments> step) {
  Frame* frame = step.machine.frame();
  auto* callee = frame->registers()[bytecode::callee_register].as<Function>();
  bool is_sloppy = step.small(1) != 0;
  step.saw(Lengths::bit_for(frame->argument_count));
  return step.finish_or_throw(create_arguments(step.call_out(), callee, is_sloppy,
                                               {frame->arguments, frame->argument_count}));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::NewRest> step) {
  Frame* frame = step.machine.frame();
  uint64_t first = std::min<uint64_t>(step.small(1), frame->argument_count);
  step.saw(Lengths::bit_for(frame->argument_count - first));
  return step.finish_or_throw(
      Array::create(step.call_out(), {frame->arguments + first, frame->argument_count - first}));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetTemplate> step) {
  return step.finish_or_throw(
      generic::get_template(step.call_out(), step.code(), step.slot<ValueSlot>(), step.index(1)));
}

}  // namespace hunch::internal::interpreter
