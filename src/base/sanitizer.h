// What the engine tells AddressSanitizer about memory that it manages itself.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__SANITIZE_ADDRESS__)
#define HUNCH_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HUNCH_ADDRESS_SANITIZER
#endif
#endif

#ifdef HUNCH_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace hunch::internal {

#ifdef HUNCH_ADDRESS_SANITIZER
inline constexpr bool has_address_sanitizer = true;
inline void poison(uintptr_t address, size_t bytes) {
  __asan_poison_memory_region(reinterpret_cast<void*>(address), bytes);
}
inline void unpoison(uintptr_t address, size_t bytes) {
  __asan_unpoison_memory_region(reinterpret_cast<void*>(address), bytes);
}
#else
inline constexpr bool has_address_sanitizer = false;
inline void poison(uintptr_t address, size_t bytes) {}
inline void unpoison(uintptr_t address, size_t bytes) {}
#endif

}  // namespace hunch::internal
