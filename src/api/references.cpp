// What the host's values keep alive.
//
// Every `Value` is a root, with two exceptions. A weak one is not. Nor, in a full collection, is
// one that a trace hook reports for an object which only its wrapper owns: it lives if the wrapper
// does. That is decided afresh each time, so the host needs no write barrier.
#include "api/api_state.h"

namespace hunch::internal {

// Moves what it is shown out of the ring of roots.
class ApiState::OwnedValueFinder final : public hunch::Tracer {
 public:
  explicit OwnedValueFinder(std::vector<OwnedValue>& found) : found_(found) {
    ApiAccess::start_ring(set_aside_);
  }

  void search(const HostInstance* instance) {
    owner_ = instance;
    void* object = instance->object.get();
    for (const HostClass* step = instance->host_class; step != nullptr; step = step->base) {
      if (step->trace_hook) (*step->trace_hook)(object, *this);
      if (step->base != nullptr) object = step->description.to_base(object);
    }
  }

  void visit(const hunch::Value& value) override {
    Realm* realm = ApiAccess::realm_if_any(value);
    if (realm == nullptr || &Runtime::of(realm) != &Runtime::of(owner_)) return;
    ApiAccess::move_to_ring(value, set_aside_);
    found_.push_back({&value, owner_});
  }

 private:
  std::vector<OwnedValue>& found_;
  const HostInstance* owner_ = nullptr;
  hunch::Value set_aside_;
};

void ApiState::trace_roots(Tracer& tracer) {
  owned_values_.clear();
  OwnedValueFinder finder(owned_values_);
  if (tracer.is_full_collection()) {
    for (auto [key, instance] : instances) {
      if (instance->object.use_count() == 1) finder.search(instance);
    }
  }
  ApiAccess::trace_ring(values, tracer);
  for (auto [value, owner] : owned_values_) {
    ApiAccess::move_to_ring(*value, values);
    tracer.visit_ephemeron(owner, ApiAccess::bits_of(*value).bits());
    tracer.visit_ephemeron(owner, Value(ApiAccess::realm_if_any(*value)).bits());
  }
  for (const hunch::Value* weak = ApiAccess::next_in_ring(weak_values); weak != &weak_values;
       weak = ApiAccess::next_in_ring(*weak)) {
    tracer.visit_ephemeron(ApiAccess::bits_of(*weak).as_cell(),
                           Value(ApiAccess::realm_if_any(*weak)).bits());
  }
}

void ApiState::drop_dead_roots(Tracer& tracer) {
  auto expire_if_dead = [&](const hunch::Value& value) {
    if (!tracer.is_marked(ApiAccess::bits_of(value).as_cell()) ||
        !tracer.is_marked(ApiAccess::realm_if_any(value))) {
      ApiAccess::expire(value);
    }
  };
  for (OwnedValue owned : owned_values_) expire_if_dead(*owned.value);
  for (const hunch::Value* weak = ApiAccess::next_in_ring(weak_values); weak != &weak_values;) {
    expire_if_dead(*std::exchange(weak, ApiAccess::next_in_ring(*weak)));
  }
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;

Weak::Weak() = default;

Weak::Weak(const Value& value) {
  if (!value.is_object()) throw Error("TypeError", value.describe() + " is not an object");
  target_ = value;
  ApiAccess::move_to_ring(target_, internal::ApiState::of(value).weak_values);
}

std::optional<Value> Weak::lock() const {
  internal::Realm* realm = ApiAccess::realm_if_any(target_);
  if (realm == nullptr) return std::nullopt;
  return ApiAccess::wrap(realm, ApiAccess::bits_of(target_));
}

}  // namespace hunch
