// Finds a property without a lookup.
#pragma once

#include <optional>

#include "runtime/objects/object.h"

namespace hunch::internal {

// Where a plain object has a writable value under the key, if that is among its first few. The key
// may be any cell, or null.
[[gnu::always_inline]] inline std::optional<SlotLocation> find_leading_slot(Value holder,
                                                                            Cell* key) {
  if (key == nullptr || !holder.has_kind(CellKind::Object)) return std::nullopt;
  const Shape* shape = holder.as_object()->shape();
  for (uint32_t slot = 0; slot < Shape::leading_key_count; slot++) {
    if (shape->leading_key(slot).bits() == CellRef<Cell>(key).bits()) {
      return SlotLocation::in_object(sizeof(Object) + slot * sizeof(Value));
    }
  }
  return std::nullopt;
}

// False, with nothing done, unless there is such a slot and it admits the value.
[[gnu::always_inline]] inline bool try_set_leading_slot(Value holder, Cell* key, Value value) {
  std::optional<SlotLocation> slot = find_leading_slot(holder, key);
  if (!slot || !holder.as_object()->shape()->admits_at(*slot, value)) return false;
  holder.as_object()->set_slot(*slot, value);
  return true;
}

}  // namespace hunch::internal
