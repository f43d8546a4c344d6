// What the host's values keep alive.
//
// Every `Value` is a root, with these exceptions. A weak one is not, nor is one of a closed
// context. In a full collection, neither is one that has an owner: it lives if the owner does. Its
// owner is the host function that captured it, the context's data that it is a member of, or the
// bound object or data whose trace hook reports it. That of an error nested in a host function's
// exception is its context. See also `Reprieve`.
#include "api/bound_function.h"

namespace hunch::internal {
namespace {

void keep_with(Tracer& tracer, const Cell* key, const hunch::Value& value) {
  Realm* realm = ApiAccess::realm_if_any(value);
  if (realm->is_closed()) return;
  tracer.visit_ephemeron(key, ApiAccess::bits_of(value).bits());
  tracer.visit_ephemeron(key, Value(realm).bits());
}

}  // namespace

// Null for a root.
const Cell* ApiState::owner_of(const Tracer& tracer, const hunch::Value& value) const {
  if (const Cell* capturer = ApiAccess::capturer_of(value)) {
    if (is_unreached<NestedValues>(tracer, capturer)) return capturer;
    return unreached_capturer_of(tracer, value);
  }
  const auto* address = reinterpret_cast<const std::byte*>(&value);
  auto nearest = host_data.lower_bound(address);
  return nearest != host_data.end() && nearest->second->owns(address) ? nearest->second : nullptr;
}

void ApiState::trace_roots(Tracer& tracer) {
  tracer.visit(neutral_realm_);
  tracer.visit(host_exception_key_);
  for (Cell* buffer : spanned_buffers) tracer.visit(buffer);

  bool is_full = tracer.is_full_collection();
  OwnedValues owned;
  reprieve.trace_roots(tracer);
  objects.trace(tracer, host_data, owned);
  for_each_strong_value(is_full, [&](const hunch::Value& value) {
    keep_with(tracer, is_full ? owner_of(tracer, value) : nullptr, value);
  });
  owned.set_aside.for_each([&](const hunch::Value& value) {
    values.young.add(value);
    auto [first, end] = owned.owners.equal_range(&value);
    if (first == end) keep_with(tracer, nullptr, value);
    for (; first != end; ++first) keep_with(tracer, first->second, value);
  });
  weak_values.for_each(is_full, [&](const hunch::Value& weak) {
    keep_with(tracer, ApiAccess::bits_of(weak).as_cell(), weak);
  });
}

void ApiState::drop_dead_roots(Tracer& tracer) {
  objects.drop_dead(tracer);
  keys.drop_dead(tracer);
  std::erase_if(closing_realms, [&](const Realm* realm) { return !tracer.is_marked(realm); });
  auto expire_if_dead = [&](const hunch::Value& value) {
    Realm* realm = ApiAccess::realm_if_any(value);
    if (!tracer.is_marked(ApiAccess::bits_of(value).as_cell()) || !tracer.is_marked(realm) ||
        realm->is_closed()) {
      ApiAccess::expire(value);
    }
    if (!tracer.is_marked(ApiAccess::capturer_of(value))) ApiAccess::forget_capturer(value);
  };
  for_each_rings([&](ValueRings& rings) {
    rings.for_each(tracer.is_full_collection(), expire_if_dead);
    rings.old.take_all_of(rings.young);
  });
  if (!tracer.is_full_collection()) return;
  reprieve.for_each_value(expire_if_dead);
  for (auto row = host_data.begin(); row != host_data.end();) {
    HostData* data = (row++)->second;
    if (!tracer.is_marked(data)) data->release();
  }
}

void ApiState::expire_values() {
  for_each_rings([](ValueRings& rings) { rings.for_each(true, ApiAccess::expire); });
  reprieve.for_each_value(ApiAccess::expire);
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;

void Tracer::visit(const Context& context) { visit(context.global_); }

void Tracer::visit(const Deferred& deferred) {
  for (const Value* part : {&deferred.promise_, &deferred.resolve_, &deferred.reject_})
    visit(*part);
}

Weak::Weak() = default;

Weak::Weak(const Value& value) {
  if (!value.is_object()) detail::refuse(value, "an object");
  target_ = value;
  internal::ApiState::of(value).weak_values.young.add(target_);
}

std::optional<Value> Weak::lock() const {
  internal::Realm* realm = ApiAccess::realm_if_any(target_);
  if (realm == nullptr || realm->is_closed()) return std::nullopt;
  return ApiAccess::wrap(realm, ApiAccess::bits_of(target_));
}

}  // namespace hunch
