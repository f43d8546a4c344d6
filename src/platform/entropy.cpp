// Asks the kernel for a seed.
#include "platform/entropy.h"

#include <unistd.h>

#include <random>

#include "platform/clock.h"

namespace hunch::internal::platform {

// `std::random_device` throws if it fails, and may read a file, where a thread can be cancelled.
uint64_t random_seed() {
  uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) == 0) return seed;
  return std::mt19937_64(steady_time().time_since_epoch().count())();
}

}  // namespace hunch::internal::platform
