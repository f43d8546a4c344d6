#include "heap/work_stack.h"

#include <cstdlib>
#include <cstring>

namespace hunch::internal {

void* grow_list_memory(platform::Mapping memory, size_t size) {
  void* grown = nullptr;
  if (size < smallest_mapped_list) {
    grown = std::realloc(memory.base, size);
  } else if (memory.size >= smallest_mapped_list) {
    grown = platform::grow_mapping(memory, size).base;
  } else {
    grown = platform::map_pages(size, platform::Access::ReadWrite).base;
    if (grown != nullptr && memory.size != 0) std::memcpy(grown, memory.base, memory.size);
    std::free(memory.base);
  }
  HUNCH_CHECK(grown != nullptr);
  return grown;
}

void free_list_memory(platform::Mapping memory) {
  if (memory.size >= smallest_mapped_list) return platform::unmap(memory);
  std::free(memory.base);
}

}  // namespace hunch::internal
