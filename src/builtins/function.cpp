// The Function constructor, its prototype, and the function that guards `caller` and `callee`.
#include "runtime/functions/function.h"

#include <algorithm>
#include <array>
#include <optional>

#include "builtins/builtin.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/language/scripts.h"
#include "runtime/values/operators.h"
#include "runtime/values/string_builder.h"
#include "syntax/source.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> construct_function(Runtime& runtime, const Call& call) {
  return create_dynamic_function(runtime, call, DynamicFunctionKind::Normal);
}

Result<Value> do_nothing(Runtime& runtime, const Call& call) { return Value(); }

Result<Value> function_call(Runtime& runtime, const Call& call) {
  return call_function(runtime, call.this_value, call[0], call.from(1));
}

// Of an array or an untouched arguments object, if none is a hole.
std::optional<std::span<const Value>> dense_items_of(Runtime& runtime, Value list) {
  if (!list.has_kind({CellKind::Array, CellKind::Arguments})) return std::nullopt;
  Object* object = list.as_object();
  std::span<const Value> items(object->elements()->data(), object->elements()->length());
  bool has_that_length = !object->has_flags(Object::Sparse);
  if (!is<Array>(object)) {
    bool is_untouched = object->shape() == arguments_shape(runtime, true) ||
                        object->shape() == arguments_shape(runtime, false);
    has_that_length = is_untouched && object->slot(object->shape()->location_of_slot(0)) ==
                                          Value::integer(std::ssize(items));
  }
  if (!has_that_length || std::ranges::count(items, Value::hole()) != 0) return std::nullopt;
  return items;
}

Result<Value> function_apply(Runtime& runtime, const Call& call) {
  TRY(require_callable(runtime, call.this_value));
  // Most lists are short and dense, and can be copied to the stack.
  std::array<Value, 16> few;
  if (std::optional<std::span<const Value>> dense = dense_items_of(runtime, call[1])) {
    Value* copy = few.data();
    if (dense->size() > few.size())
      copy = TRY(ValueArray::try_create(runtime, dense->size()))->data();
    std::ranges::copy(*dense, copy);
    return call_function(runtime, call.this_value, call[0], std::span(copy, dense->size()));
  }
  ValueList arguments(runtime);
  if (!call[1].is_nullish()) TRY(list_from_array_like(runtime, call[1], arguments));
  return call_function(runtime, call.this_value, call[0], arguments.span());
}

Result<Value> function_bind(Runtime& runtime, const Call& call) {
  Callable* target = TRY(this_as<Callable>(runtime, call));
  return BoundFunction::create(runtime, target, call[0], call.from(1));
}

Result<Value> function_has_instance(Runtime& runtime, const Call& call) {
  return ordinary_has_instance(runtime, call.this_value, call[0]);
}

// The text must parse as a function, which rules out names such as RegExp's `$&`.
bool is_valid_function_name(std::string_view name) {
  return name.find_first_of("&+`'") == std::string_view::npos;
}

// Libraries ask for the text of one function again and again, to see whether it is a class or is
// native. So the latest texts are kept, until the next collection.
class FunctionTexts final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::FunctionTexts;
  explicit FunctionTexts(Runtime& runtime) : runtime_(runtime) {}

  Result<String*> text_of(FunctionCode* code) {
    Entry& entry = entries_[reinterpret_cast<uintptr_t>(code) / 8 % entries_.size()];
    if (entry.code != code) {
      StringBuilder builder(runtime_);
      builder.append(code->source().slice(code->source_start(), code->source_end()));
      String* text = TRY(builder.finish());
      entry = {code, text};
    }
    return entry.text;
  }

  void drop_dead_roots(Tracer& tracer) override { entries_ = {}; }

 private:
  struct Entry {
    FunctionCode* code = nullptr;
    String* text = nullptr;
  };

  Runtime& runtime_;
  std::array<Entry, 127> entries_;
};

Result<Value> function_to_string(Runtime& runtime, const Call& call) {
  Callable* callable = TRY(this_as<Callable>(runtime, call));
  StringBuilder builder(runtime);
  std::string name;
  if (auto* function = as_if<Function>(callable)) {
    FunctionCode* code = function->code;
    if (!code->is_builtin()) return runtime.service<FunctionTexts>().text_of(code);
    name = code->name();
  } else if (auto* native = as_if<NativeFunction>(callable)) {
    name = native->initial_name();
  }
  builder.append("function ");
  if (is_valid_function_name(name)) builder.append(std::string_view(name));
  builder.append("() { [native code] }");
  return builder.finish();
}

Result<Value> throw_restricted_access(Runtime& runtime, const Call& call) {
  // Older code reads `caller` and `arguments` of sloppy functions, and copes with finding nothing.
  if (auto* function = call.this_value.as_if<Function>()) {
    if (is_constructor(function) && !function->code->is_strict()) return Value::undefined();
  }
  return throw_type_error(runtime,
                          "'caller', 'callee', and 'arguments' properties may not be accessed on "
                          "functions or on the arguments objects of strict functions");
}

Value restricted_accessor(Runtime& runtime) {
  Value thrower = intrinsic(runtime, Intrinsic::ThrowTypeError);
  return make<Accessor>(runtime, thrower, thrower);
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::FunctionPrototype),
};

constexpr PropertySpec prototype_properties[] = {
    computed_property("arguments", restricted_accessor, IsAccessor | Configurable),
    computed_property("caller", restricted_accessor, IsAccessor | Configurable),
    intrinsic_property("constructor", Intrinsic::FunctionConstructor),
    intrinsic_property("apply", Intrinsic::FunctionApply),
    method("bind", 1, function_bind).known_as(BuiltinId::FunctionBind),
    intrinsic_property("call", Intrinsic::FunctionCall),
    method("toString", 0, function_to_string),
    intrinsic_property("@@hasInstance", Intrinsic::FunctionHasInstance, NoAttributes),
};

}  // namespace

constinit const BuiltinObject function_constructor =
    builtin_constructor("Function", 1, construct_function, constructor_properties);
constinit const BuiltinObject function_prototype = {.kind = CellKind::NativeFunction,
                                                    .entry = do_nothing,
                                                    .name = "",
                                                    .properties = prototype_properties};
constinit const BuiltinObject function_call_function =
    builtin_function("call", 1, function_call).known_as(BuiltinId::FunctionCall);
constinit const BuiltinObject function_apply_function =
    builtin_function("apply", 2, function_apply).known_as(BuiltinId::FunctionApply);
constinit const BuiltinObject function_has_instance_function =
    builtin_function("[Symbol.hasInstance]", 1, function_has_instance);
constinit const BuiltinObject throw_type_error_function =
    builtin_function("", 0, throw_restricted_access);

}  // namespace hunch::internal::builtins
