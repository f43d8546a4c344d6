// DisposableStack and AsyncDisposableStack, which hold the same list as a scope with `using` does.
#include "builtins/builtin.h"
#include "runtime/language/entries.h"
#include "runtime/language/resources.h"
#include "runtime/promises/promise.h"

namespace hunch::internal::builtins {
namespace {

template <bool is_async>
class Stack : public Object {
 public:
  static constexpr KindRange kinds =
      is_async ? CellKind::AsyncDisposableStack : CellKind::DisposableStack;
  static constexpr Intrinsic usual_prototype =
      is_async ? Intrinsic::AsyncDisposableStackPrototype : Intrinsic::DisposableStackPrototype;

  Stack(Shape* shape, Value resources) : Object(shape), resources_(resources) {}

  static Result<Value> construct(Runtime& runtime, const Call& call) {
    TRY(require_new(runtime, call));
    Object* prototype = TRY(prototype_from_constructor(runtime, call.new_target, usual_prototype));
    return make_object<Stack>(runtime, prototype, TRY(language::new_resource_list(runtime, {})));
  }

  static Result<Value> use(Runtime& runtime, const Call& call) {
    const Value arguments[] = {TRY(open(runtime, call))->resources_, call[0],
                               Value::boolean(is_async)};
    TRY(language::add_resource(runtime, arguments));
    return call[0];
  }

  static Result<Value> adopt(Runtime& runtime, const Call& call) {
    Stack* stack = TRY(open(runtime, call));
    TRY(require_callable(runtime, call[1]));
    Entry release = [](Runtime& inner_runtime, const Call& inner) {
      return call_function(inner_runtime, capture(inner, 1), Value(), {capture(inner, 0)});
    };
    language::add_disposer(runtime, stack->resources_,
                           NativeFunction::create(runtime, release, "", 0, {call[0], call[1]}),
                           is_async);
    return call[0];
  }

  static Result<Value> defer(Runtime& runtime, const Call& call) {
    Stack* stack = TRY(open(runtime, call));
    TRY(require_callable(runtime, call[0]));
    language::add_disposer(runtime, stack->resources_, call[0], is_async);
    return Value();
  }

  static Result<Value> move(Runtime& runtime, const Call& call) {
    Value resources = TRY(open(runtime, call))->take_resources();
    return make_object<Stack>(runtime, intrinsic(runtime, usual_prototype), resources);
  }

  static Result<Value> disposed(Runtime& runtime, const Call& call) {
    return Value::boolean(TRY(this_as<Stack>(runtime, call))->resources_.is_undefined());
  }

  Value take_resources() { return std::exchange(resources_, Value()); }

 private:
  static Result<Stack*> open(Runtime& runtime, const Call& call) {
    Stack* stack = TRY(this_as<Stack>(runtime, call));
    if (!stack->resources_.is_undefined()) return stack;
    return throw_reference_error(runtime, "The stack has already been disposed");
  }

  Value resources_;  // undefined once it is disposed
};
using SyncStack = Stack<false>;
using AsyncStack = Stack<true>;

Result<Value> dispose(Runtime& runtime, const Call& call) {
  Value resources = TRY(this_as<SyncStack>(runtime, call))->take_resources();
  if (!resources.is_undefined()) TRY(language::dispose_resources(runtime, {&resources, 1}));
  return Value();
}

// The loop that bytecode has at the end of a scope with `await using`.
class AsyncDisposal : public Cell {
 public:
  AsyncDisposal(Value resources, Promise* promise)
      : Cell(CellKind::Internal, Tracing::Words), resources_(resources), promise_(promise) {}

  Result<void> proceed(Runtime& runtime) {
    while (true) {
      Result<Value> step = language::dispose_resources(runtime, {&resources_, 1});
      if (step.threw()) {
        promise_->reject(runtime, TRY(runtime.catch_exception()));
        return {};
      }
      if (step.value().is_hole()) return promise_->resolve(runtime, Value());
      if (Result<Promise*> awaited = Promise::from(runtime, step.value()); !awaited.threw()) {
        awaited.value()->when_settled(runtime, resume, this);
        return {};
      }
      TRY(add_error(runtime, TRY(runtime.catch_exception())));
    }
  }

 private:
  static Result<void> resume(Runtime& runtime, Cell* subject, bool is_fulfilled, Value value) {
    auto* self = static_cast<AsyncDisposal*>(subject);
    if (!is_fulfilled) TRY(self->add_error(runtime, value));
    return self->proceed(runtime);
  }

  Result<Value> add_error(Runtime& runtime, Value error) {
    const Value arguments[] = {resources_, error};
    return language::add_disposal_error(runtime, arguments);
  }

  const Value resources_;
  Promise* const promise_;
};

Result<Value> dispose_async(Runtime& runtime, const Call& call) {
  Promise* promise = Promise::create(runtime);
  Result<AsyncStack*> stack = this_as<AsyncStack>(runtime, call);
  if (stack.threw()) return PromiseCapability{promise}.reject_with_exception(runtime);
  Value resources = stack.value()->take_resources();
  TRY(resources.is_undefined()
          ? promise->resolve(runtime, Value())
          : make<AsyncDisposal>(runtime, resources, promise)->proceed(runtime));
  return promise;
}

constexpr PropertySpec sync_statics[] = {prototype_property(SyncStack::usual_prototype)};
constexpr PropertySpec async_statics[] = {prototype_property(AsyncStack::usual_prototype)};

constexpr PropertySpec sync_methods[] = {
    intrinsic_property("constructor", Intrinsic::DisposableStackConstructor),
    method("adopt", 2, SyncStack::adopt),
    method("defer", 1, SyncStack::defer),
    method("dispose", 0, dispose),
    accessor("disposed", SyncStack::disposed),
    method("move", 0, SyncStack::move),
    method("use", 1, SyncStack::use),
    alias("@@dispose", "dispose"),
    to_string_tag("DisposableStack"),
};

constexpr PropertySpec async_methods[] = {
    intrinsic_property("constructor", Intrinsic::AsyncDisposableStackConstructor),
    method("adopt", 2, AsyncStack::adopt),
    method("defer", 1, AsyncStack::defer),
    method("disposeAsync", 0, dispose_async),
    accessor("disposed", AsyncStack::disposed),
    method("move", 0, AsyncStack::move),
    method("use", 1, AsyncStack::use),
    alias("@@asyncDispose", "disposeAsync"),
    to_string_tag("AsyncDisposableStack"),
};

}  // namespace

constinit const BuiltinObject disposable_stack_constructor =
    builtin_constructor("DisposableStack", 0, SyncStack::construct, sync_statics);
constinit const BuiltinObject disposable_stack_prototype = {.properties = sync_methods};
constinit const BuiltinObject async_disposable_stack_constructor =
    builtin_constructor("AsyncDisposableStack", 0, AsyncStack::construct, async_statics);
constinit const BuiltinObject async_disposable_stack_prototype = {.properties = async_methods};

}  // namespace hunch::internal::builtins
