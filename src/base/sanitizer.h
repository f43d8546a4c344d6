// What the engine tells the sanitizers about memory that it manages itself.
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

// Reads an aligned number or pointer that the script's thread may be writing, for the collector's
// helper thread. That is sound with whichever value it gets, so this race is meant. The writers are
// plain stores, `memmove` and compiled code, which no atomic type could cover.
template <typename T>
__attribute__((no_sanitize("thread"))) inline T load_racily(const void* address) {
  return *static_cast<const volatile T*>(address);
}

}  // namespace hunch::internal
