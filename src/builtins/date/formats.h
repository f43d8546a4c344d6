// The standard's ways to write a date. The time value is valid.
#pragma once

#include "runtime/runtime.h"

namespace hunch::internal::builtins {

enum class DateParts : uint8_t { Date, Time, Both };

// "Tue Mar 05 2024 14:00:00 GMT+0100 (Central European Standard Time)", or half of it.
String* format_local_date(Runtime& runtime, double time, DateParts parts);
// "Tue, 05 Mar 2024 13:00:00 GMT"
String* format_utc_date(Runtime& runtime, double time);
// "2024-03-05T13:00:00.000Z"
String* format_iso_date(Runtime& runtime, double time);

}  // namespace hunch::internal::builtins
