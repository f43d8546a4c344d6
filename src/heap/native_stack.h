// Finds the words that may be pointers, in the running thread's stack and registers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace hunch::internal {

// Reports each word below `base` whose value is in [low, low + size). Returns the stack's size.
size_t scan_native_stack(const void* base, uintptr_t low, size_t size,
                         const std::function<void(uintptr_t)>& report);

}  // namespace hunch::internal
