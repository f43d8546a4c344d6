// Numbers and dates as people write them, for the `toLocaleString` methods.
//
// `locales` is a language tag, an array that starts with one, or undefined for the host's locale.
// The options of Intl are not read.
#pragma once

#include <string>

#include "runtime/runtime.h"

namespace hunch::internal::builtins {

// The locale by ICU's name for it.
Result<std::string> resolve_locale(Runtime& runtime, Value locales);

// A number or a BigInt.
Result<String*> format_number_for_locale(Runtime& runtime, Value numeric, Value locales);

enum class DateParts : uint8_t { Date, Time, Both };
Result<String*> format_date_for_locale(Runtime& runtime, double time, DateParts parts,
                                       Value locales);

}  // namespace hunch::internal::builtins
