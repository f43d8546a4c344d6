// The system's clocks.
#pragma once

#include <chrono>

namespace hunch::internal::platform {

using Milliseconds = std::chrono::duration<double, std::milli>;
using SteadyTime = std::chrono::steady_clock::time_point;

SteadyTime steady_time();
std::chrono::system_clock::time_point time_of_day();
// The thread is not cancelled meanwhile.
void sleep_for(Milliseconds duration);

}  // namespace hunch::internal::platform
