// Makes a processor run the instructions that were last written. That of x86-64 sees to it itself.
//
// AArch64 fetches through a cache that stores do not reach, and may have fetched ahead. The Arm
// Architecture Reference Manual asks for two things ("Concurrent modification and execution of
// instructions", in chapter B2): the writer cleans and invalidates the caches, which reaches every
// core; and each core that is to run the code then has a context synchronization event. Its third
// case, code that changes while it runs, never arises: nothing is patched, and a runtime's code is
// written and run only by the thread that has the runtime.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::internal::platform {

// After writing. On AArch64 this is `dc cvau`, `dsb ish`, `ic ivau`, `dsb ish` and `isb`, for lines
// of the size that the processor reports. The last is the event for this core, and the thread comes
// to any other by a return from the kernel, which is one too.
inline void publish_instructions(uint8_t* start, size_t size) {
  __builtin___clear_cache(reinterpret_cast<char*>(start), reinterpret_cast<char*>(start + size));
}

// Before running what another thread has published. Taking a lock orders only data.
inline void receive_instructions() {
#ifdef __aarch64__
  asm volatile("isb" : : : "memory");
#endif
}

}  // namespace hunch::internal::platform
