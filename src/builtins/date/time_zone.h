// The host's time zone. It is read once for each runtime, when local time is first needed.
#pragma once

#include <string>

namespace hunch::internal {
class Runtime;
}

namespace hunch::internal::builtins {

// Both pass NaN through.
double to_local_time(Runtime& runtime, double time);
// A local time that happens twice or never is read with the offset from before the change.
double from_local_time(Runtime& runtime, double local_time);

// Such as "Central European Summer Time".
std::u16string time_zone_name(Runtime& runtime, double time);

}  // namespace hunch::internal::builtins
