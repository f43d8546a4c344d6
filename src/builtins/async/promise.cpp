// The Promise constructor and its prototype.
#include "runtime/promises/promise.h"

#include "builtins/async/combinators.h"
#include "builtins/builtin.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> construct_promise(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  if (!call[0].is_callable())
    return throw_type_error(runtime, "Promise resolver {} is not a function", describe(call[0]));
  Promise* promise =
      call.new_target == Value(call.callee)
          ? Promise::create(runtime)
          : make_object<Promise>(runtime,
                                 TRY(prototype_from_constructor(runtime, call.new_target,
                                                                Intrinsic::PromisePrototype)));
  PromiseCapability functions = promise->create_resolving_functions(runtime);
  if (call_function(runtime, call[0], Value(), {functions.resolve, functions.reject}).threw()) {
    return functions.reject_with_exception(runtime);
  }
  return promise;
}

Result<Value> resolve(Runtime& runtime, const Call& call) {
  TRY(this_as<Object>(runtime, call));
  return promise_resolve(runtime, call.this_value, call[0]);
}

Result<Value> reject(Runtime& runtime, const Call& call) {
  PromiseCapability capability = TRY(PromiseCapability::create(runtime, call.this_value));
  TRY(capability.settle(runtime, false, call[0]));
  return capability.promise;
}

Result<Value> try_call(Runtime& runtime, const Call& call) {
  PromiseCapability capability = TRY(PromiseCapability::create(runtime, call.this_value));
  Result<Value> result = call_function(runtime, call[0], Value(), call.from(1));
  if (result.threw()) return capability.reject_with_exception(runtime);
  TRY(capability.settle(runtime, true, result.value()));
  return capability.promise;
}

Result<Value> with_resolvers(Runtime& runtime, const Call& call) {
  PromiseCapability capability = TRY(PromiseCapability::create(runtime, call.this_value));
  capability.expose_functions(runtime);
  Object* result = Object::create(runtime);
  result->define_directly(PropertyKey::from_ascii(runtime, "promise"), capability.promise);
  result->define_directly(runtime.names.resolve, capability.resolve);
  result->define_directly(PropertyKey::from_ascii(runtime, "reject"), capability.reject);
  return result;
}

Result<Value> catch_rejection(Runtime& runtime, const Call& call) {
  if (auto* promise = call.this_value.as_if<Promise>(); promise && promise->has_usual_then(runtime))
    return promise->chain(runtime, Value(), call[0]);
  return invoke(runtime, call.this_value, runtime.names.then, {Value(), call[0]});
}

template <bool is_fulfilled>
Result<Value> restore_outcome(Runtime& runtime, const Call& call) {
  return is_fulfilled ? Result<Value>(capture(call, 0)) : runtime.throw_value(capture(call, 0));
}

// Captures the callback and the constructor.
template <bool is_fulfilled>
Result<Value> run_finally(Runtime& runtime, const Call& call) {
  Value result = TRY(call_function(runtime, capture(call, 0), Value()));
  Value promise = TRY(promise_resolve(runtime, capture(call, 1), result));
  Value restore = NativeFunction::create(runtime, restore_outcome<is_fulfilled>, "", 0, {call[0]});
  return invoke(runtime, promise, runtime.names.then, {restore});
}

Result<Value> finally(Runtime& runtime, const Call& call) {
  Object* promise = TRY(this_as<Object>(runtime, call));
  Value constructor = TRY(species_constructor(runtime, promise, Intrinsic::PromiseConstructor));
  auto wrap = [&](Entry entry) -> Value {
    return call[0].is_callable()
               ? NativeFunction::create(runtime, entry, "", 1, {call[0], constructor})
               : call[0];
  };
  return invoke(runtime, promise, runtime.names.then,
                {wrap(run_finally<true>), wrap(run_finally<false>)});
}

template <Combinator combinator>
Result<Value> combine(Runtime& runtime, const Call& call) {
  return combine_promises(runtime, combinator, call.this_value, call[0]);
}

constexpr PropertySpec functions[] = {
    prototype_property(Intrinsic::PromisePrototype),
    method("all", 1, combine<Combinator::All>),
    method("allSettled", 1, combine<Combinator::AllSettled>),
    method("any", 1, combine<Combinator::Any>),
    method("race", 1, combine<Combinator::Race>),
    method("resolve", 1, resolve),
    method("reject", 1, reject),
    method("try", 1, try_call),
    method("withResolvers", 0, with_resolvers),
    species_accessor,
};

constexpr PropertySpec methods[] = {
    intrinsic_property("constructor", Intrinsic::PromiseConstructor),
    method("then", 2, promise_then),
    method("catch", 1, catch_rejection),
    method("finally", 1, finally),
    to_string_tag("Promise"),
};

}  // namespace

constinit const BuiltinObject promise_constructor =
    builtin_constructor("Promise", 1, construct_promise, functions);
constinit const BuiltinObject promise_prototype = {.properties = methods};

}  // namespace hunch::internal::builtins
