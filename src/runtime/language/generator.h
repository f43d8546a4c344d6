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
  // finished afterwards unless it suspended.
  Result<Value> resume(Runtime& runtime, bytecode::ResumeMode mode, Value value);

  // In the order of `bytecode::GeneratorField`.
  Value state;        // an int32
  Value resume_mode;  // an int32
  Field<Value> resume_value;
  Field<ValueArray*> registers;  // as many as the bytecode has
  Field<Function*> function;

  static constexpr int32_t fields_offset = 16;
  static constexpr int32_t registers_offset = 40;
};

}  // namespace hunch::internal
