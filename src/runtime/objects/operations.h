// The standard's operations on objects that are built from the internal methods.
#pragma once

#include "runtime/objects/object.h"
#include "runtime/realm.h"

namespace hunch::internal {

// GetV and PutValue: the base may be a primitive, and a nullish one is a TypeError.
Result<Value> get_property(Runtime& runtime, Value base, PropertyKey key);
Result<void> set_property(Runtime& runtime, Value base, PropertyKey key, Value value,
                          OnRefusal on_refusal);
Object* prototype_of_primitive(Realm* realm, Value primitive);
// Whether the object owns the key, as an enumerable one.
Result<bool> is_enumerable(Runtime& runtime, Object* object, PropertyKey key);
// Undefined if there is none.
Result<Value> get_method(Runtime& runtime, Value base, PropertyKey key);
Result<Value> invoke(Runtime& runtime, Value base, PropertyKey key,
                     std::initializer_list<Value> arguments = {});

Result<uint64_t> length_of_array_like(Runtime& runtime, Object* object);
Result<void> list_from_array_like(Runtime& runtime, Value array_like, ValueList& list);
Result<bool> is_array(Runtime& runtime, Value value);

Result<Value> species_constructor(Runtime& runtime, Object* object, Intrinsic fallback);
Result<Object*> prototype_from_constructor(Runtime& runtime, Value new_target, Intrinsic fallback);

enum class IntegrityLevel : uint8_t { Sealed, Frozen };
Result<void> set_integrity_level(Runtime& runtime, Object* object, IntegrityLevel level);
Result<bool> test_integrity_level(Runtime& runtime, Object* object, IntegrityLevel level);

Result<PropertyDescriptor> to_property_descriptor(Runtime& runtime, Value value);
Object* from_property_descriptor(Runtime& runtime, const PropertyDescriptor& descriptor);

// Spread and rest in object literals and patterns.
Result<void> copy_data_properties(Runtime& runtime, Object* target, Value source,
                                  std::span<const PropertyKey> excluded = {});

// The enumerable own string keys, in order, as strings. The array may be shared with the shape, and
// must not be changed.
Result<ValueArray*> enumerable_own_keys(Runtime& runtime, Object* object);

}  // namespace hunch::internal
