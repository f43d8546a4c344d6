// What every value of a field has been, so that compiled code need not test what it loads.
//
// A *field* is a key as one shared shape added it; the shapes that descend from that one share it.
// Only the first fields of the objects that constructors make have types. Literals and parsed JSON
// are filled in bulk, and share their shapes with whatever has the same keys.
//
// A type only widens. So a store is sound if it is tested against any earlier type, and only a load
// needs an assumption.
#pragma once

#include <cstdint>

namespace hunch::internal {

enum class FieldType : uint8_t {
  Anything,
  Unset,  // nothing has been stored yet
  Int32,  // boxed as one
  Number,
  Boolean,
  OneShape,  // cells that all had one shape when they were stored
  Cell,
};

}  // namespace hunch::internal
