// Random bytes from the system.
#pragma once

#include <cstdint>
#include <span>

namespace hunch::internal::platform {

// Fit for secrets. False if the system refuses.
[[nodiscard]] bool fill_with_entropy(std::span<uint8_t> bytes);
// Not for secrets: where a sandbox refuses the system call, it comes from the clock.
uint64_t random_seed();

}  // namespace hunch::internal::platform
