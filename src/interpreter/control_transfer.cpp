// The rare ways in which control moves between frames: exceptions, interrupts and compiled loops.
#include "heap/native_stack.h"
#include "interpreter/slow_paths.h"
#include "runtime/optimizer.h"
#include "runtime/values/conversions.h"

namespace hunch::internal::interpreter {

Continuation continue_in(Runtime& runtime, Frame* frame, Result<Value> result) {
  if (frame == nullptr) return {nullptr, result};
  if (result.threw()) return {unwind(runtime, frame), result};
  complete_instruction(frame, result.value());
  return {frame, result};
}

void complete_instruction(Frame* frame, Value result) {
  bytecode::Instruction instruction = frame->code->bytecode()->at(frame->offset());
  Op op = instruction.op();
  uint32_t next = instruction.next_offset();
  if (is_construction(op)) {
    if (!result.is_object()) result = frame->constructed;
  } else if (op == Op::InstanceOf) {
    result = Value::boolean(to_boolean(result));
  } else if (instruction.info().has(bytecode::Operand::Sense)) {
    bool holds = to_boolean(result) == (instruction.operand(bytecode::Operand::Sense) != 0);
    if (holds && instruction.has_target()) next = instruction.target();
    result = Value::boolean(holds);
  }
  if (instruction.has_output()) frame->registers()[instruction.output()] = result;
  frame->pc = frame->code->first_instruction + next;
}

Frame* unwind(Runtime& runtime, Frame* frame) {
  if (runtime.termination() != Termination::None) return nullptr;
  for (; frame != nullptr; frame = frame->caller) {
    if (const bytecode::Handler* handler = frame->code->bytecode()->handler_for(frame->offset())) {
      frame->pc = frame->code->first_instruction + handler->target;
      break;
    }
  }
  return frame;
}

Continuation service_loop(Runtime& runtime, Frame* frame) {
  if (runtime.poll().threw()) return continue_in(runtime, frame, Exception{});
  Continuation carry_on = {frame, Value()};
  if (frame->code->budget >= 0) return carry_on;
  if (runtime.optimizer == nullptr) {
    frame->code->budget = INT32_MAX;
    return carry_on;
  }
  CompiledCode* code = runtime.optimizer->loop_is_hot(frame);
  if (code == nullptr) return carry_on;

  clear_dead_stack(runtime.limits().stack_limit());
  Optimizer::LoopExit exit = runtime.optimizer->enter_loop(code, frame);
  if (exit.frame == nullptr) return continue_in(runtime, frame->caller, exit.result);
  if (exit.has_run) return continue_in(runtime, exit.frame, exit.result);
  return {exit.frame, Value()};
}

}  // namespace hunch::internal::interpreter
