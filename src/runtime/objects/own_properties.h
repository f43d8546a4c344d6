// What the internal methods share: one view of an own property, wherever the object keeps it.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

struct OwnProperty {
  // For an element, or a property that an exotic object makes up.
  static OwnProperty without_slot(Value value, Attributes attributes) {
    return {value, {{}, attributes, true}};
  }

  bool exists() const { return info.exists; }
  bool has(Attributes attribute) const { return (info.attributes & attribute) != 0; }
  bool is_in_slot() const { return info.location != SlotLocation(); }
  PropertyDescriptor descriptor() const;

  Value value;  // an `Accessor` for an accessor; the hole for an export that is not initialized
  PropertyInfo info;
};

[[gnu::always_inline]] inline OwnProperty find_in_shape(Object* object, PropertyKey key) {
  PropertyInfo info = object->shape()->find(key);
  return {info.exists ? object->slot(info.location) : Value::undefined(), info};
}
// For an index, an array, an exotic object or one with lazy properties.
OwnProperty find_beyond_shape(Object* object, PropertyKey key);

// Runs no script. A proxy is asked only for a private name.
[[gnu::always_inline]] inline OwnProperty find_own_property(Object* object, PropertyKey key) {
  bool is_in_shape = !key.is_index() && !exotic_kinds.contains(object->kind()) &&
                     object->kind() != CellKind::Array && !object->shape()->has_lazy_properties();
  return is_in_shape ? find_in_shape(object, key) : find_beyond_shape(object, key);
}
// Adds a property that the object lacks, if the object allows it. It is no proxy, and the key is
// none that a typed array answers for.
Result<bool> add_own_property(Runtime& runtime, Object* object, PropertyKey key, Value value,
                              Attributes attributes, OnRefusal on_refusal);

// An index, or a CanonicalNumericIndexString such as "1.5" or "-0".
bool is_numeric_key(PropertyKey key);
inline bool is_typed_array_key(const Object* object, PropertyKey key) {
  return typed_array_kinds.contains(object->kind()) && is_numeric_key(key);
}
inline bool is_trapped(const Object* object, PropertyKey key) {
  return proxy_kinds.contains(object->kind()) && !key.is_private();
}

// Whether `change` may be applied to a property that is now `current`.
bool is_compatible(const PropertyDescriptor& change, const PropertyDescriptor& current);

// Returns false or throws. In the message, {0} is the key, {1} the subject and {2} its type.
Result<bool> refuse(Runtime& runtime, OnRefusal on_refusal, std::string_view message,
                    PropertyKey key, Value subject = {});
// A ReferenceError if the property is an export that is not initialized.
Result<void> check_initialized(Runtime& runtime, const Object* holder, PropertyKey key,
                               const OwnProperty& property);

}  // namespace hunch::internal
