// What the bytecode of async functions and modules calls.
#include "runtime/language/async.h"

#include "runtime/errors.h"
#include "runtime/iteration.h"
#include "runtime/language/entries.h"
#include "runtime/objects/operations.h"

namespace hunch::internal::language {

Result<Value> begin_await(Runtime& runtime, Arguments arguments) {
  TRY(await_value(runtime, arguments[0].as<Generator>(), arguments[1]));
  auto* state = arguments[0].as_if<AsyncFunctionState>();
  return state != nullptr ? Value(state->promise) : Value();
}

Result<Value> resolve_async(Runtime& runtime, Arguments arguments) {
  Object* promise = arguments[0].as<AsyncFunctionState>()->promise;
  TRY(resolve_promise(runtime, promise, arguments[1]));
  return promise;
}

Result<Value> reject_async(Runtime& runtime, Arguments arguments) {
  Object* promise = arguments[0].as<AsyncFunctionState>()->promise;
  TRY(reject_promise(runtime, promise, arguments[1]));
  return promise;
}

Result<Value> open_async_iterator(Runtime& runtime, Arguments arguments) {
  Value iterable = arguments[0];
  if (iterable.is_nullish()) return throw_is_not(runtime, iterable, "async iterable");
  Value method = TRY(get_method(runtime, iterable, runtime.symbols.async_iterator));
  if (method.is_undefined()) {
    IteratorRecord record = TRY(get_iterator(runtime, iterable));
    return create_async_from_sync_iterator(runtime, record.iterator, record.next);
  }
  Value iterator = TRY(call_function(runtime, method, iterable));
  if (iterator.is_object()) return iterator;
  return throw_type_error(runtime, "Result of the Symbol.asyncIterator method is not an object");
}

Result<Value> call_import(Runtime& runtime, Arguments arguments) {
  Script* script = arguments[0].as<Function>()->code->script();
  return import_dynamically(runtime, script, arguments[1], arguments[2]);
}

Result<Value> load_import_meta(Runtime& runtime, Arguments arguments) {
  return import_meta_of(runtime, arguments[0].as<Function>()->code->script());
}

}  // namespace hunch::internal::language
