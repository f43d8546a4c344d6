// Closes the gaps in a block, which is the one step of transcoding that no compiler vectorizes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::internal::platform {

// Moves the items that are not all ones to the front, and returns their number. The size in bytes
// is a multiple of 64.
size_t squeeze(uint8_t* items, size_t count);
size_t squeeze(char16_t* items, size_t count);

}  // namespace hunch::internal::platform
