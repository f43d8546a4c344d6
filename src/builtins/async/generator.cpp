// Generators, async generators, and the constructors of the functions that make them.
#include "builtins/async/generator.h"

#include "builtins/async/generator.js.h"
#include "builtins/builtin.h"
#include "runtime/describe.h"
#include "runtime/language/async.h"
#include "runtime/language/scripts.h"

namespace hunch::internal::builtins {
namespace {

using bytecode::ResumeMode;

Exception throw_is_running(Runtime& runtime) {
  return throw_type_error(runtime, "Generator is already running");
}

// `return` and `throw`; `next` is in generator.js.
template <ResumeMode mode>
Result<Value> resume_generator(Runtime& runtime, const Call& call) {
  if (!call.this_value.has_kind(CellKind::Generator))
    return throw_incompatible_receiver(runtime, call);
  auto* generator = call.this_value.as<Generator>();
  if (generator->state.as_int32() == Generator::running) return throw_is_running(runtime);
  if (generator->state.as_int32() == 0) generator->finish();
  if (generator->state.as_int32() == Generator::finished) {
    if (mode == ResumeMode::Throw) return runtime.throw_value(call[0]);
    return create_iterator_result(runtime, call[0], true);
  }
  Value value = TRY(generator->resume(runtime, mode, call[0]));
  if (generator->has_yielded_result()) return value;
  return create_iterator_result(runtime, value, generator->state.as_int32() == Generator::finished);
}

template <ResumeMode mode>
Result<Value> request_of_async_generator(Runtime& runtime, const Call& call) {
  Result<AsyncGenerator*> generator = this_as<AsyncGenerator>(runtime, call);
  if (generator.threw())
    return PromiseCapability{Promise::create(runtime)}.reject_with_exception(runtime);
  return generator.value()->request(runtime, mode, call[0]);
}

template <DynamicFunctionKind kind>
Result<Value> construct_function(Runtime& runtime, const Call& call) {
  return create_dynamic_function(runtime, call, kind);
}

constexpr PropertySpec link(const char* name, Intrinsic value) {
  return intrinsic_property(name, value, Configurable);
}

constexpr PropertySpec generator_methods[] = {
    link("constructor", Intrinsic::GeneratorFunctionPrototype),
    script_method("next", 1, generator_js::next),
    method("return", 1, resume_generator<ResumeMode::Return>),
    method("throw", 1, resume_generator<ResumeMode::Throw>),
    to_string_tag("Generator"),
};
constexpr PropertySpec async_generator_methods[] = {
    link("constructor", Intrinsic::AsyncGeneratorFunctionPrototype),
    method("next", 1, request_of_async_generator<ResumeMode::Next>),
    method("return", 1, request_of_async_generator<ResumeMode::Return>),
    method("throw", 1, request_of_async_generator<ResumeMode::Throw>),
    to_string_tag("AsyncGenerator"),
};

constexpr PropertySpec generator_function_methods[] = {
    link("prototype", Intrinsic::GeneratorPrototype),
    link("constructor", Intrinsic::GeneratorFunctionConstructor),
    to_string_tag("GeneratorFunction"),
};
constexpr PropertySpec async_generator_function_methods[] = {
    link("prototype", Intrinsic::AsyncGeneratorPrototype),
    link("constructor", Intrinsic::AsyncGeneratorFunctionConstructor),
    to_string_tag("AsyncGeneratorFunction"),
};
constexpr PropertySpec async_function_methods[] = {
    link("constructor", Intrinsic::AsyncFunctionConstructor),
    to_string_tag("AsyncFunction"),
};

template <Intrinsic prototype>
constexpr PropertySpec only_prototype[] = {prototype_property(prototype)};

template <DynamicFunctionKind kind, Intrinsic prototype>
constexpr BuiltinObject function_constructor_named(const char* name) {
  return builtin_constructor(name, 1, construct_function<kind>, only_prototype<prototype>,
                             Intrinsic::FunctionConstructor);
}

}  // namespace

Result<Value> helper_refuse_to_resume(Runtime& runtime, const Call& call) {
  if (call[0].has_kind(CellKind::Generator)) return throw_is_running(runtime);
  return throw_type_error(runtime,
                          "Method Generator.prototype.next called on incompatible receiver {}",
                          describe(call[0]));
}

Result<Value> helper_finish_generator(Runtime& runtime, const Call& call) {
  call[0].as<Generator>()->finish();
  return Value();
}

constinit const BuiltinObject generator_prototype = {.inherits_from = Intrinsic::IteratorPrototype,
                                                     .properties = generator_methods};
constinit const BuiltinObject async_generator_prototype = {
    .inherits_from = Intrinsic::AsyncIteratorPrototype, .properties = async_generator_methods};

constinit const BuiltinObject generator_function_prototype = {
    .inherits_from = Intrinsic::FunctionPrototype, .properties = generator_function_methods};
constinit const BuiltinObject async_generator_function_prototype = {
    .inherits_from = Intrinsic::FunctionPrototype, .properties = async_generator_function_methods};
constinit const BuiltinObject async_function_prototype = {
    .inherits_from = Intrinsic::FunctionPrototype, .properties = async_function_methods};

constinit const BuiltinObject generator_function_constructor =
    function_constructor_named<DynamicFunctionKind::Generator,
                               Intrinsic::GeneratorFunctionPrototype>("GeneratorFunction");
constinit const BuiltinObject async_generator_function_constructor =
    function_constructor_named<DynamicFunctionKind::AsyncGenerator,
                               Intrinsic::AsyncGeneratorFunctionPrototype>(
        "AsyncGeneratorFunction");
constinit const BuiltinObject async_function_constructor =
    function_constructor_named<DynamicFunctionKind::Async, Intrinsic::AsyncFunctionPrototype>(
        "AsyncFunction");

}  // namespace hunch::internal::builtins
