// Array buffers of bytes that are not the engine's.
#pragma once

#include <span>

#include "runtime/objects/typed_array.h"

namespace hunch::internal {

// The buffer holds on to `lender`, which keeps the bytes valid, until it is detached. They count
// against the budget for as long.
Result<ArrayBuffer*> create_borrowed_buffer(Runtime& runtime, std::span<uint8_t> bytes,
                                            Cell* lender);
Result<ArrayBuffer*> create_buffer_copy(Runtime& runtime, std::span<const uint8_t> bytes);

}  // namespace hunch::internal
