// Checks the heap at the start of a collection, and aborts with a description of the first fault.
#pragma once

#include "heap/allocator.h"

namespace hunch::internal {

// No root or old cell refers to a dead cell, and each reference from an old cell to a young one has
// been remembered.
void verify_heap(const BlockSpace& space, const Allocator& allocator, HeapClient* client,
                 const std::vector<RootSet*>& roots);

}  // namespace hunch::internal
