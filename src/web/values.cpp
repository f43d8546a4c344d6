// What JavaScript cannot find out about values, or cannot find out quickly.
#include "web/values.h"

#include "api/access.h"
#include "builtins/collections/preview.h"
#include "platform/clock.h"
#include "runtime/objects/proxy.h"
#include "runtime/promises/promise.h"
#include "web/native.h"

namespace hunch::internal::web {

Result<void> list_named_keys(Runtime& runtime, Object* object, KeyList& keys) {
  if (!is<Array>(object) && !typed_array_kinds.contains(object->kind())) {
    KeyList all(runtime);
    TRY(object->own_keys(runtime, all));
    for (PropertyKey key : all) {
      if (!key.is_index()) TRY(keys.append(key));
    }
    return {};
  }
  if (object->shape()->has_lazy_properties()) object->install_lazy_properties();
  if (is<Array>(object)) TRY(keys.append(PropertyKey::from_ascii(runtime, "length")));
  for (bool wants_symbols : {false, true}) {
    for (const PropertyEntry& entry : object->shape()->properties()) {
      if (entry.is_deleted() || entry.key().is_private()) continue;
      if (entry.key().is_symbol() == wants_symbols) TRY(keys.append(entry.key()));
    }
  }
  return {};
}

namespace {

// (object, with those that are not enumerable)
Result<Value> named_keys(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  KeyList keys(runtime);
  TRY(list_named_keys(runtime, object, keys));
  Array* result = Array::create(runtime);
  for (PropertyKey key : keys) {
    if (!call[1].is_true() && !TRY(is_enumerable(runtime, object, key))) continue;
    TRY(result->append(runtime, key.to_value(runtime)));
  }
  return result;
}

// (value): as `Value::builtin_class`.
Result<Value> class_of(Runtime& runtime, const Call& call) {
  auto name_of = [&] {
    return String::intern(runtime, ApiAccess::wrap(&runtime.realm(), call[0]).builtin_class());
  };
  if (!call[0].is_object()) return name_of();
  ValueArray* names = class_names(call);
  auto kind = static_cast<uint32_t>(call[0].as_object()->kind());
  if (names->at(kind).is_undefined()) names->set(kind, name_of());
  return names->at(kind);
}

// (value): [target, handler], which are null once it is revoked. Undefined unless it is a proxy.
Result<Value> proxy_parts(Runtime& runtime, const Call& call) {
  auto* proxy = call[0].as_if<Proxy>();
  if (proxy == nullptr) return Value();
  Value parts[] = {Value::cell_or_null(proxy->target()), Value::cell_or_null(proxy->handler())};
  return Array::create(runtime, parts);
}

// (promise): [state, result, whether it has had a handler]
Result<Value> promise_parts(Runtime& runtime, const Call& call) {
  auto* promise = call[0].as_if<Promise>();
  if (promise == nullptr) return throw_is_not(runtime, call[0], "a promise");
  bool is_pending = promise->state() == Promise::State::Pending;
  const char* settled = promise->state() == Promise::State::Fulfilled ? "fulfilled" : "rejected";
  Value parts[] = {String::from_utf8(runtime, is_pending ? "pending" : settled),
                   is_pending ? Value() : promise->result(), Value::boolean(promise->is_handled())};
  return Array::create(runtime, parts);
}

// (iterator of a Map or a Set): what it has yet to give.
Result<Value> remaining_items(Runtime& runtime, const Call& call) {
  if (!call[0].has_kind({CellKind::MapIterator, CellKind::SetIterator})) {
    return throw_is_not(runtime, call[0], "an iterator of a Map or a Set");
  }
  return builtins::preview_collection_iterator(runtime, call[0].as_object());
}

// (WeakMap or WeakSet): each key and then its value.
Result<Value> weak_items(Runtime& runtime, const Call& call) {
  if (!call[0].has_kind({CellKind::WeakMap, CellKind::WeakSet})) {
    return throw_is_not(runtime, call[0], "a WeakMap or a WeakSet");
  }
  return builtins::preview_weak_collection(runtime, call[0].as_object());
}

// (global object, key). For node:vm, which moves a script's declarations to the caller's object.
Result<Value> make_configurable(Runtime& runtime, const Call& call) {
  Object* object = TRY(to_object(runtime, call[0]));
  PropertyKey key = TRY(to_property_key(runtime, call[1]));
  std::optional<PropertyDescriptor> property = TRY(object->get_own_property(runtime, key));
  if (object->kind() == CellKind::Object && !key.is_index() && property && property->value) {
    object->define_directly(key, *property->value);
  }
  return Value();
}

// (proxy). For node:vm too.
Result<Value> make_interceptor(Runtime& runtime, const Call& call) {
  if (auto* proxy = call[0].as_if<Proxy>()) proxy->make_interceptor();
  return call[0];
}

// (function). What it throws reaches the host, as from any job.
Result<Value> enqueue_job(Runtime& runtime, const Call& call) {
  return call_out(runtime, [&]() -> Result<Value> {
    hunch::Value job = ApiAccess::wrap(&runtime.realm(), call[0]);
    job.context().enqueue_job(job);
    return Value();
  });
}

// Milliseconds since the process first asked.
Result<Value> now(Runtime& runtime, const Call& call) {
  static const auto start = platform::steady_time();
  platform::Milliseconds passed = platform::steady_time() - start;
  return Value::number(passed.count());
}

constexpr Primitive primitives[] = {
    {"classOf", class_of},
    {"enqueueJob", enqueue_job},
    {"makeConfigurable", make_configurable},
    {"makeInterceptor", make_interceptor},
    {"namedKeys", named_keys},
    {"now", now},
    {"promiseParts", promise_parts},
    {"proxyParts", proxy_parts},
    {"remainingItems", remaining_items},
    {"weakItems", weak_items},
};

}  // namespace

std::span<const Primitive> value_primitives() { return primitives; }

}  // namespace hunch::internal::web
