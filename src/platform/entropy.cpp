// Asks the kernel for random bytes.
#include "platform/entropy.h"

#include <sys/random.h>

#include <cerrno>
#include <random>

#include "platform/cancellation.h"
#include "platform/clock.h"

namespace hunch::internal::platform {

bool fill_with_entropy(std::span<uint8_t> bytes) {
  CancellationHold hold;
  hold.engage();
  while (!bytes.empty()) {
    ssize_t count = getrandom(bytes.data(), bytes.size(), 0);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes = bytes.subspan(count);
  }
  return true;
}

// `std::random_device` throws if it fails, and may read a file, where a thread can be cancelled.
uint64_t random_seed() {
  uint64_t seed = 0;
  if (fill_with_entropy({reinterpret_cast<uint8_t*>(&seed), sizeof seed})) return seed;
  return std::mt19937_64(steady_time().time_since_epoch().count())();
}

}  // namespace hunch::internal::platform
