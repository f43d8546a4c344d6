// The Object constructor and its functions.
#include "builtins/array/array_builder.h"
#include "builtins/builtin.h"
#include "builtins/collections/collections.h"
#include "builtins/object/reflection.h"
#include "builtins/object/shape_walk.h"
#include "feedback/inline_cache.h"
#include "interpreter/named_access.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"
#include "runtime/values/operators.h"

namespace hunch::internal::builtins {
namespace {

// The hole unless the property is there and is enumerable.
Result<Value> get_if_enumerable(Runtime& runtime, Object* object, PropertyKey key) {
  TRY(runtime.poll());
  std::optional<PropertyDescriptor> property = TRY(object->get_own_property(runtime, key));
  if (!property || !*property->enumerable) return Value::hole();
  if (property->value && !exotic_kinds.contains(object->kind())) return *property->value;
  return object->get(runtime, key);
}

// Calls `Result<void> function(PropertyKey, Value)` on each enumerable own property. The types are
// `Strings` or `Both`.
template <typename Function>
Result<void> for_each_enumerable(Runtime& runtime, Object* object, KeyTypes types,
                                 Function function) {
  auto visit = [&](PropertyKey key, Value known) -> Result<void> {
    Value value = known.is_hole() ? TRY(get_if_enumerable(runtime, object, key)) : known;
    return value.is_hole() ? Result<void>() : function(key, value);
  };
  if (!can_walk_shape(object)) {
    KeyList keys(runtime);
    TRY(object->own_keys(runtime, keys));
    for (PropertyKey key : keys) {
      if (types == KeyTypes::Both || !key.is_symbol()) TRY(visit(key, Value::hole()));
    }
    return {};
  }

  Shape* shape = object->shape();
  std::span<const PropertyEntry> entries = shape->properties();
  bool has_symbols = false;
  for (const PropertyEntry& entry : entries) {
    if (entry.key().is_symbol()) {
      has_symbols = true;
      continue;
    }
    bool is_enumerable = (entry.attributes & Enumerable) != 0;
    TRY(visit(entry.key(), is_enumerable ? read_entry(object, shape, entry) : Value::hole()));
  }
  if (!has_symbols || types == KeyTypes::Strings) return {};
  for (const PropertyEntry& entry : entries) {
    if (entry.key().is_symbol() && !entry.key().is_private()) {
      TRY(visit(entry.key(), Value::hole()));
    }
  }
  return {};
}

// The same for string keys, with a function that runs no script.
template <typename Function>
Result<void> for_each_own_entry(Runtime& runtime, Object* object, Function function) {
  auto is_accessor = [](const PropertyEntry& entry) {
    return (entry.attributes & IsAccessor) != 0;
  };
  if (!has_only_dense_and_named_keys(object) ||
      std::ranges::any_of(object->shape()->properties(), is_accessor)) {
    return for_each_enumerable(runtime, object, KeyTypes::Strings, function);
  }
  for (uint32_t index = 0; index < object->elements()->length(); index++) {
    TRY(runtime.poll());
    Value value = object->elements()->at(index);
    if (!value.is_hole()) TRY(function(PropertyKey::from_index(index), value));
  }
  for (const PropertyEntry& entry : object->shape()->properties()) {
    TRY(runtime.poll());
    if (entry.is_deleted() || (entry.attributes & Enumerable) == 0 || !is<String>(entry.name))
      continue;
    TRY(function(entry.key(), object->slot(entry.location)));
  }
  return {};
}

Result<Value> construct_object(Runtime& runtime, const Call& call) {
  if (call.is_construct() && call.new_target != Value(call.callee)) {
    return Object::create(runtime, TRY(prototype_from_constructor(runtime, call.new_target,
                                                                  Intrinsic::ObjectPrototype)));
  }
  if (call[0].is_nullish()) return Object::create(runtime);
  return to_object(runtime, call[0]);
}

Result<void> assign_one(Runtime& runtime, Object* target, PropertyKey key, Value value) {
  if (!key.is_index() && !target->shape()->is_private()) {
    AccessRecord record = find_shared_record(runtime, &runtime.realm(), target->shape(), key.name(),
                                             Access::Set, /*is_computed=*/true);
    if (interpreter::try_store_by_record(record, target, value)) return {};
  }
  return target->set(runtime, key, value);
}

Result<Value> assign(Runtime& runtime, const Call& call) {
  Object* target = TRY(to_object(runtime, call[0]));
  for (Value source : call.from(1)) {
    if (source.is_nullish()) continue;
    TRY(for_each_enumerable(
        runtime, TRY(to_object(runtime, source)), KeyTypes::Both,
        [&](PropertyKey key, Value value) { return assign_one(runtime, target, key, value); }));
  }
  return target;
}

Result<Value> keys(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  return Array::create(runtime, TRY(enumerable_own_keys(runtime, object))->span());
}

Result<Value> values(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  ArrayBuilder result(runtime);
  TRY(for_each_own_entry(runtime, object,
                         [&](PropertyKey, Value value) { return result.append(value); }));
  return result.finish();
}

Result<Value> entries(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  ArrayBuilder result(runtime);
  TRY(for_each_own_entry(runtime, object, [&](PropertyKey key, Value value) -> Result<void> {
    Value pair[] = {key.to_value(runtime), value};
    return result.append(TRY(Array::create(runtime, pair)));
  }));
  return result.finish();
}

Result<Value> from_entries(Runtime& runtime, const Call& call) {
  Object* result = Object::create(runtime);
  TRY(for_each_item(runtime, call[0], [&](Value entry) -> Result<void> {
    if (!entry.is_object()) {
      return throw_type_error(runtime, "Iterator value {} is not an entry object", describe(entry));
    }
    Value name = TRY(get_element(runtime, entry.as_object(), 0));
    Value value = TRY(get_element(runtime, entry.as_object(), 1));
    PropertyKey key = TRY(to_property_key(runtime, name));
    // The general way turns a large object into a dictionary, and keeps the limits.
    if (key.is_index() || result->shape()->property_count() >= Shape::max_computed_keys) {
      return result->create_data_property(runtime, key, value);
    }
    result->define_directly(key, value);
    return {};
  }));
  return result;
}

Result<Value> group_by(Runtime& runtime, const Call& call) {
  TRY(require_callable(runtime, call[1]));
  Object* groups = Object::create(runtime, nullptr);
  int64_t index = 0;
  TRY(for_each_item(runtime, call[0], [&](Value item) -> Result<void> {
    Value name = TRY(call_function(runtime, call[1], Value(), {item, Value::integer(index++)}));
    PropertyKey key = TRY(to_property_key(runtime, name));
    Value group = TRY(groups->get(runtime, key));
    if (group.is_undefined()) {
      group = Array::create(runtime);
      TRY(groups->create_data_property(runtime, key, group));
    }
    return group.as<Array>()->append(runtime, item);
  }));
  return groups;
}

// Descriptors in a form that the collector can see.
class DescriptorList {
 public:
  explicit DescriptorList(Runtime& runtime) : fields_(runtime) {}

  void push_back(const PropertyDescriptor& descriptor) {
    for (std::optional<Value> field : {descriptor.value, descriptor.getter, descriptor.setter}) {
      fields_.push_back(field.value_or(Value::hole()));
    }
    for (std::optional<bool> field :
         {descriptor.writable, descriptor.enumerable, descriptor.configurable}) {
      fields_.push_back(field ? Value::boolean(*field) : Value::hole());
    }
  }

  PropertyDescriptor operator[](uint32_t index) const {
    const Value* fields = fields_.begin() + size_t{index} * 6;
    return {value(fields[0]), value(fields[1]), value(fields[2]),
            flag(fields[3]),  flag(fields[4]),  flag(fields[5])};
  }

 private:
  static std::optional<Value> value(Value field) {
    return field.is_hole() ? std::nullopt : std::optional(field);
  }
  static std::optional<bool> flag(Value field) {
    return field.is_hole() ? std::nullopt : std::optional(field.is_true());
  }

  ValueList fields_;
};

Result<Value> define_all(Runtime& runtime, Object* target, Value properties) {
  KeyList keys(runtime);
  DescriptorList descriptors(runtime);
  TRY(for_each_enumerable(runtime, TRY(to_object(runtime, properties)), KeyTypes::Both,
                          [&](PropertyKey key, Value value) -> Result<void> {
                            descriptors.push_back(TRY(to_property_descriptor(runtime, value)));
                            keys.push_back(key);
                            return {};
                          }));
  for (uint32_t i = 0; i < keys.size(); i++) {
    TRY(target->define_own_property(runtime, keys[i], descriptors[i], OnRefusal::Throw));
  }
  return target;
}

Result<Value> create(Runtime& runtime, const Call& call) {
  TRY(require_prototype(runtime, call[0]));
  Object* object = Object::create(runtime, call[0].as_if<Object>());
  if (call[1].is_undefined()) return object;
  return define_all(runtime, object, call[1]);
}

Result<Value> define_properties(Runtime& runtime, const Call& call) {
  return define_all(runtime, TRY(target_of(runtime, call)), call[1]);
}

Result<Value> define_property(Runtime& runtime, const Call& call) {
  auto [target, key] = TRY(target_and_key(runtime, call));
  PropertyDescriptor descriptor = TRY(to_property_descriptor(runtime, call[2]));
  TRY(target->define_own_property(runtime, key, descriptor, OnRefusal::Throw));
  return target;
}

Result<Value> get_own_property_descriptor(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  return own_descriptor_object(runtime, object, TRY(to_property_key(runtime, call[1])));
}

Result<Value> get_own_property_descriptors(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  KeyList keys(runtime);
  TRY(object->own_keys(runtime, keys));
  Object* result = Object::create(runtime);
  for (PropertyKey key : keys) {
    TRY(runtime.poll());
    Value descriptor = TRY(own_descriptor_object(runtime, object, key));
    if (!descriptor.is_undefined()) TRY(result->create_data_property(runtime, key, descriptor));
  }
  return result;
}

template <KeyTypes types>
Result<Value> get_own_keys(Runtime& runtime, const Call& call) {
  return own_keys_array(runtime, TRY(to_object(runtime, call[0])), types);
}

Result<Value> has_own(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  PropertyKey key = TRY(to_property_key(runtime, call[1]));
  return Value::boolean(TRY(object->has_own_property(runtime, key)));
}

Result<Value> object_is(Runtime& runtime, const Call& call) {
  return Value::boolean(same_value(call[0], call[1]));
}

Result<Value> get_prototype_of(Runtime& runtime, const Call& call) {
  return TRY(to_object(runtime, call[0]))->get_prototype_of(runtime);
}

Result<Value> set_prototype_of(Runtime& runtime, const Call& call) {
  if (call[0].is_nullish()) {
    return throw_type_error(runtime, "Object.setPrototypeOf called on null or undefined");
  }
  TRY(require_prototype(runtime, call[1]));
  if (auto* object = call[0].as_if<Object>()) {
    TRY(object->set_prototype_of(runtime, call[1].as_if<Object>(), OnRefusal::Throw));
  }
  return call[0];
}

Result<Value> prevent_extensions(Runtime& runtime, const Call& call) {
  if (call[0].is_object()) TRY(call[0].as_object()->prevent_extensions(runtime, OnRefusal::Throw));
  return call[0];
}

Result<Value> is_extensible(Runtime& runtime, const Call& call) {
  return Value::boolean(call[0].is_object() && TRY(call[0].as_object()->is_extensible(runtime)));
}

template <IntegrityLevel level>
Result<Value> restrict_to(Runtime& runtime, const Call& call) {
  if (call[0].is_object()) TRY(set_integrity_level(runtime, call[0].as_object(), level));
  return call[0];
}

template <IntegrityLevel level>
Result<Value> is_restricted_to(Runtime& runtime, const Call& call) {
  if (!call[0].is_object()) return Value::boolean(true);
  return Value::boolean(TRY(test_integrity_level(runtime, call[0].as_object(), level)));
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::ObjectPrototype),
    method("assign", 2, assign),
    method("create", 2, create).known_as(BuiltinId::ObjectCreate),
    method("defineProperties", 2, define_properties),
    method("defineProperty", 3, define_property),
    method("entries", 1, entries),
    method("freeze", 1, restrict_to<IntegrityLevel::Frozen>),
    method("fromEntries", 1, from_entries),
    method("getOwnPropertyDescriptor", 2, get_own_property_descriptor),
    method("getOwnPropertyDescriptors", 1, get_own_property_descriptors),
    method("getOwnPropertyNames", 1, get_own_keys<KeyTypes::Strings>),
    method("getOwnPropertySymbols", 1, get_own_keys<KeyTypes::Symbols>),
    method("getPrototypeOf", 1, get_prototype_of).known_as(BuiltinId::ObjectGetPrototypeOf),
    method("groupBy", 2, group_by),
    method("hasOwn", 2, has_own).known_as(BuiltinId::ObjectHasOwn),
    method("is", 2, object_is),
    method("isExtensible", 1, is_extensible),
    method("isFrozen", 1, is_restricted_to<IntegrityLevel::Frozen>),
    method("isSealed", 1, is_restricted_to<IntegrityLevel::Sealed>),
    method("keys", 1, keys),
    method("preventExtensions", 1, prevent_extensions),
    method("seal", 1, restrict_to<IntegrityLevel::Sealed>),
    method("setPrototypeOf", 2, set_prototype_of),
    method("values", 1, values),
};

}  // namespace

constinit const BuiltinObject object_constructor =
    builtin_constructor("Object", 1, construct_object, constructor_properties)
        .known_as(BuiltinId::Object);

}  // namespace hunch::internal::builtins
