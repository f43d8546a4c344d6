// Error and its subtypes.
#include "builtins/builtin.h"
#include "runtime/iteration.h"
#include "runtime/values/string_builder.h"

namespace hunch::internal::builtins {
namespace {

Result<ErrorObject*> create_error(Runtime& runtime, const Call& call, Intrinsic fallback,
                                  Value message, Value options) {
  bool is_subclass = call.is_construct() && call.new_target != Value(call.callee);
  Object* prototype = is_subclass
                          ? TRY(prototype_from_constructor(runtime, call.new_target, fallback))
                          : intrinsic(runtime, fallback);
  String* text = message.is_undefined() ? nullptr : TRY(to_unread_string(runtime, message));
  // The stack starts where the subclass was constructed, not inside its constructors.
  ErrorObject* error = ErrorObject::create(runtime, prototype, text,
                                           is_subclass ? call.new_target.as_object() : call.callee);

  PropertyKey cause = runtime.names.cause;
  if (options.is_object() && TRY(options.as_object()->has_property(runtime, cause))) {
    error->define_directly(cause, TRY(options.as_object()->get(runtime, cause)), MethodAttributes);
  }
  return error;
}

template <Intrinsic prototype>
Result<Value> construct_error(Runtime& runtime, const Call& call) {
  return create_error(runtime, call, prototype, call[0], call[1]);
}

Result<Value> construct_aggregate_error(Runtime& runtime, const Call& call) {
  ErrorObject* error =
      TRY(create_error(runtime, call, Intrinsic::AggregateErrorPrototype, call[1], call[2]));
  ValueList list(runtime);
  TRY(iterable_to_list(runtime, call[0], list));
  Array* errors = TRY(Array::create(runtime, list.span()));
  error->define_directly(PropertyKey::from_ascii(runtime, "errors"), errors, MethodAttributes);
  return error;
}

Result<Value> construct_suppressed_error(Runtime& runtime, const Call& call) {
  ErrorObject* error =
      TRY(create_error(runtime, call, Intrinsic::SuppressedErrorPrototype, call[2], Value()));
  error->define_directly(PropertyKey::from_ascii(runtime, "error"), call[0], MethodAttributes);
  error->define_directly(PropertyKey::from_ascii(runtime, "suppressed"), call[1], MethodAttributes);
  return error;
}

Result<Value> is_error(Runtime& runtime, const Call& call) {
  return Value::boolean(call[0].is<ErrorObject>());
}

Result<Value> error_capture_stack_trace(Runtime& runtime, const Call& call) {
  if (!call[0].is_object()) {
    return throw_type_error(runtime, "Error.captureStackTrace called on non-object");
  }
  Object* skip_through = call[1].is_callable() ? call[1].as_object() : call.callee;
  TRY(capture_stack_trace(runtime, call[0].as_object(), skip_through));
  return Value();
}

Result<String*> text_of(Runtime& runtime, Object* error, PropertyKey key,
                        std::string_view fallback) {
  Value value = TRY(error->get(runtime, key));
  if (value.is_undefined()) return String::create(runtime, fallback);
  return to_unread_string(runtime, value);
}

Result<Value> error_to_string(Runtime& runtime, const Call& call) {
  Object* error = TRY(this_as<Object>(runtime, call));
  String* name = TRY(text_of(runtime, error, runtime.names.name, "Error"));
  String* message = TRY(text_of(runtime, error, runtime.names.message, ""));
  StringBuilder builder(runtime);
  builder.append(name);
  if (name->length() != 0 && message->length() != 0) builder.append(": ");
  builder.append(message);
  return builder.finish();
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::ErrorPrototype),
    method("captureStackTrace", 2, error_capture_stack_trace),
    method("isError", 1, is_error),
    computed_property(
        "stackTraceLimit", [](Runtime&) { return Value::int32(10); }, DefaultAttributes),
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::ErrorConstructor),
    string_property("name", "Error"),
    string_property("message", ""),
    method("toString", 0, error_to_string),
};

}  // namespace

constinit const BuiltinObject error_constructor = builtin_constructor(
    "Error", 1, construct_error<Intrinsic::ErrorPrototype>, constructor_properties);
constinit const BuiltinObject error_prototype = {.properties = prototype_properties};

#define HUNCH_ERROR_SUBTYPE(Name, name, text, length, entry)                                    \
  constexpr PropertySpec name##_constructor_properties[] = {                                    \
      prototype_property(Intrinsic::Name##Prototype),                                           \
  };                                                                                            \
  constexpr PropertySpec name##_prototype_properties[] = {                                      \
      intrinsic_property("constructor", Intrinsic::Name##Constructor),                          \
      string_property("name", text),                                                            \
      string_property("message", ""),                                                           \
  };                                                                                            \
  constinit const BuiltinObject name##_constructor = builtin_constructor(                       \
      text, length, entry, name##_constructor_properties, Intrinsic::ErrorConstructor);         \
  constinit const BuiltinObject name##_prototype = {.inherits_from = Intrinsic::ErrorPrototype, \
                                                    .properties = name##_prototype_properties}
#define HUNCH_NATIVE_ERROR(Name, name, text) \
  HUNCH_ERROR_SUBTYPE(Name, name, text, 1, construct_error<Intrinsic::Name##Prototype>)

HUNCH_NATIVE_ERROR(EvalError, eval_error, "EvalError");
HUNCH_NATIVE_ERROR(RangeError, range_error, "RangeError");
HUNCH_NATIVE_ERROR(ReferenceError, reference_error, "ReferenceError");
HUNCH_NATIVE_ERROR(SyntaxError, syntax_error, "SyntaxError");
HUNCH_NATIVE_ERROR(TypeError, type_error, "TypeError");
HUNCH_NATIVE_ERROR(UriError, uri_error, "URIError");
HUNCH_ERROR_SUBTYPE(AggregateError, aggregate_error, "AggregateError", 2,
                    construct_aggregate_error);
HUNCH_ERROR_SUBTYPE(SuppressedError, suppressed_error, "SuppressedError", 3,
                    construct_suppressed_error);

}  // namespace hunch::internal::builtins
