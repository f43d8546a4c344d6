// The native stack: how much of it a call may use, and the words in it that may be pointers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "platform/stack.h"

namespace hunch::internal {

struct StackPlan {
  uintptr_t limit;  // the margin below it is for code that does not check, such as ICU
  uintptr_t end;    // of what is known to be there
};
// For a call that starts at `base`, and may use up to `size` bytes.
StackPlan plan_stack(uintptr_t base, size_t size, platform::StackBounds thread);

// Saves the registers on the stack, and gives the action the address from which it holds all that
// the callers have. The collector's own frames lie below that, with their stale references.
void with_registers_on_stack(const std::function<void(const void* top)>& action);

// Reports each pointer or `CellRef` in [top, base) into [low, low + size).
void scan_native_stack(const void* top, const void* base, uintptr_t low, size_t size,
                       const std::function<void(uintptr_t)>& report);

// Zeroes some of the stack below the caller's frame, but none below `limit`. Otherwise what earlier
// calls left there shows through the unused slots of later frames.
void clear_dead_stack(uintptr_t limit);

}  // namespace hunch::internal
