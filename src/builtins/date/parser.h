// Reads dates from text.
#pragma once

#include "runtime/values/string.h"

namespace hunch::internal::builtins {

// The standard's ISO format, or else the loose forms that V8 accepts, such as "Jan 5 2024 3:00 PM
// EST" and "1/5/2024". NaN for anything else.
Result<double> parse_date(Runtime& runtime, Characters text);

}  // namespace hunch::internal::builtins
