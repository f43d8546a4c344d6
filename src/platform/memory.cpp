// Virtual memory on Linux.
#include "platform/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>

namespace hunch::internal::platform {
namespace {

void* to_pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }
uintptr_t start_of(Mapping mapping) { return reinterpret_cast<uintptr_t>(mapping.base); }

int protection_for(Access access) {
  if (access == Access::None) return PROT_NONE;
  return PROT_READ | (access == Access::ReadWrite ? PROT_WRITE : PROT_EXEC);
}

size_t writable_space_limit() {
  rlim_t least = SIZE_MAX;
  for (auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit = {}; getrlimit(resource, &limit) == 0)
      least = std::min(least, limit.rlim_cur);
  }
  return least;
}

Mapping map_twice_and_trim(size_t size) {
  uintptr_t begin = start_of(map_pages(2 * size, Access::ReadWrite));
  if (begin == 0) return {};
  size_t before = size - begin % size;
  unmap({to_pointer(begin), before});
  unmap({to_pointer(begin + before + size), size - before});
  return {to_pointer(begin + before), size};
}

// With no room to trim, asks for one aligned address after another.
Mapping map_at_aligned_hint(size_t size, size_t alignment) {
  uintptr_t hint = 0;
  do {
    Mapping mapping = map_pages(size, Access::ReadWrite, hint);
    uintptr_t address = start_of(mapping);
    if (address % alignment == 0) return mapping;
    unmap(mapping);
    hint = hint == 0 ? address - address % alignment : hint - alignment;
  } while (hint != 0);
  return {};
}

Mapping pages_inside(const void* begin, const void* end) {
  size_t mask = page_size() - 1;
  uintptr_t first = (reinterpret_cast<uintptr_t>(begin) + mask) & ~mask;
  uintptr_t last = reinterpret_cast<uintptr_t>(end) & ~mask;
  return first < last ? Mapping{to_pointer(first), last - first} : Mapping();
}

// Writes what is there already. A compiler would make a mere read of an atomic operation that
// changes nothing, unless it cannot see that.
void touch(char* byte) {
#ifdef __x86_64__
  asm volatile("lock orb $0, (%0)" : : "r"(byte) : "cc");
#else
  volatile char zero = 0;
  __atomic_fetch_or(byte, zero, __ATOMIC_RELAXED);
#endif
}

}  // namespace

size_t page_size() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

Mapping map_pages(size_t size, Access access, uintptr_t hint) {
  void* base = mmap(to_pointer(hint), size, protection_for(access),
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return base == MAP_FAILED ? Mapping() : Mapping{base, size};
}

Mapping map_aligned(size_t alignment, size_t smallest_size) {
  // Half of a limited address space is left to the rest of the process.
  size_t size = std::min(alignment, std::bit_floor(writable_space_limit() / 2));
  if (size == alignment) {
    if (Mapping whole = map_twice_and_trim(alignment); whole.base != nullptr) return whole;
  }
  for (; size >= smallest_size; size /= 2) {
    if (Mapping part = map_at_aligned_hint(size, alignment); part.base != nullptr) return part;
  }
  return {};
}

void unmap(Mapping mapping) {
  if (mapping.size != 0) munmap(mapping.base, mapping.size);
}

Mapping grow_mapping(Mapping mapping, size_t size) {
  void* base = mremap(mapping.base, mapping.size, size, MREMAP_MAYMOVE);
  return base == MAP_FAILED ? Mapping() : Mapping{base, size};
}

bool set_access(void* pages, size_t size, Access access) {
  return mprotect(pages, size, protection_for(access)) == 0;
}

void release_pages(void* pages, size_t size) { madvise(pages, size, MADV_DONTNEED); }

void release_inner_pages(const void* begin, const void* end) {
  if (Mapping inner = pages_inside(begin, end); inner.size != 0) {
    release_pages(inner.base, inner.size);
  }
}

// Where pages are large, the range may share its first and last with other things.
void clear_pages(void* pages, size_t size) {
  char* begin = static_cast<char*>(pages);
  Mapping inner = pages_inside(begin, begin + size);
  if (inner.size == 0 || madvise(inner.base, inner.size, MADV_DONTNEED) != 0) inner = {begin, 0};
  char* inner_begin = static_cast<char*>(inner.base);
  std::fill(begin, inner_begin, 0);
  std::fill(inner_begin + inner.size, begin + size, 0);
}

// `MADV_POPULATE_WRITE` would hold a lock that every other change of the address space waits for.
void populate_pages(void* pages, size_t size) {
  for (size_t offset = 0, step = page_size(); offset < size; offset += step) {
    touch(static_cast<char*>(pages) + offset);
  }
}

void set_huge_pages(void* pages, size_t size, bool is_wanted) {
  // Above pages of 16 and 64 KB, the next sizes are 32 and 512 MB: too much to take at one fault.
  if (is_wanted && page_size() != 4096) return;
  madvise(pages, size, is_wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

void trim_malloc() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace hunch::internal::platform
