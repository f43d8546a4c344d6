// Getting the pages of a large block of malloc's quickly.
#pragma once

#include <cstddef>

namespace hunch::internal::platform {

// Says that all of a new block is about to be written. Taking its pages one fault at a time would
// cost more than the writing.
void prepare_to_fill_many_pages(void* block, size_t size);
inline void prepare_to_fill(void* block, size_t size) {
  if (size >= (256 << 10)) prepare_to_fill_many_pages(block, size);
}

}  // namespace hunch::internal::platform
