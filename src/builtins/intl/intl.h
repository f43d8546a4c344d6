// What the other built-ins ask of Intl. `locales` and `options` are as its constructors take them.
#pragma once

#include <string>

#include "builtins/builtin.h"
#include "builtins/date/formats.h"

namespace hunch::internal::builtins::intl {

// A number or a BigInt.
Result<Value> format_number(Runtime& runtime, Value numeric, Value locales, Value options);
// The time value is valid.
Result<Value> format_date(Runtime& runtime, double time, DateParts parts, Value locales,
                          Value options);
// The language whose rules of upper and lower case apply.
Result<std::string> language_for_case(Runtime& runtime, Value locales);

}  // namespace hunch::internal::builtins::intl
