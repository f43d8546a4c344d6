// Seeds for random numbers.
#pragma once

#include <cstdint>

namespace hunch::internal::platform {

// Not for secrets: where a sandbox refuses the system call, it comes from the clock.
uint64_t random_seed();

}  // namespace hunch::internal::platform
