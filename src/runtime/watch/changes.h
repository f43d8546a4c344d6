// What runtime/objects reports, beside `break_lookups`, so that assumptions are broken in time.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

// A shape has a key that is new there: it is a new transition, or a private shape that has grown.
void note_key_arrived(Shape* shape, PropertyKey key);
// A root or private shape is new under its prototype, with its keys and all that inherits from it.
void note_shape_arrived(Shape* shape);

// These two are for a watched object.
void note_prototype_replaced(Object* object);
void note_element_added(Object* object);

}  // namespace hunch::internal
