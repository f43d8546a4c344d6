// Advice to Linux, which older kernels ignore.
#include "platform/filling.h"

#include <sys/mman.h>

#include <cstdint>

#include "platform/memory.h"

namespace hunch::internal::platform {

void prepare_to_fill_many_pages(void* block, size_t size) {
  auto advise = [&](uintptr_t alignment, int advice) {
    uintptr_t start = (reinterpret_cast<uintptr_t>(block) + alignment - 1) & ~(alignment - 1);
    uintptr_t end = (reinterpret_cast<uintptr_t>(block) + size) & ~(alignment - 1);
    if (start < end) madvise(reinterpret_cast<void*>(start), end - start, advice);
  };
  constexpr uintptr_t huge_page_size = 2 << 20;
  advise(huge_page_size, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
  advise(page_size(), MADV_POPULATE_WRITE);
#endif
}

}  // namespace hunch::internal::platform
