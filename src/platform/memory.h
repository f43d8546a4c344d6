// Virtual memory. Pages cost nothing until they are touched, and start as zeros.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::internal::platform {

enum class Access : uint8_t { None, ReadWrite, ReadExecute };

struct Mapping {
  void* base = nullptr;  // null if the system had no address space to give
  size_t size = 0;
};

size_t page_size();

// At the hint, if that range is free.
Mapping map_pages(size_t size, Access access, uintptr_t hint = 0);
// Writable, and as large as its alignment unless the address space is limited.
Mapping map_aligned(size_t alignment, size_t smallest_size);
void unmap(Mapping mapping);
// Keeps the contents, without copying them. It may move.
Mapping grow_mapping(Mapping mapping, size_t size);

// Hardened systems refuse `ReadExecute`, and a process may enter such a state at any time.
[[nodiscard]] bool set_access(void* pages, size_t size, Access access);
// Gives whole pages back to the system. Nothing may rely on what they hold afterwards.
void release_pages(void* pages, size_t size);
// The same for the pages that lie wholly inside [begin, end).
void release_inner_pages(const void* begin, const void* end);
// Zeroes writable memory, by giving it back to the system where it can.
void clear_pages(void* pages, size_t size);
// Has the system provide the pages now. Another thread may be using them.
void populate_pages(void* pages, size_t size);
// Huge pages make a large heap faster, and a small one slow to start.
void set_huge_pages(void* pages, size_t size, bool is_wanted);

// Asks the C library to give back the pages that hold nothing. It is slow, and concerns the whole
// process.
void trim_malloc();

}  // namespace hunch::internal::platform
