// The internal methods that concern an object's own properties, for every kind of object.
#include "runtime/objects/own_properties.h"

#include "runtime/errors.h"
#include "runtime/objects/arguments.h"
#include "runtime/objects/array.h"
#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/module_namespace.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/conversions.h"
#include "runtime/values/number_text.h"
#include "runtime/watch/megamorphic_cache.h"

namespace hunch::internal {
namespace {

String* wrapped_string(Object* object) {
  return static_cast<PrimitiveObject*>(object)->primitive.as_string();
}

OwnProperty find_export(Object* object, PropertyKey key) {
  Value binding = as<ModuleNamespace>(object)->binding(key);
  if (binding.is_undefined()) return {};
  return OwnProperty::without_slot(ModuleNamespace::read(binding), Writable | Enumerable);
}

OwnProperty find_exotic_element(Object* object, uint32_t index) {
  if (auto* array = as_if<TypedArray>(object)) {
    if (index >= array->length()) return {};
    return OwnProperty::without_slot(array->at(index), DefaultAttributes);
  }
  if (is<ModuleNamespace>(object)) return find_export(object, PropertyKey::from_index(index));
  if (auto* arguments = as_if<MappedArguments>(object); arguments && arguments->is_mapped(index)) {
    return OwnProperty::without_slot(arguments->mapped_value(index),
                                     arguments->mapped_attributes(index));
  }
  if (object->kind() == CellKind::StringObject && index < wrapped_string(object)->length()) {
    char16_t unit = wrapped_string(object)->at(index);
    return OwnProperty::without_slot(String::from_code_unit(Runtime::of(object), unit), Enumerable);
  }
  return IndexedProperties(object).find(index);
}

// The object answers for the key itself.
OwnProperty find_exotic_name(Object* object, PropertyKey key) {
  switch (object->kind()) {
    case CellKind::Array:
      return OwnProperty::without_slot(
          Value::integer(as<Array>(object)->length()),
          object->has_flags(Object::ReadOnlyLength) ? NoAttributes : Writable);
    case CellKind::StringObject:
      return OwnProperty::without_slot(Value::integer(wrapped_string(object)->length()),
                                       NoAttributes);
    case CellKind::ModuleNamespace:
      return key.is_symbol() ? find_in_shape(object, key) : find_export(object, key);
    default:
      HUNCH_ASSERT(is<TypedArray>(object) || is<Proxy>(object));  // with a private key
      return {};
  }
}

Result<void> list_index_range(Runtime& runtime, KeyList& keys, uint32_t end) {
  for (uint32_t index = 0; index < end; index++) {
    TRY(runtime.poll());
    TRY(keys.append(PropertyKey::from_index(index)));
  }
  return {};
}

// All the keys that are not in the shape, which come first.
Result<void> list_keys_without_slots(Runtime& runtime, Object* object, KeyList& keys) {
  uint32_t first_stored = 0;
  if (auto* array = as_if<TypedArray>(object)) {
    TRY(list_index_range(runtime, keys, array->length()));
  } else if (object->kind() == CellKind::StringObject) {
    TRY(list_index_range(runtime, keys, wrapped_string(object)->length()));
  } else if (auto* exports = as_if<ModuleNamespace>(object)) {
    for (Value name : exports->names())
      TRY(keys.append(PropertyKey::from_string(name.as_string())));
  } else if (auto* arguments = as_if<MappedArguments>(object)) {
    for (; first_stored < arguments->map_size(); first_stored++) {
      if (find_exotic_element(object, first_stored).exists()) {
        TRY(keys.append(PropertyKey::from_index(first_stored)));
      }
    }
  }
  TRY(IndexedProperties(object).list(keys, first_stored));
  if (object->kind() == CellKind::Array || object->kind() == CellKind::StringObject) {
    TRY(keys.append(runtime.names.length));
  }
  return {};
}

}  // namespace

PropertyDescriptor OwnProperty::descriptor() const {
  if (!has(IsAccessor)) return PropertyDescriptor::data(value, info.attributes);
  auto* accessor = value.as<Accessor>();
  return PropertyDescriptor::accessor(accessor->getter, accessor->setter, info.attributes);
}

OwnProperty find_beyond_shape(Object* object, PropertyKey key) {
  bool is_exotic = exotic_kinds.contains(object->kind());
  if (key.is_index()) {
    return is_exotic ? find_exotic_element(object, key.index())
                     : IndexedProperties(object).find(key.index());
  }
  if ((is_exotic || is<Array>(object)) && object->shape()->answers_itself(key)) {
    return find_exotic_name(object, key);
  }
  object->install_lazy_properties(key);
  return find_in_shape(object, key);
}

bool is_numeric_key(PropertyKey key) {
  if (key.is_index()) return true;
  if (key.is_symbol()) return false;
  String* name = as<String>(key.name());
  Characters text = name->characters();
  constexpr uint32_t longest_number = 32;
  if (text.length() == 0 || text.length() > longest_number) return false;
  bool may_be_number =
      (text[0] >= '0' && text[0] <= '9') || text[0] == '-' || text[0] == 'I' || text[0] == 'N';
  if (!may_be_number) return false;
  Runtime& runtime = Runtime::of(name);
  return name->equals("-0") ||
         number_to_string(runtime, parse_decimal_prefix(runtime, text).value().value)->equals(name);
}

Result<bool> refuse(Runtime& runtime, OnRefusal on_refusal, std::string_view message,
                    PropertyKey key, Value subject) {
  if (on_refusal == OnRefusal::ReturnFalse) return false;
  std::string text = describe(subject);
  if (subject.is_string() && text.starts_with('"') && text.ends_with('"')) {
    text = text.substr(1, text.size() - 2);
  }
  return throw_type_error(runtime, message, key == PropertyKey() ? "" : key.describe(), text,
                          type_of(runtime, subject)->to_utf8());
}

Result<void> check_initialized(Runtime& runtime, const Object* holder, PropertyKey key,
                               const OwnProperty& property) {
  if (!property.value.is_hole() || !is<ModuleNamespace>(holder)) return {};
  return throw_reference_error(runtime, "Cannot access '{}' before initialization", key.describe());
}

Result<std::optional<PropertyDescriptor>> Object::get_own_property(Runtime& runtime,
                                                                   PropertyKey key) {
  if (is_trapped(this, key)) return as<Proxy>(this)->trap_get_own_property(runtime, key);
  OwnProperty property = find_own_property(this, key);
  if (!property.exists()) return std::optional<PropertyDescriptor>();
  TRY(check_initialized(runtime, this, key, property));
  return std::optional(property.descriptor());
}

Result<bool> Object::has_own_property(Runtime& runtime, PropertyKey key) {
  if (exotic_kinds.contains(kind())) return TRY(get_own_property(runtime, key)).has_value();
  if (!key.is_index() && !shape()->is_private()) {
    Action action = runtime.service<MegamorphicCache>()
                        .find_or_plan(runtime, shape(), key, Access::HasOwn)
                        .action;
    if (action != Action::Generic) return action != Action::Missing;
  }
  return find_own_property(this, key).exists();
}

Result<bool> Object::delete_property(Runtime& runtime, PropertyKey key, OnRefusal on_refusal) {
  if (is_trapped(this, key)) return as<Proxy>(this)->trap_delete_property(runtime, key, on_refusal);
  OwnProperty property = find_own_property(this, key);
  if (!property.exists()) return true;
  if (!property.has(Configurable) || (key.is_index() && is<TypedArray>(this))) {
    return refuse(runtime, on_refusal, "Cannot delete property '{0}' of {1}", key, this);
  }
  if (property.is_in_slot()) {
    NamedProperties(this).remove(key, property.info);
  } else if (auto* mapped = as_if<MappedArguments>(this);
             mapped && mapped->is_mapped(key.index())) {
    mapped->unmap(key.index());
  } else {
    TRY(IndexedProperties(this).remove(key.index()));
  }
  return true;
}

Result<void> Object::own_keys(Runtime& runtime, KeyList& keys) {
  if (auto* proxy = as_if<Proxy>(this)) return proxy->trap_own_keys(runtime, keys);
  install_lazy_properties();
  TRY(list_keys_without_slots(runtime, this, keys));
  std::span<const PropertyEntry> entries = shape()->properties();
  for (bool symbols : {false, true}) {
    for (const PropertyEntry& entry : entries) {
      if (entry.is_deleted() || entry.key().is_private()) continue;
      if (entry.key().is_symbol() == symbols) TRY(keys.append(entry.key()));
    }
  }
  return runtime.poll();
}

}  // namespace hunch::internal
