// How large a value is, found without running script or changing it.
#pragma once

#include <cstdint>

#include "runtime/values/value.h"

namespace hunch::internal::inspect {

enum class Unit : uint8_t { None, Items, Characters, Keys, Entries, Values, Bits };

struct Size {
  Unit unit = Unit::None;
  double amount = 0;
};

// Of a string, an array, a collection, an iterator over one, a BigInt or a plain object.
Size size_of(Value value);
// An array of which few indexes are in use.
bool is_mostly_holes(Value value);
// With all that it holds. It is estimated from a few items of each array, in bounded time.
Size deep_size_of(Value value);

}  // namespace hunch::internal::inspect
