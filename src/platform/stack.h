// Native stacks, which grow down: where a thread's lies, and a spare one for code that needs much.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::internal::platform {

struct StackBounds {
  bool contains(uintptr_t address) const { return low <= address && address < high; }
  size_t size() const { return high - low; }

  uintptr_t low = 0;
  uintptr_t high = 0;
};

// That of the calling thread, and not of a fiber that it runs. Empty if the system does not say.
StackBounds thread_stack();

// What `thread_stack` has found, or zeros before the thread has called it.
extern constinit thread_local StackBounds known_thread_stack;

// Calls the function on a new stack of that size. It must not touch the collected heap's roots or
// allocate there. False if the system has no memory for the stack.
[[nodiscard]] bool run_on_spare_stack(size_t size, void (*function)(void*), void* argument);

}  // namespace hunch::internal::platform
