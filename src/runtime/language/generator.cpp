// Makes generators, and resumes them.
#include "runtime/language/generator.h"

#include "runtime/language/entries.h"

namespace hunch::internal {

Result<Value> Generator::resume(Runtime& runtime, bytecode::ResumeMode mode, Value value) {
  HUNCH_ASSERT(state.as_int32() >= 0);
  TRY(runtime.check_stack());
  resume_mode = Value::int32(static_cast<int32_t>(mode));
  resume_value.set(this, value);
  has_yielded_result = false;
  Result<Value> result = enter(runtime, {function, Value(), this, nullptr, 0});
  if (result.threw() || state.as_int32() == running) finish();
  return result;
}

void Generator::finish() {
  state = Value::int32(finished);
  resume_value.set_without_barrier(Value());
  registers.set_without_barrier(nullptr);
}

Result<Value> language::mark_delegating(Runtime& runtime, Arguments arguments) {
  arguments[0].as<Generator>()->has_yielded_result = true;
  return Value();
}

}  // namespace hunch::internal
