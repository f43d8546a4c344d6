// What the handlers leave out of line. The frame's `pc` is saved before any of these is called.
#pragma once

#include <span>

#include "interpreter/generic_ops.h"
#include "interpreter/machine.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/functions/native_function.h"
#include "runtime/language/generator.h"

namespace hunch::internal::interpreter {

// Operators, on any operands. They record the types.

template <Op op>
Result<Value> binary_operator(Runtime& runtime, TypeSlot* slot, Value left, Value right);
template <Op op>
Result<Value> unary_operator(Runtime& runtime, TypeSlot* slot, Value value);
bool strictly_equal_slowly(TypeSlot* slot, Value left, Value right);
Result<Value> loosely_equal_slowly(Runtime& runtime, TypeSlot* slot, Value left, Value right);

// Properties. Those with the suffix are their namesakes in generic_ops.h, except that for an
// accessor they may return `frame_was_pushed`.

Result<Value> get_named_in_loop(Runtime& runtime, FunctionCode* code, PropertySlot* slot,
                                Value base, Cell* name);
Result<Value> set_named_in_loop(Runtime& runtime, FunctionCode* code, PropertySlot* slot,
                                Value base, Cell* name, Value value);

// Calls.

// These three may return `frame_was_pushed`. The arguments are on the interpreter's stack, or stay
// put for as long as the calling frame.
Result<Value> start_resuming(Runtime& runtime, Generator* generator, Value value);
Result<Value> start_call(Runtime& runtime, Value callee, Value this_value,
                         std::span<const Value> arguments);
Result<Value> start_construct(Runtime& runtime, Value callee, Value this_value, Value new_target,
                              std::span<const Value> arguments);
// Checks the callee, and returns its `this`, which also becomes the frame's `constructed`.
inline Result<Value> begin_construct(Runtime& runtime, Frame* frame, Value callee,
                                     Value new_target) {
  TRY(generic::require_constructor(runtime, callee));
  frame->constructed = {};
  if (callee.is<Function>() &&
      callee.as<Function>()->code->constructor_kind == ConstructorKind::Base) {
    frame->constructed = TRY(create_this(runtime, new_target.as_object()));
  }
  return frame->constructed;
}

inline bool is_call_or_apply(Value callee) {
  auto* function = callee.as_if<NativeFunction>();
  return function != nullptr &&
         (function->id() == BuiltinId::FunctionCall || function->id() == BuiltinId::FunctionApply);
}

// Returns the parameters, which follow.
inline Value* set_fixed_registers(Frame* frame, Function* callee, Value this_value,
                                  Value new_target) {
  Value* registers = frame->registers();
  registers[bytecode::callee_register] = callee;
  registers[bytecode::this_register] = this_value;
  registers[bytecode::new_target_register] = new_target;
  registers[bytecode::scope_register] = callee->scope;
  return registers + bytecode::first_parameter_register;
}

// Copies the elements of an array without holes to the stack.
Result<std::span<const Value>> push_elements(Runtime& runtime, Value array);

// Transfers of control.

// The dispatch loop. It goes on at the frame's `pc` until the activation's oldest frame is left, or
// it returns `loop_needs_service`.
Result<Value> run(Runtime& runtime, Stack& stack, Frame* frame);

// Where the loop goes on: at the `pc` of a frame or, without one, out of the activation.
struct Continuation {
  Frame* frame;
  Result<Value> result;
};
// Completes the frame's instruction with the result of its call, and moves its `pc` on.
void complete_instruction(Frame* frame, Value result);
// The nearest frame with a handler for the pending exception, with its `pc` there, or else null.
Frame* unwind(Runtime& runtime, Frame* frame);
// Completes the instruction or unwinds, as the result says. The frame may be null.
Continuation continue_in(Runtime& runtime, Frame* frame, Result<Value> result);
// At the first instruction of a loop, when an interrupt is pending or the budget is used up.
Continuation service_loop(Runtime& runtime, Frame* frame);

}  // namespace hunch::internal::interpreter
