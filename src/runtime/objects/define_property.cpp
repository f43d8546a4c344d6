// [[DefineOwnProperty]] for every kind of object, and the rules for property descriptors.
#include "runtime/errors.h"
#include "runtime/objects/arguments.h"
#include "runtime/objects/array.h"
#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/module_namespace.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

namespace hunch::internal {
namespace {

constexpr std::string_view cannot_redefine = "Cannot redefine property: {0}";

bool changes(std::optional<Value> change, std::optional<Value> current) {
  return change && !same_value(*change, *current);
}

// The property that results from a change. One that does not exist supplies the defaults.
OwnProperty apply(Runtime& runtime, const PropertyDescriptor& change, const OwnProperty& current) {
  Attributes attributes = NoAttributes;
  if (change.enumerable.value_or(current.has(Enumerable))) attributes = attributes | Enumerable;
  if (change.configurable.value_or(current.has(Configurable)))
    attributes = attributes | Configurable;

  bool was_accessor = current.has(IsAccessor);
  if (change.is_accessor()) {
    auto* previous = was_accessor ? current.value.as<Accessor>() : nullptr;
    Value getter = change.getter.value_or(previous ? previous->getter : Value::undefined());
    Value setter = change.setter.value_or(previous ? previous->setter : Value::undefined());
    return OwnProperty::without_slot(make<Accessor>(runtime, getter, setter),
                                     attributes | IsAccessor);
  }
  if (was_accessor && !change.is_data()) {
    return OwnProperty::without_slot(current.value, attributes | IsAccessor);
  }
  if (change.writable.value_or(current.has(Writable))) attributes = attributes | Writable;
  Value value = change.value.value_or(was_accessor ? Value::undefined() : current.value);
  return OwnProperty::without_slot(value, attributes);
}

Result<bool> define_array_length(Runtime& runtime, Array* array, PropertyDescriptor change,
                                 OnRefusal on_refusal) {
  PropertyKey key = runtime.names.length;
  uint32_t length = array->length();
  if (change.value) {
    length = TRY(to_uint32(runtime, *change.value));
    double number = TRY(to_number(runtime, *change.value));
    if (number != length) return throw_range_error(runtime, "Invalid array length");
    change.value = Value::integer(length);
  }
  if (!is_compatible(change, find_own_property(array, key).descriptor())) {
    return refuse(runtime, on_refusal, cannot_redefine, key);
  }
  IndexedProperties elements(array);
  uint32_t reached = TRY(elements.set_length(length));
  if (change.writable == false) elements.make_length_read_only();
  if (reached == length) return true;
  return refuse(runtime, on_refusal, "Cannot delete property '{0}' of {1}",
                PropertyKey::from_index(reached - 1), array);
}

Result<bool> define_typed_element(Runtime& runtime, TypedArray* array, PropertyKey key,
                                  const PropertyDescriptor& change, OnRefusal on_refusal) {
  if (!key.is_index() || key.index() >= array->length()) {
    return refuse(runtime, on_refusal, "Invalid typed array index", key);
  }
  if (change.is_accessor() || change.configurable == false || change.enumerable == false ||
      change.writable == false) {
    return refuse(runtime, on_refusal, cannot_redefine, key);
  }
  if (change.value) TRY(array->convert_and_set(runtime, key.index(), *change.value));
  return true;
}

Result<bool> define_export(Runtime& runtime, Object* exports, PropertyKey key,
                           const PropertyDescriptor& change, OnRefusal on_refusal) {
  std::optional<PropertyDescriptor> current = TRY(exports->get_own_property(runtime, key));
  if (current && is_compatible(change, *current) && change.writable != false &&
      !changes(change.value, current->value)) {
    return true;
  }
  return refuse(runtime, on_refusal, cannot_redefine, key);
}

Result<void> replace_element(Object* object, uint32_t index, Value value, Attributes attributes) {
  if (auto* arguments = as_if<MappedArguments>(object); arguments && arguments->is_mapped(index)) {
    if (!(attributes & IsAccessor)) arguments->set_mapped(index, value, attributes);
    if (attributes & Writable) return {};
    arguments->unmap(index);
  }
  return IndexedProperties(object).put(index, value, attributes);
}

}  // namespace

PropertyDescriptor PropertyDescriptor::data(Value value, Attributes attributes) {
  return {.value = value,
          .writable = (attributes & Writable) != 0,
          .enumerable = (attributes & Enumerable) != 0,
          .configurable = (attributes & Configurable) != 0};
}

PropertyDescriptor PropertyDescriptor::accessor(Value getter, Value setter, Attributes attributes) {
  return {.getter = getter,
          .setter = setter,
          .enumerable = (attributes & Enumerable) != 0,
          .configurable = (attributes & Configurable) != 0};
}

bool is_compatible(const PropertyDescriptor& change, const PropertyDescriptor& current) {
  if (*current.configurable) return true;
  if (change.configurable == true) return false;
  if (change.enumerable && change.enumerable != current.enumerable) return false;
  if (current.is_accessor()) {
    return !change.is_data() && !changes(change.getter, current.getter) &&
           !changes(change.setter, current.setter);
  }
  if (change.is_accessor()) return false;
  return *current.writable || (change.writable != true && !changes(change.value, current.value));
}

Result<bool> add_own_property(Runtime& runtime, Object* object, PropertyKey key, Value value,
                              Attributes attributes, OnRefusal on_refusal) {
  object->install_lazy_properties();
  if (!object->shape()->is_extensible() && !key.is_private()) {
    return refuse(runtime, on_refusal, "Cannot add property {0}, object is not extensible", key);
  }
  if (key.is_index()) {
    IndexedProperties elements(object);
    if (object->has_flags(Object::ReadOnlyLength) && key.index() >= elements.length()) {
      return refuse(runtime, on_refusal, "Cannot add property {0}, the length is read only", key);
    }
    TRY(elements.put(key.index(), value, attributes));
    return true;
  }
  if (object->shape()->property_count() >= NamedProperties::max_count) {
    return throw_range_error(runtime, "Too many properties in one object");
  }
  // A dictionary's table is full at a power of two, and growing it cannot fail.
  if (Shape* shape = object->shape(); shape->is_private() &&
                                      shape->property_count() > Shape::max_shared_keys &&
                                      std::has_single_bit(shape->properties().size())) {
    constexpr size_t bytes_per_entry = sizeof(PropertyEntry) + 2 * sizeof(uint32_t);
    TRY(runtime.require_room(size_t{2} * shape->property_count() * bytes_per_entry));
  }
  // Programs that use an object as a map assign its keys; they do not give them attributes.
  bool may_be_map = attributes == DefaultAttributes && !key.is_symbol();
  NamedProperties(object).add(key, value, attributes,
                              may_be_map ? Shape::max_computed_keys : Shape::max_shared_keys);
  return true;
}

Result<bool> Object::define_own_property(Runtime& runtime, PropertyKey key,
                                         const PropertyDescriptor& descriptor,
                                         OnRefusal on_refusal) {
  if (is_trapped(this, key)) {
    return as<Proxy>(this)->trap_define_own_property(runtime, key, descriptor, on_refusal);
  }
  if (is<Array>(this) && key == runtime.names.length) {
    return define_array_length(runtime, as<Array>(this), descriptor, on_refusal);
  }
  if (is_typed_array_key(this, key)) {
    return define_typed_element(runtime, as<TypedArray>(this), key, descriptor, on_refusal);
  }
  if (is<ModuleNamespace>(this) && !key.is_symbol()) {
    return define_export(runtime, this, key, descriptor, on_refusal);
  }

  OwnProperty current = find_own_property(this, key);
  if (current.exists() && !current.has(Configurable)) {
    if (!is_compatible(descriptor, current.descriptor())) {
      return refuse(runtime, on_refusal, cannot_redefine, key);
    }
    if (!current.has(Writable)) return true;
  }
  OwnProperty next = apply(runtime, descriptor, current);
  Attributes attributes = next.info.attributes;
  if (!current.exists()) {
    if (!shape()->is_extensible() && !key.is_private()) {
      return refuse(runtime, on_refusal, "Cannot define property {0}, object is not extensible",
                    key);
    }
    return add_own_property(runtime, this, key, next.value, attributes, on_refusal);
  }
  if (current.is_in_slot()) {
    NamedProperties(this).replace(key, current.info, next.value, attributes);
  } else {
    TRY(replace_element(this, key.index(), next.value, attributes));
  }
  return true;
}

Result<void> Object::create_data_property(Runtime& runtime, PropertyKey key, Value value) {
  if (key.is_index()) {
    IndexedProperties elements(this);
    bool cannot_refuse =
        !has_flags(GuardedElements) ||
        (kind() == CellKind::Object && !shape()->is_watched() && !shape()->has_lazy_properties() &&
         shape()->is_extensible() && !elements.find(key.index()).exists());
    if (cannot_refuse) return elements.put(key.index(), value, DefaultAttributes);
  }
  TRY(define_own_property(runtime, key, PropertyDescriptor::data(value), OnRefusal::Throw));
  return {};
}

}  // namespace hunch::internal
