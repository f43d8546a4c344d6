// The callers of Atomics.waitAsync that are still waiting.
#pragma once

#include "runtime/objects/typed_array.h"

namespace hunch::internal::builtins {

// A promise of "ok" or "timed-out". The timeout may be infinite.
Object* add_waiter(Runtime& runtime, ArrayBuffer* buffer, size_t byte_offset, double milliseconds);
// Wakes at most so many, the oldest first. Returns how many it woke.
Result<uint64_t> wake_waiters(Runtime& runtime, ArrayBuffer* buffer, size_t byte_offset,
                              double most);

}  // namespace hunch::internal::builtins
