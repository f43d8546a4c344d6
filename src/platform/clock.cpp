// The clocks, as the standard library has them.
#include "platform/clock.h"

#include <thread>

#include "platform/cancellation.h"

namespace hunch::internal::platform {

SteadyTime steady_time() { return std::chrono::steady_clock::now(); }

std::chrono::system_clock::time_point time_of_day() { return std::chrono::system_clock::now(); }

void sleep_for(Milliseconds duration) {
  CancellationHold hold;
  hold.engage();
  std::this_thread::sleep_for(duration);
}

}  // namespace hunch::internal::platform
