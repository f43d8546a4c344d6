#include "heap/region.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "heap/cell.h"

namespace hunch::internal {
namespace {

constexpr size_t smallest_region_size = 16 << 20;

void* to_pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

// Zero if it fails.
uintptr_t map_near(uintptr_t hint, size_t size) {
  void* address = mmap(to_pointer(hint), size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return address == MAP_FAILED ? 0 : reinterpret_cast<uintptr_t>(address);
}

void unmap(uintptr_t begin, uintptr_t end) {
  if (begin != end) munmap(to_pointer(begin), end - begin);
}

Region map_twice_and_trim() {
  uintptr_t begin = map_near(0, 2 * heap_region_size);
  if (begin == 0) return {};
  uintptr_t base = heap_base_of(to_pointer(begin)) + heap_region_size;
  unmap(begin, base);
  unmap(base + heap_region_size, begin + 2 * heap_region_size);
  return {to_pointer(base), heap_region_size};
}

// With no room to trim, asks for one aligned address after another.
Region map_at_aligned_hint(size_t size) {
  uintptr_t hint = 0;
  while (uintptr_t address = map_near(hint, size)) {
    if (address % heap_region_size == 0) return {to_pointer(address), size};
    unmap(address, address + size);
    hint = hint == 0 ? heap_base_of(to_pointer(address)) : hint - heap_region_size;
    if (hint == 0) break;
  }
  return {};
}

}  // namespace

Region map_region() {
  if (Region region = map_twice_and_trim(); region.base != nullptr) return region;

  // Half of a limited address space is left to the rest of the process.
  rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  size_t size = std::min<size_t>(heap_region_size, std::bit_floor<size_t>(limit.rlim_cur / 2));
  for (; size >= smallest_region_size; size /= 2) {
    if (Region region = map_at_aligned_hint(size); region.base != nullptr) return region;
  }
  return {};
}

void unmap_region(Region region) { munmap(region.base, region.size); }

void discard_pages(uintptr_t begin, uintptr_t end) {
  auto page_size = static_cast<uintptr_t>(sysconf(_SC_PAGESIZE));
  bool is_whole_pages = (begin | end) % page_size == 0;
  if (!is_whole_pages || madvise(to_pointer(begin), end - begin, MADV_DONTNEED) != 0) {
    std::memset(to_pointer(begin), 0, end - begin);
  }
}

void trim_malloc() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void set_huge_pages(uintptr_t begin, uintptr_t end, bool is_wanted) {
  madvise(to_pointer(begin), end - begin, is_wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

}  // namespace hunch::internal
