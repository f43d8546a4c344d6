// Finds the record for an access at a site, and teaches the site's slot what it did not know.
//
// A returned record is a copy, which holds only until script runs.
#pragma once

#include "feedback/slots.h"

namespace hunch::internal {

// The base is not nullish.
inline Shape* shape_for(Runtime& runtime, Value base) {
  if (HUNCH_LIKELY(base.is_cell())) return shape_of(base.as_cell());
  return base.is_number() ? runtime.number_shape : runtime.boolean_shape;
}

AccessRecord learn_record(Runtime& runtime, FunctionCode* code, PropertySlot* slot, Value base,
                          Cell* name, Access access);
// For sites with too many shapes, or with computed names, to keep records of their own.
AccessRecord find_shared_record(Runtime& runtime, Realm* realm, Shape* shape, Cell* name,
                                Access access, bool is_computed);

// The base is not nullish, and the name is no index.
inline AccessRecord find_record(Runtime& runtime, FunctionCode* code, PropertySlot* slot,
                                Value base, Cell* name, Access access) {
  Shape* shape = shape_for(runtime, base);
  if ((slot->flags & PropertySlot::Megamorphic) != 0) {
    return find_shared_record(runtime, code->realm, shape, name, access, false);
  }
  const AccessRecord* record = slot->find(shape);
  // A private shape changes in place, so what could not be cached may have become cacheable.
  if (HUNCH_LIKELY(record != nullptr && record->is_valid(shape) &&
                   (record->action != Action::Generic || !shape->is_private()))) {
    return *record;
  }
  return learn_record(runtime, code, slot, base, name, access);
}

// The same for a site whose name is an operand.
AccessRecord find_record(Runtime& runtime, FunctionCode* code, KeyedSlot* slot, Value base,
                         Cell* name, Access access);

// Sets `KeyedSlot::MissingElement`, with its record.
void record_missing_element(FunctionCode* code, KeyedSlot* slot, Shape* shape);

}  // namespace hunch::internal
