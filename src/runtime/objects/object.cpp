// Makes objects, and has the internal methods that concern their prototypes.
#include "runtime/objects/object.h"

#include "runtime/objects/module_namespace.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/operations.h"
#include "runtime/objects/own_properties.h"
#include "runtime/objects/proxy.h"
#include "runtime/objects/typed_array.h"
#include "runtime/realm.h"
#include "runtime/watch/megamorphic_cache.h"
#include "runtime/watch/usual.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

constexpr std::string_view read_only = "Cannot assign to read only property '{0}' of {2} '{1}'";

// Where the search goes on for a key that the object does not own.
[[gnu::always_inline]] inline Object* next_to_search(Object* object, PropertyKey key) {
  if (key.is_own_only() || is_typed_array_key(object, key)) return nullptr;
  return object->shape()->prototype();
}

Result<bool> call_setter(Runtime& runtime, PropertyKey key, Accessor* accessor, Value value,
                         Value receiver, OnRefusal on_refusal) {
  if (accessor->setter.is_undefined()) {
    return refuse(runtime, on_refusal, "Cannot set property {0} of {1} which has only a getter",
                  key, receiver);
  }
  TRY(call_function(runtime, accessor->setter, receiver, {value}));
  return true;
}

// The object has this writable value.
Result<bool> overwrite(Runtime& runtime, Object* object, PropertyKey key,
                       const OwnProperty& property, Value value, OnRefusal on_refusal) {
  if (property.is_in_slot()) {
    NamedProperties(object).replace(key, property.info, value, property.info.attributes);
    return true;
  }
  if (key.is_index() && !object->dense_element(key.index()).is_hole()) {
    object->elements()->set(key.index(), value);
    return true;
  }
  return object->define_own_property(runtime, key, {.value = value}, on_refusal);
}

// The end of an assignment that no setter or read-only property took, where the receiver is not the
// object that the search started at.
Result<bool> set_on_receiver(Runtime& runtime, PropertyKey key, Value value, Value receiver,
                             OnRefusal on_refusal) {
  if (!receiver.is_object()) {
    return refuse(runtime, on_refusal, "Cannot create property '{0}' on {2} '{1}'", key, receiver);
  }
  Object* object = receiver.as_object();
  std::optional<PropertyDescriptor> current = TRY(object->get_own_property(runtime, key));
  if (!current) {
    return object->define_own_property(runtime, key, PropertyDescriptor::data(value), on_refusal);
  }
  if (current->is_accessor())
    return refuse(runtime, on_refusal, "Cannot redefine property: {0}", key);
  if (!*current->writable) return refuse(runtime, on_refusal, read_only, key, receiver);
  return object->define_own_property(runtime, key, {.value = value}, on_refusal);
}

bool would_make_cycle(Object* object, Object* prototype) {
  // Without this short cut, building a long chain from the top down would take quadratic time.
  WatchState* state = object->shape()->watch_state();
  if (state == nullptr || state->heirs == nullptr) return prototype == object;
  while (prototype != nullptr && prototype != object) prototype = prototype->shape()->prototype();
  return prototype != nullptr;
}

struct WrapperClass {
  CellKind kind;
  Intrinsic prototype;
};

WrapperClass wrapper_class_of(Value primitive) {
  if (primitive.is_string()) return {CellKind::StringObject, Intrinsic::StringPrototype};
  if (primitive.is_number()) return {CellKind::NumberObject, Intrinsic::NumberPrototype};
  if (primitive.is_boolean()) return {CellKind::BooleanObject, Intrinsic::BooleanPrototype};
  if (primitive.is_symbol()) return {CellKind::SymbolObject, Intrinsic::SymbolPrototype};
  HUNCH_ASSERT(primitive.is_bigint());
  return {CellKind::BigIntObject, Intrinsic::BigIntPrototype};
}

}  // namespace

Object* Object::create(Runtime& runtime) {
  return make_object<Object>(runtime, runtime.realm().object_shape.get());
}

Object* Object::create(Runtime& runtime, Object* prototype, uint32_t inline_slots) {
  return make_object<Object>(
      runtime, Shape::root(runtime, prototype, CellKind::Object, sizeof(Object), inline_slots));
}

PrimitiveObject* PrimitiveObject::create(Runtime& runtime, Value primitive, Object* prototype) {
  WrapperClass wrapper = wrapper_class_of(primitive);
  if (prototype == nullptr) prototype = intrinsic(runtime, wrapper.prototype);
  Shape* shape = Shape::root(runtime, prototype, wrapper.kind, sizeof(PrimitiveObject));
  return make_object<PrimitiveObject>(runtime, shape, primitive);
}

Object* prototype_of_primitive(Realm* realm, Value primitive) {
  return realm->intrinsic(wrapper_class_of(primitive).prototype);
}

Result<Value> Object::get_prototype_of(Runtime& runtime) {
  if (auto* proxy = as_if<Proxy>(this)) return proxy->trap_get_prototype_of(runtime);
  return Value::cell_or_null(shape()->prototype());
}

Result<bool> Object::set_prototype_of(Runtime& runtime, Object* prototype, OnRefusal on_refusal) {
  if (auto* proxy = as_if<Proxy>(this)) {
    return proxy->trap_set_prototype_of(runtime, prototype, on_refusal);
  }
  if (prototype == shape()->prototype()) return true;
  if (auto* next = Value::cell_or_null(shape()->prototype()).as_if<Proxy>()) {
    if (next->is_interceptor()) return next->set_prototype_of(runtime, prototype, on_refusal);
  }
  install_lazy_properties();
  if (!shape()->is_extensible()) {
    return refuse(runtime, on_refusal, "{1} is not extensible", {}, this);
  }
  if (shape()->is_watched() && shape()->watch_state()->intrinsic == Intrinsic::ObjectPrototype) {
    return refuse(runtime, on_refusal,
                  "Immutable prototype object 'Object.prototype' cannot have its prototype set",
                  {});
  }
  if (would_make_cycle(this, prototype)) {
    return refuse(runtime, on_refusal, "Cyclic __proto__ value", {});
  }
  NamedProperties(this).set_prototype(prototype);
  return true;
}

Result<bool> Object::is_extensible(Runtime& runtime) {
  if (auto* proxy = as_if<Proxy>(this)) return proxy->trap_is_extensible(runtime);
  if (shape()->has_lazy_table()) install_lazy_properties();
  return shape()->is_extensible();
}

Result<bool> Object::prevent_extensions(Runtime& runtime, OnRefusal on_refusal) {
  if (auto* proxy = as_if<Proxy>(this)) return proxy->trap_prevent_extensions(runtime, on_refusal);
  if (auto* array = as_if<TypedArray>(this); array && !array->has_fixed_length()) {
    return refuse(runtime, on_refusal, "Cannot prevent extensions of a typed array that can grow",
                  {});
  }
  install_lazy_properties();
  NamedProperties(this).prevent_extensions(NoAttributes);
  return true;
}

Result<bool> Object::has_property(Runtime& runtime, PropertyKey key) {
  for (Object* object = this; object != nullptr; object = next_to_search(object, key)) {
    if (is_trapped(object, key)) return as<Proxy>(object)->trap_has_property(runtime, key);
    if (find_own_property(object, key).exists()) return true;
  }
  return false;
}

namespace {

[[gnu::noinline]] Result<Value> search_for_value(Runtime& runtime, Object* start, PropertyKey key,
                                                 Value receiver) {
  for (Object* object = start; object != nullptr; object = next_to_search(object, key)) {
    if (is_trapped(object, key)) return as<Proxy>(object)->trap_get(runtime, key, receiver);
    OwnProperty property = find_own_property(object, key);
    if (!property.exists()) continue;
    if (HUNCH_UNLIKELY(property.value.is_hole())) {
      TRY(check_initialized(runtime, object, key, property));
    }
    if (!property.has(IsAccessor)) return property.value;
    Value getter = property.value.as<Accessor>()->getter;
    return getter.is_undefined() ? getter : call_function(runtime, getter, receiver);
  }
  return Value::undefined();
}

[[gnu::noinline]] Result<Value> call_getter(Runtime& runtime, Value getter, Value receiver) {
  return getter.is_undefined() ? getter : call_function(runtime, getter, receiver);
}

// The rarer ways are tail calls, so that the commonest saves no registers.
[[gnu::always_inline]] inline Result<Value> get_by_record(Runtime& runtime, Object* object,
                                                          PropertyKey key, Value receiver,
                                                          const AccessRecord& record) {
  if (record.action == Action::LoadOwn) return object->slot(record.location());
  if (record.action == Action::Missing) return Value();
  if (!record.is_inherited()) return search_for_value(runtime, object, key, receiver);
  Value value = record.lookup.get_or_zeros(object)->value();
  if (record.action == Action::LoadInherited) return value;
  Value getter = value.as<Accessor>()->getter;
  if (!getter.is_undefined() && getter.as<Callable>()->entry == return_this) return receiver;
  return call_getter(runtime, getter, receiver);
}

[[gnu::noinline]] Result<Value> plan_and_get(Runtime& runtime, Object* object, PropertyKey key,
                                             Value receiver) {
  auto& cache = runtime.service<MegamorphicCache>();
  return get_by_record(runtime, object, key, receiver,
                       cache.find_or_plan(runtime, object->shape(), key, Access::Get));
}

}  // namespace

Result<Value> Object::get(Runtime& runtime, PropertyKey key, Value receiver) {
  if (is_trapped(this, key)) return as<Proxy>(this)->trap_get(runtime, key, receiver);
  // Constructors are asked for their species and prototypes, and seldom change.
  if (key.is_index() ||
      (shape()->is_private() && (!has_flags(IsConstructor) || shape()->has_lazy_properties()))) {
    return search_for_value(runtime, this, key, receiver);
  }
  const auto* cache = runtime.find_service<MegamorphicCache>();
  const AccessRecord* record = cache ? cache->find(shape(), key.name(), Access::Get) : nullptr;
  if (HUNCH_UNLIKELY(record == nullptr)) return plan_and_get(runtime, this, key, receiver);
  return get_by_record(runtime, this, key, receiver, *record);
}

Result<bool> Object::set(Runtime& runtime, PropertyKey key, Value value, Value receiver,
                         OnRefusal on_refusal) {
  for (Object* object = this; object != nullptr; object = next_to_search(object, key)) {
    if (is_trapped(object, key)) {
      return as<Proxy>(object)->trap_set(runtime, key, value, receiver, on_refusal);
    }
    if (is<ModuleNamespace>(object) && !key.is_private()) {
      return refuse(runtime, on_refusal, read_only, key, object);
    }
    if (is_typed_array_key(object, key)) {
      auto* array = as<TypedArray>(object);
      double index = key.is_index() ? key.index() : -1.0;
      if (receiver == Value(array)) TRY(array->convert_and_set(runtime, index, value));
      if (receiver == Value(array) || index < 0 || key.index() >= array->length()) return true;
      break;
    }
    OwnProperty property = find_own_property(object, key);
    if (!property.exists()) continue;
    if (property.has(IsAccessor)) {
      return call_setter(runtime, key, property.value.as<Accessor>(), value, receiver, on_refusal);
    }
    if (!property.has(Writable)) return refuse(runtime, on_refusal, read_only, key, receiver);
    if (receiver == Value(object))
      return overwrite(runtime, object, key, property, value, on_refusal);
    break;
  }
  if (receiver != Value(this)) return set_on_receiver(runtime, key, value, receiver, on_refusal);
  return add_own_property(runtime, this, key, value, DefaultAttributes, on_refusal);
}

Result<void> Object::set(Runtime& runtime, PropertyKey key, Value value) {
  TRY(set(runtime, key, value, this, OnRefusal::Throw));
  return {};
}

}  // namespace hunch::internal
