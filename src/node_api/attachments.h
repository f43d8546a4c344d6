// What C code attaches to objects, under private keys.
#pragma once

#include "node_api/environment.h"
#include "runtime/objects/own_properties.h"

namespace hunch::internal::node_api {

// The hole if the object has none. Private keys are always in the shape, even of a proxy.
inline Value private_value(State& state, Object* object, Symbol* key) {
  PropertyInfo property = state.lookups.find(object->shape(), key);
  return property.exists ? object->slot(property.location) : Value::hole();
}

// An external has no prototype, and cannot be given one.
inline bool is_external(State& state, Object* object) {
  return object->shape()->prototype() == nullptr &&
         !private_value(state, object, state.external_key).is_hole();
}

}  // namespace hunch::internal::node_api
