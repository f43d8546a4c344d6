// Operations on objects, with short cuts for the ordinary ones.
#include "runtime/objects/operations.h"

#include <algorithm>

#include "runtime/errors.h"
#include "runtime/objects/array.h"
#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/sparse_elements.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"
#include "runtime/watch/megamorphic_cache.h"

namespace hunch::internal {
namespace {

// Whether every enumerable property of the object is in its shape.
bool has_only_named_keys(const Object* object) {
  return !exotic_kinds.contains(object->kind()) && !may_have_elements(object) &&
         !object->shape()->has_lazy_table();
}

// The hole unless the object has that value among its sparse elements.
Value sparse_value(const Object* object, uint32_t index) {
  if (!object->has_flags(Object::Sparse) || exotic_kinds.contains(object->kind()))
    return Value::hole();
  const SparseElements::Entry& entry = as<SparseElements>(object->elements())->find(index);
  return entry.is_empty() || (entry.attributes & IsAccessor) ? Value::hole() : entry.value;
}

Result<std::optional<Value>> read_field(Runtime& runtime, Object* object, PropertyKey key) {
  if (Shape* shape = object->shape(); !shape->is_private()) {
    const AccessRecord& record =
        runtime.service<MegamorphicCache>().find_or_plan(runtime, shape, key, Access::Get);
    if (record.action == Action::Missing) return std::optional<Value>();
    if (record.action == Action::LoadOwn) return std::optional(object->slot(record.location()));
  }
  if (!TRY(object->has_property(runtime, key))) return std::optional<Value>();
  return std::optional(TRY(object->get(runtime, key)));
}

Result<std::optional<bool>> read_flag(Runtime& runtime, Object* object, PropertyKey key) {
  std::optional<Value> value = TRY(read_field(runtime, object, key));
  return value ? std::optional(to_boolean(*value)) : std::nullopt;
}

Result<std::optional<Value>> read_function(Runtime& runtime, Object* object, PropertyKey key,
                                           std::string_view role) {
  std::optional<Value> value = TRY(read_field(runtime, object, key));
  if (!value || value->is_undefined() || value->is_callable()) return value;
  return throw_type_error(runtime, "{} must be a function: {}", role, describe(*value));
}

}  // namespace

Result<Value> get_property(Runtime& runtime, Value base, PropertyKey key) {
  if (base.is_object()) {
    Value element = key.is_index() ? sparse_value(base.as_object(), key.index()) : Value::hole();
    if (!element.is_hole()) return element;
    return base.as_object()->get(runtime, key);
  }
  if (base.is_nullish()) return throw_read_of_nullish(runtime, base, key);
  if (base.is_string()) {
    String* string = base.as_string();
    if (key == runtime.names.length) return Value::integer(string->length());
    if (key.is_index() && key.index() < string->length()) {
      return String::from_code_unit(runtime, string->at(key.index()));
    }
  }
  if (key.is_own_only()) return Value::undefined();
  return prototype_of_primitive(&runtime.realm(), base)->get(runtime, key, base);
}

Result<void> set_property(Runtime& runtime, Value base, PropertyKey key, Value value,
                          OnRefusal on_refusal) {
  if (base.is_nullish()) {
    return throw_type_error(runtime, "Cannot set properties of {} (setting '{}')", describe(base),
                            key.describe());
  }
  Object* object = base.is_object() ? base.as_object() : PrimitiveObject::create(runtime, base);
  TRY(object->set(runtime, key, value, base, on_refusal));
  return {};
}

Result<bool> is_enumerable(Runtime& runtime, Object* object, PropertyKey key) {
  if (!exotic_kinds.contains(object->kind())) return find_own_property(object, key).has(Enumerable);
  std::optional<PropertyDescriptor> descriptor = TRY(object->get_own_property(runtime, key));
  return descriptor && *descriptor->enumerable;
}

Result<Value> get_method(Runtime& runtime, Value base, PropertyKey key) {
  Value method = TRY(get_property(runtime, base, key));
  if (method.is_nullish()) return Value::undefined();
  if (method.is_callable()) return method;
  return throw_type_error(runtime, "{} is not a function", describe(method));
}

Result<Value> invoke(Runtime& runtime, Value base, PropertyKey key,
                     std::initializer_list<Value> arguments) {
  return call_function(runtime, TRY(get_property(runtime, base, key)), base, arguments);
}

Result<uint64_t> length_of_array_like(Runtime& runtime, Object* object) {
  if (auto* array = as_if<Array>(object)) return array->length();
  return to_length(runtime, TRY(object->get(runtime, runtime.names.length)));
}

Result<void> list_from_array_like(Runtime& runtime, Value array_like, ValueList& list) {
  if (!array_like.is_object()) {
    return throw_type_error(runtime, "CreateListFromArrayLike called on non-object");
  }
  Object* object = array_like.as_object();
  uint64_t length = TRY(length_of_array_like(runtime, object));
  if (length > Elements::max_capacity) return throw_range_error(runtime, "Invalid array length");
  for (uint32_t index = 0; index < length; index++) {
    TRY(runtime.poll());
    bool is_typed = is<TypedArray>(object) && index < as<TypedArray>(object)->length();
    Value value = is_typed ? as<TypedArray>(object)->at(index) : object->dense_element(index);
    if (value.is_hole()) value = TRY(object->get(runtime, PropertyKey::from_index(index)));
    TRY(list.append(value));
  }
  return {};
}

Result<bool> is_array(Runtime& runtime, Value value) {
  while (auto* proxy = value.as_if<Proxy>()) {
    TRY(proxy->check_not_revoked(runtime, "IsArray"));
    value = proxy->target();
  }
  return value.is<Array>();
}

Result<Value> species_constructor(Runtime& runtime, Object* object, Intrinsic fallback) {
  Value constructor = TRY(object->get(runtime, runtime.names.constructor));
  if (constructor.is_undefined()) return intrinsic(runtime, fallback);
  if (!constructor.is_object()) {
    return throw_type_error(runtime, "The .constructor property is not an object");
  }
  Value species = TRY(constructor.as_object()->get(runtime, runtime.symbols.species));
  if (species.is_nullish()) return intrinsic(runtime, fallback);
  if (is_constructor(species)) return species;
  return throw_type_error(runtime, "object.constructor[Symbol.species] is not a constructor");
}

Result<Object*> prototype_from_constructor(Runtime& runtime, Value new_target, Intrinsic fallback) {
  if (new_target.is_undefined()) return intrinsic(runtime, fallback);
  Value prototype = TRY(new_target.as_object()->get(runtime, runtime.names.prototype));
  if (prototype.is_object()) return prototype.as_object();
  return TRY(realm_of_function(runtime, new_target.as_object()))->intrinsic(fallback);
}

Result<void> set_integrity_level(Runtime& runtime, Object* object, IntegrityLevel level) {
  bool freezes = level == IntegrityLevel::Frozen;
  if (!exotic_kinds.contains(object->kind())) {
    Attributes removed = freezes ? Configurable | Writable : Configurable;
    object->install_lazy_properties();
    NamedProperties(object).prevent_extensions(removed);
    IndexedProperties(object).remove_attributes(removed);
    return {};
  }
  TRY(object->prevent_extensions(runtime, OnRefusal::Throw));
  KeyList keys(runtime);
  TRY(object->own_keys(runtime, keys));
  for (PropertyKey key : keys) {
    TRY(runtime.poll());
    PropertyDescriptor change = {.configurable = false};
    if (freezes) {
      std::optional<PropertyDescriptor> current = TRY(object->get_own_property(runtime, key));
      if (!current) continue;
      if (current->is_data()) change.writable = false;
    }
    TRY(object->define_own_property(runtime, key, change, OnRefusal::Throw));
  }
  return {};
}

Result<bool> test_integrity_level(Runtime& runtime, Object* object, IntegrityLevel level) {
  if (TRY(object->is_extensible(runtime))) return false;
  // Only freezing the whole object sets this flag.
  if (object->has_flags(Object::FrozenElements)) return true;
  KeyList keys(runtime);
  TRY(object->own_keys(runtime, keys));
  for (PropertyKey key : keys) {
    TRY(runtime.poll());
    std::optional<PropertyDescriptor> current = TRY(object->get_own_property(runtime, key));
    if (!current) continue;
    if (*current->configurable) return false;
    if (level == IntegrityLevel::Frozen && current->writable == true) return false;
  }
  return true;
}

Result<PropertyDescriptor> to_property_descriptor(Runtime& runtime, Value value) {
  if (!value.is_object()) {
    return throw_type_error(runtime, "Property description must be an object: {}", describe(value));
  }
  Object* object = value.as_object();
  const Names& names = runtime.names;
  PropertyDescriptor descriptor;
  descriptor.enumerable = TRY(read_flag(runtime, object, names.enumerable));
  descriptor.configurable = TRY(read_flag(runtime, object, names.configurable));
  descriptor.value = TRY(read_field(runtime, object, names.value));
  descriptor.writable = TRY(read_flag(runtime, object, names.writable));
  descriptor.getter = TRY(read_function(runtime, object, names.get, "Getter"));
  descriptor.setter = TRY(read_function(runtime, object, names.set, "Setter"));
  if (descriptor.is_accessor() && descriptor.is_data()) {
    return throw_type_error(
        runtime,
        "Invalid property descriptor. Cannot both specify accessors and a value "
        "or writable attribute");
  }
  return descriptor;
}

Object* from_property_descriptor(Runtime& runtime, const PropertyDescriptor& descriptor) {
  Object* object = Object::create(runtime);
  auto add = [&](PropertyKey key, Value value) {
    NamedProperties(object).add(key, value, DefaultAttributes);
  };
  const Names& names = runtime.names;
  if (descriptor.value) add(names.value, *descriptor.value);
  if (descriptor.writable) add(names.writable, Value::boolean(*descriptor.writable));
  if (descriptor.getter) add(names.get, *descriptor.getter);
  if (descriptor.setter) add(names.set, *descriptor.setter);
  if (descriptor.enumerable) add(names.enumerable, Value::boolean(*descriptor.enumerable));
  if (descriptor.configurable) add(names.configurable, Value::boolean(*descriptor.configurable));
  return object;
}

namespace {

// Of an object whose other keys are all in its shape.
Result<ValueArray*> list_dense_indexes_and_names(Runtime& runtime, Object* object) {
  std::span elements(object->elements()->data(), object->elements()->length());
  size_t count = elements.size() - std::ranges::count(elements, Value::hole());
  ValueArray* names = object->shape()->enumerable_names();
  ValueArray* keys = TRY(ValueArray::try_create(runtime, count + names->size()));
  uint32_t next = 0;
  for (uint32_t index = 0; index < elements.size(); index++) {
    TRY(runtime.poll());
    if (!elements[index].is_hole()) keys->set(next++, number_to_string(runtime, index));
  }
  for (Value name : names->span()) keys->set(next++, name);
  return keys;
}

}  // namespace

Result<ValueArray*> enumerable_own_keys(Runtime& runtime, Object* object) {
  if (has_only_named_keys(object)) return object->shape()->enumerable_names();
  if (has_only_dense_and_named_keys(object)) return list_dense_indexes_and_names(runtime, object);
  KeyList keys(runtime);
  TRY(object->own_keys(runtime, keys));
  uint32_t count = 0;
  for (PropertyKey key : keys) {
    TRY(runtime.poll());
    if (!key.is_symbol() && TRY(is_enumerable(runtime, object, key))) keys.set(count++, key);
  }
  ValueArray* names = TRY(ValueArray::try_create(runtime, count));
  for (uint32_t i = 0; i < count; i++) {
    TRY(runtime.poll());
    names->set(i, keys[i].to_value(runtime));
  }
  return names;
}

}  // namespace hunch::internal
