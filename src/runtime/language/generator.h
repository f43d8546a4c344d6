// The suspended state of a generator, an async function or a module.
#pragma once

#include "bytecode/ops.h"
#include "runtime/functions/function.h"

namespace hunch::internal {

class Generator : public Object {
 public:
  static constexpr KindRange kinds = {CellKind::Generator, CellKind::AsyncFunctionState};
  // Other states are the operand of the `Suspend` that it waits at.
  static constexpr int32_t running = -1;
  static constexpr int32_t finished = -2;
  using Object::Object;

  // Runs the function from where it is suspended, until it suspends again, returns or throws. It is
  // finished afterwards unless it suspended. A generator or a module waits at state zero before its
  // first statement, and ignores the mode there.
  Result<Value> resume(Runtime& runtime, bytecode::ResumeMode mode, Value value);

  // The first half of that: the call that goes on with the function.
  Call prepare_to_resume(bytecode::ResumeMode mode, Value value) {
    resume_mode = Value::int32(static_cast<int32_t>(mode));
    resume_value.set(this, value);
    return {function, Value(), this, nullptr, 0};
  }

  // A generator that is suspended in a `yield*` has returned the inner iterator's result object,
  // which is to be handed on as it is. Any other result is a bare value.
  bool has_yielded_result() const { return resume_mode == Value::int32(delegating); }
  static constexpr int32_t delegating = -1;  // in the place of the mode

  // Lets go of what the function holds.
  void finish();

  // In the order of `bytecode::GeneratorField`.
  Value state;        // an int32
  Value resume_mode;  // an int32
  Field<Value> resume_value;
  Field<ValueArray*> registers;  // as many as the bytecode has
  Field<Function*> function;

  static constexpr int32_t fields_offset = 16;
  static constexpr int32_t registers_offset = 40;
  static constexpr int32_t function_offset = 48;
};

}  // namespace hunch::internal
