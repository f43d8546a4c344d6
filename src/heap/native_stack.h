// Finds the words that may be pointers, in the running thread's stack and registers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace hunch::internal {

// Reports each pointer or `CellRef` below `base` into [low, low + size). Returns the stack's size.
size_t scan_native_stack(const void* base, uintptr_t low, size_t size,
                         const std::function<void(uintptr_t)>& report);

// Zeroes some of the stack below the caller's frame, but none below `limit`. Otherwise what earlier
// calls left there shows through the unused slots of later frames.
void clear_dead_stack(uintptr_t limit);

}  // namespace hunch::internal
