// Makes generators, and resumes them.
#include "runtime/language/generator.h"

#include "runtime/functions/scope.h"
#include "runtime/language/async.h"
#include "runtime/language/entries.h"
#include "runtime/optimizer.h"
#include "runtime/realm.h"

namespace hunch::internal {

namespace {

template <typename T>
T* start(Runtime& runtime, T* generator, Function* function) {
  generator->state = Value::int32(Generator::running);
  generator->function.set(generator, function);
  generator->registers.set(generator, ValueArray::create(runtime, function->code->register_count));
  return generator;
}

AsyncFunctionState* start_async_state(Runtime& runtime, Function* function) {
  auto* state = make_object<AsyncFunctionState>(runtime, AsyncFunctionState::usual_shape(runtime));
  if (function->code->is_async()) state->promise.set(state, Promise::create(runtime));
  return start(runtime, state, function);
}

}  // namespace

Result<Value> Generator::resume(Runtime& runtime, bytecode::ResumeMode mode, Value value) {
  HUNCH_ASSERT(state.as_int32() >= 0);
  TRY(runtime.check_stack());
  Result<Value> result = enter_directly(runtime, prepare_to_resume(mode, value));
  if (result.threw() || state.as_int32() == running) finish();
  return result;
}

Shape* AsyncFunctionState::usual_shape(Runtime& runtime) {
  Realm& realm = runtime.realm();
  if (auto* shape = realm.slot<Shape>(RealmSlot::AsyncStateShape)) return shape;
  return realm.set_slot(RealmSlot::AsyncStateShape,
                        Shape::root(runtime, nullptr, kinds.first, sizeof(AsyncFunctionState)));
}

void Generator::finish() {
  state = Value::int32(finished);
  resume_value.set_without_barrier(Value());
  registers.set_without_barrier(nullptr);
}

Result<Value> language::new_generator(Runtime& runtime, Arguments arguments) {
  auto* function = arguments[0].as<Function>();
  if (!function->code->is_generator()) return start_async_state(runtime, function);
  Shape* shape = generator_shape_of(runtime, function);
  Generator* generator = function->code->is_async() ? make_object<AsyncGenerator>(runtime, shape)
                                                    : make_object<Generator>(runtime, shape);
  return start(runtime, generator, function);
}

Result<Value> language::new_module_generator(Runtime& runtime, Arguments arguments) {
  AsyncFunctionState* state = start_async_state(runtime, arguments[0].as<Function>());
  state->module_scope.set(state, arguments[1].as<Scope>());
  return state;
}

Result<Value> language::mark_delegating(Runtime& runtime, Arguments arguments) {
  arguments[0].as<Generator>()->resume_mode = Value::int32(Generator::delegating);
  return Value();
}

}  // namespace hunch::internal
