// Boolean.
#include "builtins/primitive_wrapper.h"
#include "runtime/functions/builtin_id.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> construct_boolean(Runtime& runtime, const Call& call) {
  return wrap_if_constructing(runtime, call, Value::boolean(to_boolean(call[0])),
                              Intrinsic::BooleanPrototype);
}

Result<Value> value_of(Runtime& runtime, const Call& call) {
  return this_primitive(runtime, call, &Value::is_boolean, CellKind::BooleanObject);
}

Result<Value> boolean_to_string(Runtime& runtime, const Call& call) {
  return to_string(runtime, TRY(value_of(runtime, call)));
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::BooleanPrototype),
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::BooleanConstructor),
    method("toString", 0, boolean_to_string),
    method("valueOf", 0, value_of),
};

}  // namespace

constinit const BuiltinObject boolean_constructor =
    builtin_constructor("Boolean", 1, construct_boolean, constructor_properties)
        .known_as(BuiltinId::Boolean);
constinit const BuiltinObject boolean_prototype = {.kind = CellKind::BooleanObject,
                                                   .properties = prototype_properties};

}  // namespace hunch::internal::builtins
