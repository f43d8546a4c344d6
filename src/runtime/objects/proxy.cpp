// The internal methods of proxies: each calls a trap, and checks its answer against the target.
#include "runtime/objects/proxy.h"

#include <algorithm>
#include <vector>

#include "runtime/errors.h"
#include "runtime/objects/array.h"
#include "runtime/objects/operations.h"
#include "runtime/objects/own_properties.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

namespace hunch::internal {
namespace {

using OptionalDescriptor = std::optional<PropertyDescriptor>;

// It holds on to the target and the handler, which a trap may take from the proxy by revoking it.
struct Trap {
  bool is_missing() const { return function.is_undefined(); }
  Result<Value> call(Runtime& runtime, std::initializer_list<Value> arguments) const {
    return call_function(runtime, function, handler, arguments);
  }
  Result<bool> ask(Runtime& runtime, std::initializer_list<Value> arguments) const {
    return to_boolean(TRY(call(runtime, arguments)));
  }

  // In `problem`, {} is the key.
  Exception fail(Runtime& runtime, std::string_view problem, PropertyKey key = {}) const {
    return throw_type_error(runtime, fmt::format("'{}' on proxy: {}", name, problem),
                            key == PropertyKey() ? "" : key.describe());
  }
  Result<bool> declined(Runtime& runtime, OnRefusal on_refusal, PropertyKey key = {}) const {
    if (on_refusal == OnRefusal::ReturnFalse) return false;
    if (key == PropertyKey()) return fail(runtime, "trap returned falsish");
    return fail(runtime, "trap returned falsish for property '{}'", key);
  }

  std::string_view name;
  Object* target;
  Object* handler;
  Value function;
};

[[gnu::always_inline]] inline Result<Trap> find_trap(Runtime& runtime, Proxy* proxy,
                                                     std::string_view name, PropertyKey key) {
  TRY(runtime.check_stack());
  // Nested proxies can double the work at each level without running any script.
  TRY(runtime.poll());
  TRY(proxy->check_not_revoked(runtime, name));
  Trap trap = {name, proxy->target(), proxy->handler(), {}};
  trap.function = TRY(get_method(runtime, trap.handler, key));
  return trap;
}

Result<Trap> find_trap(Runtime& runtime, Proxy* proxy, std::string_view name) {
  return find_trap(runtime, proxy, name, PropertyKey::from_ascii(runtime, name));
}

// A quick way to see that the target has no property which binds a trap's answer.
bool leaves_answer_free(Object* target, PropertyKey key) {
  if (exotic_kinds.contains(target->kind())) return false;
  if (target->kind() == CellKind::Object && !key.is_index() &&
      !target->shape()->may_have_fixed_key())
    return true;
  OwnProperty property = find_own_property(target, key);
  return !property.exists() || property.has(Configurable);
}

// The trap has said that the key is not there, or is there no longer.
Result<void> check_may_be_absent(Runtime& runtime, const Trap& trap, PropertyKey key,
                                 const OptionalDescriptor& actual) {
  if (!actual) return {};
  if (!*actual->configurable) {
    return trap.fail(
        runtime, "trap denied property '{}', which is non-configurable in the proxy target", key);
  }
  if (TRY(trap.target->is_extensible(runtime))) return {};
  return trap.fail(
      runtime, "trap denied property '{}', which exists in the non-extensible proxy target", key);
}

// The trap has reported or accepted this descriptor.
Result<void> check_descriptor(Runtime& runtime, const Trap& trap, PropertyKey key,
                              const PropertyDescriptor& claimed, const OptionalDescriptor& actual,
                              bool is_extensible) {
  if (actual ? !is_compatible(claimed, *actual) : !is_extensible) {
    return trap.fail(runtime,
                     "the descriptor for property '{}' is incompatible with the proxy target", key);
  }
  if (claimed.configurable == false && (!actual || *actual->configurable)) {
    return trap.fail(runtime,
                     "property '{}' cannot be non-configurable, since it is either non-existent or "
                     "configurable in the proxy target",
                     key);
  }
  if (claimed.writable == false && actual && !*actual->configurable && actual->writable == true) {
    return trap.fail(
        runtime,
        "property '{}' cannot be non-writable, since it is non-configurable and writable "
        "in the proxy target",
        key);
  }
  return {};
}

void complete(PropertyDescriptor& descriptor) {
  if (descriptor.is_accessor()) {
    descriptor.getter = descriptor.getter.value_or(Value::undefined());
    descriptor.setter = descriptor.setter.value_or(Value::undefined());
  } else {
    descriptor.value = descriptor.value.value_or(Value::undefined());
    descriptor.writable = descriptor.writable.value_or(false);
  }
  descriptor.enumerable = descriptor.enumerable.value_or(false);
  descriptor.configurable = descriptor.configurable.value_or(false);
}

Result<void> read_key_list(Runtime& runtime, Value list, KeyList& keys) {
  if (!list.is_object()) {
    return throw_type_error(runtime, "CreateListFromArrayLike called on non-object");
  }
  uint64_t length = TRY(length_of_array_like(runtime, list.as_object()));
  for (uint64_t index = 0; index < length; index++) {
    TRY(runtime.poll());
    Value name = TRY(list.as_object()->get(runtime, PropertyKey::from_integer(runtime, index)));
    if (!name.is_string() && !name.is_symbol()) {
      return throw_type_error(runtime, "{} is not a valid property name", describe(name));
    }
    TRY(keys.append(TRY(to_property_key(runtime, name))));
  }
  return {};
}

Result<void> check_key_list(Runtime& runtime, const Trap& trap, const KeyList& reported) {
  std::vector<PropertyKey> sorted(reported.begin(), reported.end());
  std::ranges::sort(sorted, {}, &PropertyKey::bits);
  if (auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    return trap.fail(runtime, "trap returned duplicate entries for '{}'", *twice);
  }

  bool is_extensible = TRY(trap.target->is_extensible(runtime));
  KeyList actual(runtime);
  TRY(trap.target->own_keys(runtime, actual));
  std::optional<PropertyKey> omitted;
  for (PropertyKey key : actual) {
    TRY(runtime.poll());
    OptionalDescriptor descriptor = TRY(trap.target->get_own_property(runtime, key));
    bool is_required = !is_extensible || (descriptor && !*descriptor->configurable);
    if (is_required && !omitted &&
        !std::ranges::binary_search(sorted, key.bits(), {}, &PropertyKey::bits)) {
      omitted = key;
    }
  }
  if (omitted) return trap.fail(runtime, "trap result did not include '{}'", *omitted);
  if (!is_extensible && actual.size() != sorted.size()) {
    return trap.fail(runtime, "trap returned extra keys but proxy target is non-extensible");
  }
  return {};
}

Result<Value> call_proxy(Runtime& runtime, const Call& call) {
  Proxy* proxy = as<Proxy>(call.callee);
  if (!call.is_construct()) {
    Trap trap = TRY(find_trap(runtime, proxy, "apply", runtime.names.apply));
    if (trap.is_missing())
      return call_function(runtime, trap.target, call.this_value, call.from(0));
    Array* arguments = TRY(Array::create(runtime, call.from(0)));
    return trap.call(runtime, {trap.target, call.this_value, arguments});
  }
  Trap trap = TRY(find_trap(runtime, proxy, "construct"));
  if (trap.is_missing()) return construct(runtime, trap.target, call.from(0), call.new_target);
  Array* arguments = TRY(Array::create(runtime, call.from(0)));
  Value result = TRY(trap.call(runtime, {trap.target, arguments, call.new_target}));
  if (result.is_object()) return result;
  return trap.fail(runtime, "trap returned a non-object");
}

}  // namespace

Proxy::Proxy(Shape* shape, Object* target, Object* handler)
    : Callable(shape, call_proxy, nullptr, is_constructor(target) ? IsConstructor : 0),
      target_(target),
      handler_(handler) {}

Result<Proxy*> Proxy::create(Runtime& runtime, Value target, Value handler) {
  if (!target.is_object() || !handler.is_object()) {
    return throw_type_error(runtime, "Cannot create proxy with a non-object as target or handler");
  }
  CellKind kind = target.is_callable() ? CellKind::CallableProxy : CellKind::Proxy;
  Shape* shape = Shape::root(runtime, nullptr, kind, sizeof(Proxy));
  return make_object<Proxy>(runtime, shape, target.as_object(), handler.as_object());
}

void Proxy::revoke() {
  target_.set_without_barrier(nullptr);
  handler_.set_without_barrier(nullptr);
}

Result<void> Proxy::check_not_revoked(Runtime& runtime, std::string_view operation) const {
  if (!is_revoked()) return {};
  return throw_type_error(runtime, "Cannot perform '{}' on a proxy that has been revoked",
                          operation);
}

Result<Value> Proxy::trap_get_prototype_of(Runtime& runtime) {
  Trap trap = TRY(find_trap(runtime, this, "getPrototypeOf"));
  if (trap.is_missing()) return trap.target->get_prototype_of(runtime);
  Value prototype = TRY(trap.call(runtime, {trap.target}));
  if (!prototype.is_object() && !prototype.is_null()) {
    return trap.fail(runtime, "trap returned neither object nor null");
  }
  if (TRY(trap.target->is_extensible(runtime))) return prototype;
  if (prototype == TRY(trap.target->get_prototype_of(runtime))) return prototype;
  return trap.fail(
      runtime, "proxy target is non-extensible but the trap did not return its actual prototype");
}

Result<bool> Proxy::trap_set_prototype_of(Runtime& runtime, Object* prototype,
                                          OnRefusal on_refusal) {
  Trap trap = TRY(find_trap(runtime, this, "setPrototypeOf"));
  if (trap.is_missing()) return trap.target->set_prototype_of(runtime, prototype, on_refusal);
  Value wanted = Value::cell_or_null(prototype);
  if (!TRY(trap.ask(runtime, {trap.target, wanted}))) return trap.declined(runtime, on_refusal);
  if (TRY(trap.target->is_extensible(runtime))) return true;
  if (wanted == TRY(trap.target->get_prototype_of(runtime))) return true;
  return trap.fail(
      runtime,
      "trap returned truish for setting a new prototype on the non-extensible proxy target");
}

Result<bool> Proxy::trap_is_extensible(Runtime& runtime) {
  Trap trap = TRY(find_trap(runtime, this, "isExtensible"));
  if (trap.is_missing()) return trap.target->is_extensible(runtime);
  bool answer = TRY(trap.ask(runtime, {trap.target}));
  if (answer == TRY(trap.target->is_extensible(runtime))) return answer;
  return trap.fail(runtime, "trap result does not reflect extensibility of proxy target");
}

Result<bool> Proxy::trap_prevent_extensions(Runtime& runtime, OnRefusal on_refusal) {
  Trap trap = TRY(find_trap(runtime, this, "preventExtensions"));
  if (trap.is_missing()) return trap.target->prevent_extensions(runtime, on_refusal);
  if (!TRY(trap.ask(runtime, {trap.target}))) return trap.declined(runtime, on_refusal);
  if (!TRY(trap.target->is_extensible(runtime))) return true;
  return trap.fail(runtime, "trap returned truish but the proxy target is extensible");
}

Result<OptionalDescriptor> Proxy::trap_get_own_property(Runtime& runtime, PropertyKey key) {
  Trap trap = TRY(find_trap(runtime, this, "getOwnPropertyDescriptor"));
  if (trap.is_missing()) return trap.target->get_own_property(runtime, key);
  Value answer = TRY(trap.call(runtime, {trap.target, key.to_value(runtime)}));
  if (!answer.is_object() && !answer.is_undefined()) {
    return trap.fail(runtime, "trap returned neither object nor undefined for property '{}'", key);
  }
  OptionalDescriptor actual = TRY(trap.target->get_own_property(runtime, key));
  if (answer.is_undefined()) {
    TRY(check_may_be_absent(runtime, trap, key, actual));
    return OptionalDescriptor();
  }
  bool is_extensible = TRY(trap.target->is_extensible(runtime));
  PropertyDescriptor descriptor = TRY(to_property_descriptor(runtime, answer));
  complete(descriptor);
  TRY(check_descriptor(runtime, trap, key, descriptor, actual, is_extensible));
  return OptionalDescriptor(descriptor);
}

Result<bool> Proxy::trap_define_own_property(Runtime& runtime, PropertyKey key,
                                             const PropertyDescriptor& descriptor,
                                             OnRefusal on_refusal) {
  Trap trap = TRY(find_trap(runtime, this, "defineProperty"));
  if (trap.is_missing())
    return trap.target->define_own_property(runtime, key, descriptor, on_refusal);
  Object* description = from_property_descriptor(runtime, descriptor);
  if (!TRY(trap.ask(runtime, {trap.target, key.to_value(runtime), description}))) {
    return trap.declined(runtime, on_refusal, key);
  }
  OptionalDescriptor actual = TRY(trap.target->get_own_property(runtime, key));
  bool is_extensible = TRY(trap.target->is_extensible(runtime));
  TRY(check_descriptor(runtime, trap, key, descriptor, actual, is_extensible));
  return true;
}

Result<bool> Proxy::trap_has_property(Runtime& runtime, PropertyKey key) {
  Trap trap = TRY(find_trap(runtime, this, "has", runtime.names.has));
  if (trap.is_missing()) return trap.target->has_property(runtime, key);
  if (TRY(trap.ask(runtime, {trap.target, key.to_value(runtime)}))) return true;
  TRY(check_may_be_absent(runtime, trap, key, TRY(trap.target->get_own_property(runtime, key))));
  return false;
}

Result<Value> Proxy::trap_get(Runtime& runtime, PropertyKey key, Value receiver) {
  Trap trap = TRY(find_trap(runtime, this, "get", runtime.names.get));
  if (trap.is_missing()) return trap.target->get(runtime, key, receiver);
  Value value = TRY(trap.call(runtime, {trap.target, key.to_value(runtime), receiver}));
  if (leaves_answer_free(trap.target, key)) return value;
  OptionalDescriptor actual = TRY(trap.target->get_own_property(runtime, key));
  if (!actual || *actual->configurable) return value;
  if (actual->writable == false && !same_value(value, *actual->value)) {
    return trap.fail(runtime,
                     "property '{}' is a read-only and non-configurable data property on the proxy "
                     "target but the proxy did not return its actual value",
                     key);
  }
  if (actual->getter == Value::undefined() && !value.is_undefined()) {
    return trap.fail(
        runtime,
        "property '{}' is a non-configurable accessor property on the proxy target and "
        "does not have a getter function, but the trap did not return 'undefined'",
        key);
  }
  return value;
}

Result<bool> Proxy::trap_set(Runtime& runtime, PropertyKey key, Value value, Value receiver,
                             OnRefusal on_refusal) {
  Trap trap = TRY(find_trap(runtime, this, "set", runtime.names.set));
  if (trap.is_missing()) return trap.target->set(runtime, key, value, receiver, on_refusal);
  if (!TRY(trap.ask(runtime, {trap.target, key.to_value(runtime), value, receiver}))) {
    return trap.declined(runtime, on_refusal, key);
  }
  if (leaves_answer_free(trap.target, key)) return true;
  OptionalDescriptor actual = TRY(trap.target->get_own_property(runtime, key));
  if (!actual || *actual->configurable) return true;
  if (actual->writable == false && !same_value(value, *actual->value)) {
    return trap.fail(runtime,
                     "trap returned truish for property '{}' which exists in the proxy target as a "
                     "non-configurable and non-writable data property with a different value",
                     key);
  }
  if (actual->setter == Value::undefined()) {
    return trap.fail(runtime,
                     "trap returned truish for property '{}' which exists in the proxy target as a "
                     "non-configurable accessor property without a setter",
                     key);
  }
  return true;
}

Result<bool> Proxy::trap_delete_property(Runtime& runtime, PropertyKey key, OnRefusal on_refusal) {
  Trap trap = TRY(find_trap(runtime, this, "deleteProperty"));
  if (trap.is_missing()) return trap.target->delete_property(runtime, key, on_refusal);
  if (!TRY(trap.ask(runtime, {trap.target, key.to_value(runtime)}))) {
    return trap.declined(runtime, on_refusal, key);
  }
  TRY(check_may_be_absent(runtime, trap, key, TRY(trap.target->get_own_property(runtime, key))));
  return true;
}

Result<void> Proxy::trap_own_keys(Runtime& runtime, KeyList& keys) {
  Trap trap = TRY(find_trap(runtime, this, "ownKeys"));
  if (trap.is_missing()) return trap.target->own_keys(runtime, keys);
  KeyList reported(runtime);
  TRY(read_key_list(runtime, TRY(trap.call(runtime, {trap.target})), reported));
  TRY(check_key_list(runtime, trap, reported));
  for (PropertyKey key : reported) TRY(keys.append(key));
  return {};
}

}  // namespace hunch::internal
