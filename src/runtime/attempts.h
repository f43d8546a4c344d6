// For work that gives up when `Limits::should_stop`, and is then tried again.
#pragma once

#include <cstdint>

#include "runtime/runtime.h"

namespace hunch::internal {

// Calls `attempt` until it returns true, which says that it did not give up. Fails if the script
// must stop, or if the work does not fit in memory.
//
// The interrupt for memory may be one that earlier work has left. So the only proof of not fitting
// is an attempt that began with no garbage and no interrupt.
template <typename Attempt>
Result<void> keep_trying(Runtime& runtime, Attempt attempt) {
  Limits& limits = runtime.limits();
  if (limits.should_stop()) TRY(runtime.poll());
  for (size_t used_before = SIZE_MAX; !attempt(); used_before = limits.memory_used()) {
    TRY(runtime.poll());
    runtime.heap.collect(Heap::Collection::Full);
    if (limits.memory_used() >= used_before) return runtime.throw_out_of_memory();
    limits.clear_interrupt(Interrupt::MemoryLimit);
  }
  return {};
}

}  // namespace hunch::internal
