// Address space from the system, for a heap. Its pages cost nothing until they are touched.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::internal {

struct Region {
  void* base = nullptr;
  size_t size = 0;
};

// Aligned to `heap_region_size`, and that large unless the address space is limited. Empty if the
// system has none to give.
Region map_region();
void unmap_region(Region region);

// Gives the pages back to the system. They read as zeros afterwards.
void discard_pages(uintptr_t begin, uintptr_t end);
// Asks the C library to give back the pages that hold nothing.
void trim_malloc();
// Huge pages make a large heap faster, and a small one slow to start.
void set_huge_pages(uintptr_t begin, uintptr_t end, bool is_wanted);

}  // namespace hunch::internal
