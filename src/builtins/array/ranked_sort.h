// Sorts that work out once where each item belongs, and then compare integers.
#pragma once

#include "runtime/values/value_array.h"

namespace hunch::internal::builtins {

// The order without a comparator. Converting an item to a string may run script.
Result<void> sort_as_strings(Runtime& runtime, ValueArray* items);

// For a comparator such as `(a, b) => a - b` or `(a, b) => b.size - a.size`, which is then not
// called. False, with nothing done, for any other, or if a call could run other script or give NaN.
Result<bool> try_sort_by_difference(Runtime& runtime, ValueArray* items, Value comparator);

// 1 for a comparator that is just `(a, b) => a - b`, -1 for `b - a`, and 0 for any other.
Result<int> direction_of_difference(Runtime& runtime, Value comparator);

}  // namespace hunch::internal::builtins
