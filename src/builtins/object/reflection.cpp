// What the functions of Object and Reflect share.
#include "builtins/object/reflection.h"

#include "builtins/builtin.h"

namespace hunch::internal::builtins {

Result<Object*> target_of(Runtime& runtime, const Call& call) {
  if (call[0].is_object()) return call[0].as_object();
  auto* function = as<NativeFunction>(call.callee);
  const char* owner = function->owner() == Intrinsic::Reflect ? "Reflect" : "Object";
  return throw_type_error(runtime, "{}.{} called on non-object", owner, function->initial_name());
}

Result<TargetAndKey> target_and_key(Runtime& runtime, const Call& call) {
  Object* target = TRY(target_of(runtime, call));
  return TargetAndKey{target, TRY(to_property_key(runtime, call[1]))};
}

Result<void> require_prototype(Runtime& runtime, Value prototype) {
  if (prototype.is_object() || prototype.is_null()) return {};
  return throw_type_error(runtime, "Object prototype may only be an Object or null: {}",
                          describe(prototype));
}

Result<Value> own_descriptor_object(Runtime& runtime, Object* object, PropertyKey key) {
  std::optional<PropertyDescriptor> property = TRY(object->get_own_property(runtime, key));
  if (!property) return Value();
  return from_property_descriptor(runtime, *property);
}

Result<Value> own_keys_array(Runtime& runtime, Object* object, KeyTypes types) {
  KeyList keys(runtime);
  TRY(object->own_keys(runtime, keys));
  Array* array = Array::create(runtime);
  for (PropertyKey key : keys) {
    TRY(runtime.poll());
    if (types == (key.is_symbol() ? KeyTypes::Strings : KeyTypes::Symbols)) continue;
    TRY(array->append(runtime, key.to_value(runtime)));
  }
  return array;
}

}  // namespace hunch::internal::builtins
