// The state of a `for...in` loop.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal::language {

// The header word is the position in the keys.
class Enumerator : public Cell {
 public:
  // The keys are null if there is no object.
  Enumerator(Object* enumerated, ValueArray* all_keys, Shape* complete_shape)
      : Cell(CellKind::Internal, Tracing::Words),
        object(enumerated),
        keys(all_keys),
        key_count(all_keys != nullptr ? all_keys->size() : 0),
        shape(complete_shape) {
    if (shape == nullptr || !shape->lists_its_slots()) return;
    if (shape->layout().class_size != sizeof(Object)) return;
    slots_shape = shape;
    inline_slots = shape->layout().inline_slots;
  }

  // The hole at the end.
  Result<Value> next(Runtime& runtime);

  Object* const object;
  ValueArray* const keys;
  const uint64_t key_count;
  Shape* const shape;  // while the object has this shape, it has all the keys; may be null
  // The same, or null unless each key is that of the value in the slot with its index.
  Shape* slots_shape = nullptr;
  uint64_t inline_slots = 0;
};

}  // namespace hunch::internal::language
