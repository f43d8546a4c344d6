// Allocates dense elements, and drops values from their front.
#include "runtime/objects/elements.h"

#include <algorithm>

#include "runtime/runtime.h"

namespace hunch::internal {

Elements* Elements::try_create(Runtime& runtime, uint32_t length, uint32_t capacity) {
  HUNCH_ASSERT(length <= capacity && capacity <= max_capacity);
  size_t bytes = size_for(capacity);
  void* memory = bytes <= Heap::largest_inline_size ? runtime.heap.allocate(bytes)
                                                    : runtime.heap.try_allocate(bytes);
  return memory != nullptr ? new (memory) Elements(length, capacity) : nullptr;
}

Result<Elements*> Elements::create(Runtime& runtime, std::span<const Value> values) {
  size_t count = values.size();
  Elements* elements = count <= max_capacity ? try_create(runtime, count, count) : nullptr;
  if (elements == nullptr) return runtime.throw_out_of_memory();
  std::ranges::copy(values, elements->data());
  return elements;
}

Elements* Elements::without_front(uint32_t count) {
  HUNCH_ASSERT(count != 0 && count < length());
  uint32_t new_length = length() - count;
  uint32_t new_capacity = capacity() - count;
  std::fill_n(data(), count, Value::hole());
  auto* inner = new (reinterpret_cast<Value*>(this) + count) Elements(new_length, new_capacity);
  inner->become_inner_header();
  return inner;
}

}  // namespace hunch::internal
