// Instructions on properties whose keys are computed: elements first, and then names.
#include <optional>

#include "feedback/inline_cache.h"
#include "interpreter/generic_ops.h"
#include "interpreter/named_access.h"
#include "interpreter/typed_elements.h"
#include "runtime/errors.h"
#include "runtime/objects/property_table.h"
#include "runtime/values/conversions.h"
#include "runtime/watch/megamorphic_cache.h"

namespace hunch::internal::generic {

using namespace interpreter;

namespace {

// A key that is a whole number and fits an int32. It may be negative.
inline std::optional<int32_t> as_position(KeyedSlot* slot, Value key) {
  if (HUNCH_LIKELY(key.is_int32())) return key.as_int32();
  if (!key.is_number()) return {};
  Value whole = Value::number(key.as_double() + 0.0);  // -0 becomes 0
  if (!whole.is_int32()) return {};
  slot->bits |= KeyedSlot::DoubleIndex;
  return whole.as_int32();
}

// Whether the position is in bounds.
bool record_typed(KeyedSlot* slot, TypedArray* array, int32_t position) {
  bool is_in_bounds = static_cast<uint32_t>(position) < array->length();
  slot->bits |= KeyedSlot::bit_for(array->kind()) | (is_in_bounds ? 0U : KeyedSlot::OutOfBounds);
  return is_in_bounds;
}

// Whether an element that is not among the dense ones is nowhere.
bool has_only_dense_elements(Object* object) {
  return !exotic_kinds.contains(object->kind()) && !object->has_flags(Object::Sparse) &&
         !object->may_inherit_elements();
}

// The hole if it takes a full lookup.
Value try_get_element(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                      int32_t position) {
  auto index = static_cast<uint32_t>(position);
  if (base.is_string()) {
    slot->bits |= KeyedSlot::StringElement;
    String* string = base.as_string();
    if (index < string->length()) return String::from_code_unit(runtime, string->at(index));
    slot->bits |= KeyedSlot::OutOfBounds;
    return Value::hole();
  }
  if (auto* array = base.as_if<TypedArray>()) {
    if (!record_typed(slot, array, position)) return {};
    Value value = try_load_typed(slot, array, index);
    return value.is_hole() ? array->at(index) : value;
  }
  if (base.is_object() && position >= 0) {
    Object* object = base.as_object();
    if (Value value = object->dense_element(index); !value.is_hole()) {
      slot->bits |= KeyedSlot::DenseElement;
      return value;
    }
    if (has_only_dense_elements(object)) {
      record_missing_element(code, slot, object->shape());
      return {};
    }
  }
  slot->bits |= KeyedSlot::Other;
  return Value::hole();
}

// A site that has given up on names first tries one lookup, for a key that is a name as it is. Only
// a name can be found, so any other cell misses.

bool is_quick_case(const KeyedSlot* slot, Value base, Value key) {
  return (slot->bits & KeyedSlot::ManyNames) != 0 && base.is_object() && key.is_cell();
}

// Null unless the object has a shared shape, and the record is at hand.
[[gnu::always_inline]] inline const AccessRecord* find_quickly(Runtime& runtime, KeyedSlot* slot,
                                                               Object* object, Value key,
                                                               Access access) {
  if (object->shape()->is_private()) return nullptr;
  slot->bits |= KeyedSlot::SharedShape;
  const AccessRecord* record =
      runtime.service<MegamorphicCache>().find(object->shape(), key.as_cell(), access);
  if (record != nullptr && record->lookup) slot->bits |= KeyedSlot::NameWasNotOwn;
  return record;
}

// Whether its table says all about its own names.
bool is_plain_dictionary(const Object* object) {
  return object->kind() == CellKind::Object && object->shape()->is_private() &&
         !object->shape()->has_lazy_properties();
}

[[gnu::always_inline]] inline const PropertyEntry* find_in_dictionary(KeyedSlot* slot,
                                                                      Object* dictionary,
                                                                      const Cell* name) {
  slot->bits |= KeyedSlot::PrivateShape;
  PropertyTable* table = dictionary->shape()->private_table();
  return table != nullptr ? table->find(name) : nullptr;
}

// The key is no index. A record would say nothing of what a dictionary inherits.
Result<Value> get_from_dictionary(Runtime& runtime, KeyedSlot* slot, Object* dictionary,
                                  PropertyKey key) {
  if (const PropertyEntry* entry = find_in_dictionary(slot, dictionary, key.name())) {
    if ((entry->attributes & IsAccessor) != 0) return dictionary->get(runtime, key);
    return dictionary->slot(entry->location);
  }
  Object* prototype = dictionary->shape()->prototype();
  if (prototype == nullptr || key.is_own_only()) return Value();
  return prototype->get(runtime, key, dictionary);
}

// Overwrites a dense element unless the object has one of the `forbidden` flags, or adds one.
bool try_store_element(FunctionCode* code, KeyedSlot* slot, Object* object, int32_t position,
                       Value value, uint8_t forbidden) {
  if (position < 0) return false;
  if (!object->dense_element(position).is_hole()) {
    if (object->has_flags(forbidden)) return false;
    slot->bits |= KeyedSlot::DenseElement;
    object->elements()->set(position, value);
    return true;
  }
  if (object->has_flags(Object::GuardedElements) || object->may_inherit_elements() ||
      !object->try_add_dense_element(position, value)) {
    return false;
  }
  record_missing_element(code, slot, object->shape());
  return true;
}

Result<Value> set_typed(Runtime& runtime, KeyedSlot* slot, TypedArray* array, int32_t position,
                        Value value) {
  bool is_in_bounds = record_typed(slot, array, position);
  if (is_in_bounds && try_store_typed(slot, array, position, value)) return Value();
  if (is_bigint_kind(array->kind()) ? !value.is_bigint() : !value.is_int32()) {
    slot->bits |= value.is_number()    ? KeyedSlot::StoredDouble
                  : value.is_boolean() ? KeyedSlot::StoredBoolean
                                       : KeyedSlot::StoredNonNumber;
  }
  TRY(array->convert_and_set(runtime, position, value));
  return Value();
}

// A key as the language sees it, and the record for it, which is `Generic` for any but a name.
struct KeyedAccess {
  PropertyKey key;
  AccessRecord record;
};

// The base is not nullish.
[[gnu::always_inline]] inline Result<KeyedAccess> resolve(Runtime& runtime, FunctionCode* code,
                                                          KeyedSlot* slot, Value base, Value key,
                                                          Access access) {
  PropertyKey converted;
  if (key.is_string()) {
    if (!key.as_string()->is_atom()) slot->bits |= KeyedSlot::NonAtomName;
    converted = PropertyKey::from_string(TRY(key.as_string()->flat()));
  } else if (key.is_symbol()) {
    converted = key.as<Symbol>();
  } else {
    slot->bits |= KeyedSlot::Other;
    return KeyedAccess{TRY(internal::to_property_key(runtime, key)), {}};
  }
  if (HUNCH_UNLIKELY(converted.is_index())) {
    slot->bits |= KeyedSlot::Other;
    return KeyedAccess{converted, {}};
  }
  return KeyedAccess{converted, find_record(runtime, code, slot, base, converted.name(), access)};
}

Exception throw_nullish_base(Runtime& runtime, KeyedSlot* slot, Value base, Value key,
                             bool is_store) {
  slot->bits |= KeyedSlot::Other;
  slot->names.flags |= PropertySlot::HasRun | PropertySlot::SawNullish;
  // The key must not be converted if that could run script.
  std::string name =
      key.is_string() ? key.as_string()->excerpt(PropertyKey::longest_description) : describe(key);
  return throw_type_error(runtime, "Cannot {} properties of {} ({} '{}')",
                          is_store ? "set" : "read", describe(base),
                          is_store ? "setting" : "reading", name);
}

[[gnu::noinline]] Result<Value> get_in_full(Runtime& runtime, FunctionCode* code, KeyedSlot* slot,
                                            Value base, Value key) {
  if (HUNCH_UNLIKELY(base.is_nullish())) return throw_nullish_base(runtime, slot, base, key, false);
  if (is_quick_case(slot, base, key) && key.is_string() && is_plain_dictionary(base.as_object())) {
    PropertyKey converted = PropertyKey::from_string(TRY(key.as_string()->flat()));
    if (!converted.is_index())
      return get_from_dictionary(runtime, slot, base.as_object(), converted);
  }
  if (std::optional<int32_t> position = as_position(slot, key)) {
    Value value = try_get_element(runtime, code, slot, base, *position);
    if (!value.is_hole()) return value;
    return get_property(runtime, base, TRY(internal::to_property_key(runtime, key)));
  }
  KeyedAccess access = TRY(resolve(runtime, code, slot, base, key, Access::Get));
  if (access.record.action == Action::Generic) return get_property(runtime, base, access.key);
  return load_by_record<call_function>(runtime, access.record, base, access.key.name(), base);
}

[[gnu::noinline]] Result<Value> set_in_full(Runtime& runtime, FunctionCode* code, KeyedSlot* slot,
                                            Value base, Value key, Value value) {
  if (HUNCH_UNLIKELY(base.is_nullish())) return throw_nullish_base(runtime, slot, base, key, true);
  if (std::optional<int32_t> position = as_position(slot, key); position && base.is_object()) {
    if (auto* array = base.as_if<TypedArray>()) {
      return set_typed(runtime, slot, array, *position, value);
    }
    if (try_store_element(code, slot, base.as_object(), *position, value, Object::FrozenElements)) {
      return Value();
    }
  }
  KeyedAccess access = TRY(resolve(runtime, code, slot, base, key, Access::Set));
  if (access.record.action != Action::Generic) {
    return set_by_record<call_function>(runtime, code, access.record, base, access.key.name(),
                                        value);
  }
  TRY(set_property(runtime, base, access.key, value, on_refusal_in(code)));
  return Value();
}

}  // namespace

Result<Value> get_keyed(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                        Value key) {
  if (!is_quick_case(slot, base, key)) return get_in_full(runtime, code, slot, base, key);
  Object* object = base.as_object();
  if (const AccessRecord* record = find_quickly(runtime, slot, object, key, Access::Get)) {
    if (record->action == Action::LoadOwn) return object->slot(record->location());
    if (record->action == Action::Missing) return Value();
    if (record->action == Action::LoadInherited)
      return record->lookup.get_or_zeros(object)->value();
  } else if (is_plain_dictionary(object)) {
    const PropertyEntry* entry = find_in_dictionary(slot, object, key.as_cell());
    if (entry != nullptr && (entry->attributes & IsAccessor) == 0)
      return object->slot(entry->location);
  }
  return get_in_full(runtime, code, slot, base, key);
}

Result<Value> set_keyed(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                        Value key, Value value) {
  if (!is_quick_case(slot, base, key)) return set_in_full(runtime, code, slot, base, key, value);
  Object* object = base.as_object();
  if (const AccessRecord* record = find_quickly(runtime, slot, object, key, Access::Set)) {
    if (try_store_by_record(*record, base, value)) return Value();
  } else if (is_plain_dictionary(object) && !object->shape()->is_watched()) {
    const PropertyEntry* entry = find_in_dictionary(slot, object, key.as_cell());
    if (entry != nullptr && (entry->attributes & (Writable | IsAccessor)) == Writable) {
      object->set_slot(entry->location, value);
      return Value();
    }
  }
  return set_in_full(runtime, code, slot, base, key, value);
}

Result<Value> define_keyed(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                           Value key, Value value) {
  Object* object = base.as_object();
  std::optional<int32_t> position = as_position(slot, key);
  if (position && try_store_element(code, slot, object, *position, value,
                                    Object::FrozenElements | Object::SealedElements)) {
    return Value();
  }
  KeyedAccess access = TRY(resolve(runtime, code, slot, base, key, Access::Define));
  if (!try_store_by_record(access.record, base, value)) {
    TRY(object->create_data_property(runtime, access.key, value));
  }
  return Value();
}

Result<Value> has_property(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                           Value key) {
  if (HUNCH_UNLIKELY(!base.is_object())) {
    slot->bits |= KeyedSlot::Other;
    return throw_type_error(runtime, "Cannot use 'in' operator to search for {} in {}",
                            describe(key), describe(base));
  }
  Object* object = base.as_object();
  if (is_quick_case(slot, base, key)) {
    const AccessRecord* record = find_quickly(runtime, slot, object, key, Access::Has);
    if (record != nullptr && record->action != Action::Generic)
      return Value::boolean(record->action != Action::Missing);
    if (is_plain_dictionary(object) && find_in_dictionary(slot, object, key.as_cell()) != nullptr)
      return Value::boolean(true);
  }
  if (std::optional<int32_t> position = as_position(slot, key)) {
    if (auto* array = as_if<TypedArray>(object)) {
      return Value::boolean(record_typed(slot, array, *position));
    }
    if (!object->dense_element(*position).is_hole()) {
      slot->bits |= KeyedSlot::DenseElement;
      return Value::boolean(true);
    }
    if (*position >= 0 && has_only_dense_elements(object)) {
      record_missing_element(code, slot, object->shape());
      return Value::boolean(false);
    }
  }
  KeyedAccess access = TRY(resolve(runtime, code, slot, base, key, Access::Has));
  if (access.record.action != Action::Generic) {
    return Value::boolean(access.record.action != Action::Missing);
  }
  return Value::boolean(TRY(object->has_property(runtime, access.key)));
}

}  // namespace hunch::internal::generic
