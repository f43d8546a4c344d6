// Lists an object's properties straight from its shape, where that is the whole truth.
#pragma once

#include "runtime/objects/indexed_properties.h"

namespace hunch::internal::builtins {

// Whether the shape has all of the object's keys, and never changes. Its `properties()` then serve
// as a snapshot of the keys while scripts run, and their slots are right for as long as the object
// has that shape.
inline bool can_walk_shape(Object* object) {
  Shape* shape = object->shape();
  return object->kind() == CellKind::Object && !shape->is_private() &&
         !shape->has_lazy_properties() && !may_have_elements(object);
}

// The hole if a script has changed the shape since the walk began, or if a getter has to run.
inline Value read_entry(Object* object, Shape* shape, const PropertyEntry& entry) {
  if (object->shape() != shape || (entry.attributes & IsAccessor) != 0) return Value::hole();
  return object->slot(entry.location);
}

}  // namespace hunch::internal::builtins
