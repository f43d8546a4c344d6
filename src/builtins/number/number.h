// What other built-ins borrow from Number.
#pragma once

#include <cmath>
#include <string>

#include "runtime/runtime.h"

namespace hunch::internal::builtins {

inline bool is_whole_number(Value value) {
  if (!value.is_double()) return value.is_int32();
  return std::isfinite(value.as_double()) && std::trunc(value.as_double()) == value.as_double();
}

// The argument of `toString`: 10 if it is undefined, and a RangeError outside 2 to 36.
Result<int> to_radix(Runtime& runtime, Value value);

// For a finite number: its whole part exactly, and the shortest fraction that identifies it.
std::string format_in_radix(double number, int radix);

}  // namespace hunch::internal::builtins
