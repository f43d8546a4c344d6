// %AsyncIteratorPrototype%, and the wrapper that lets `for await` take a synchronous iterator.
#include "builtins/builtin.h"
#include "builtins/iterator/iterator.js.h"
#include "runtime/language/async.h"

namespace hunch::internal::builtins {
namespace {

using bytecode::ResumeMode;

Result<Value> wrap_value(Runtime& runtime, const Call& call) {
  return create_iterator_result(runtime, call[0], capture(call, 0).is_true());
}

Result<Value> close_and_rethrow(Runtime& runtime, const Call& call) {
  static_cast<void>(runtime.throw_value(call[0]));
  return iterator_close_on_exception(runtime, capture(call, 0));
}

// Fails with what the promise is to be rejected with.
Result<void> forward(Runtime& runtime, const Call& call, ResumeMode mode,
                     const PromiseCapability& capability) {
  auto [iterator, method] = call.this_value.as<AsyncFromSyncIterator>()->inner;
  if (mode != ResumeMode::Next) {
    method =
        TRY(get_method(runtime, iterator,
                       mode == ResumeMode::Return ? runtime.names.return_ : runtime.names.throw_));
    if (method.is_undefined() && mode == ResumeMode::Return) {
      return capability.settle(runtime, true, create_iterator_result(runtime, call[0], true));
    }
    if (method.is_undefined()) {
      TRY(iterator_close(runtime, iterator));
      return throw_type_error(runtime, "The iterator does not provide a 'throw' method");
    }
  }
  Value result =
      TRY(call_function(runtime, method, iterator, call.from(0).first(std::min(call.count, 1u))));
  if (!result.is_object()) return throw_result_is_no_object(runtime, result);
  bool is_done = to_boolean(TRY(result.as_object()->get(runtime, runtime.names.done)));
  Result<Promise*> awaited =
      Promise::from(runtime, TRY(result.as_object()->get(runtime, runtime.names.value)));
  bool closes_on_rejection = !is_done && mode != ResumeMode::Return;
  if (awaited.threw())
    return closes_on_rejection ? iterator_close_on_exception(runtime, iterator) : Exception{};
  Value on_fulfilled =
      NativeFunction::create(runtime, wrap_value, "", 1, {Value::boolean(is_done)});
  Value on_rejected = closes_on_rejection
                          ? NativeFunction::create(runtime, close_and_rethrow, "", 1, {iterator})
                          : Value();
  awaited.value()->then(runtime, on_fulfilled, on_rejected, capability);
  return {};
}

template <ResumeMode mode>
Result<Value> step_from_sync(Runtime& runtime, const Call& call) {
  PromiseCapability capability = {Promise::create(runtime)};
  if (forward(runtime, call, mode, capability).threw())
    return capability.reject_with_exception(runtime);
  return capability.promise;
}

constexpr PropertySpec from_sync_methods[] = {
    method("next", 1, step_from_sync<ResumeMode::Next>),
    method("return", 1, step_from_sync<ResumeMode::Return>),
    method("throw", 1, step_from_sync<ResumeMode::Throw>),
};

constexpr PropertySpec async_iterator_methods[] = {
    method("@@asyncIterator", 0, return_this),
    script_method("@@asyncDispose", 0, iterator_js::asyncDispose),
};

}  // namespace

constinit const BuiltinObject async_iterator_prototype = {.properties = async_iterator_methods};
constinit const BuiltinObject async_from_sync_iterator_prototype = {
    .inherits_from = Intrinsic::AsyncIteratorPrototype, .properties = from_sync_methods};

}  // namespace hunch::internal::builtins
