// Array buffers over memory that is not the engine's.
#pragma once

#include <span>

#include "runtime/objects/typed_array.h"

namespace hunch::internal {

// The buffer holds on to `lender`, which keeps the bytes valid, until it is detached. They count
// against the budget for as long.
Result<ArrayBuffer*> create_borrowed_buffer(Runtime& runtime, std::span<uint8_t> bytes,
                                            Cell* lender);

}  // namespace hunch::internal
