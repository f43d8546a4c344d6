// What can be learned about a `std::shared_ptr` from the block that holds its counts.
#pragma once

#include <memory>

namespace hunch::internal {

// The same for all pointers that share their counts. Null for none.
const void* control_block_of(const std::shared_ptr<void>& pointer);
// The same for pointers that were made in the same way. It must have a control block.
const void* kind_of_owner(const std::shared_ptr<void>& pointer);
// Whether the object that starts at this address ends with the last copy of the pointer. That
// cannot be known of one with a deleter of the host's, which often does nothing.
bool surely_owns(const std::shared_ptr<void>& pointer, const void* object);

}  // namespace hunch::internal
