// Reflect.
#include "builtins/builtin.h"
#include "builtins/object/reflection.h"
#include "runtime/functions/builtin_id.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> reflect_apply(Runtime& runtime, const Call& call) {
  TRY(require_callable(runtime, call[0]));
  ValueList arguments(runtime);
  TRY(list_from_array_like(runtime, call[2], arguments));
  return call_function(runtime, call[0], call[1], arguments.span());
}

Result<Value> reflect_construct(Runtime& runtime, const Call& call) {
  Value new_target = call.count > 2 ? call[2] : call[0];
  for (Value constructor : {call[0], new_target}) {
    if (!is_constructor(constructor)) {
      return throw_type_error(runtime, "{} is not a constructor", describe(constructor));
    }
  }
  ValueList arguments(runtime);
  TRY(list_from_array_like(runtime, call[1], arguments));
  return construct(runtime, call[0], arguments.span(), new_target);
}

Result<Value> define_property(Runtime& runtime, const Call& call) {
  auto [target, key] = TRY(target_and_key(runtime, call));
  PropertyDescriptor descriptor = TRY(to_property_descriptor(runtime, call[2]));
  return Value::boolean(
      TRY(target->define_own_property(runtime, key, descriptor, OnRefusal::ReturnFalse)));
}

Result<Value> delete_property(Runtime& runtime, const Call& call) {
  auto [target, key] = TRY(target_and_key(runtime, call));
  return Value::boolean(TRY(target->delete_property(runtime, key, OnRefusal::ReturnFalse)));
}

Result<Value> reflect_get(Runtime& runtime, const Call& call) {
  auto [target, key] = TRY(target_and_key(runtime, call));
  return target->get(runtime, key, call.count > 2 ? call[2] : call[0]);
}

Result<Value> reflect_set(Runtime& runtime, const Call& call) {
  auto [target, key] = TRY(target_and_key(runtime, call));
  Value receiver = call.count > 3 ? call[3] : call[0];
  return Value::boolean(TRY(target->set(runtime, key, call[2], receiver, OnRefusal::ReturnFalse)));
}

Result<Value> reflect_has(Runtime& runtime, const Call& call) {
  auto [target, key] = TRY(target_and_key(runtime, call));
  return Value::boolean(TRY(target->has_property(runtime, key)));
}

Result<Value> get_own_property_descriptor(Runtime& runtime, const Call& call) {
  auto [target, key] = TRY(target_and_key(runtime, call));
  return own_descriptor_object(runtime, target, key);
}

Result<Value> get_prototype_of(Runtime& runtime, const Call& call) {
  return TRY(target_of(runtime, call))->get_prototype_of(runtime);
}

Result<Value> set_prototype_of(Runtime& runtime, const Call& call) {
  Object* target = TRY(target_of(runtime, call));
  TRY(require_prototype(runtime, call[1]));
  return Value::boolean(
      TRY(target->set_prototype_of(runtime, call[1].as_if<Object>(), OnRefusal::ReturnFalse)));
}

Result<Value> is_extensible(Runtime& runtime, const Call& call) {
  Object* target = TRY(target_of(runtime, call));
  return Value::boolean(TRY(target->is_extensible(runtime)));
}

Result<Value> prevent_extensions(Runtime& runtime, const Call& call) {
  Object* target = TRY(target_of(runtime, call));
  return Value::boolean(TRY(target->prevent_extensions(runtime, OnRefusal::ReturnFalse)));
}

Result<Value> own_keys(Runtime& runtime, const Call& call) {
  return own_keys_array(runtime, TRY(target_of(runtime, call)), KeyTypes::Both);
}

constexpr PropertySpec reflect_properties[] = {
    method("defineProperty", 3, define_property),
    method("deleteProperty", 2, delete_property),
    method("apply", 3, reflect_apply).known_as(BuiltinId::ReflectApply),
    method("construct", 2, reflect_construct),
    method("get", 2, reflect_get),
    method("getOwnPropertyDescriptor", 2, get_own_property_descriptor),
    method("getPrototypeOf", 1, get_prototype_of),
    method("has", 2, reflect_has),
    method("isExtensible", 1, is_extensible),
    method("ownKeys", 1, own_keys),
    method("preventExtensions", 1, prevent_extensions),
    method("set", 3, reflect_set),
    method("setPrototypeOf", 2, set_prototype_of),
    to_string_tag("Reflect"),
};

}  // namespace

constinit const BuiltinObject reflect_object = {.properties = reflect_properties};

}  // namespace hunch::internal::builtins
