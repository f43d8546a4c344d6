// Allocates dense elements, and drops values from their front.
#include "runtime/objects/elements.h"

#include <algorithm>

#include "runtime/long_work.h"
#include "runtime/runtime.h"

namespace hunch::internal {

Elements* Elements::try_create(Runtime& runtime, uint32_t length, uint32_t capacity) {
  HUNCH_ASSERT(length <= capacity && capacity <= max_capacity);
  size_t bytes = size_for(capacity);
  if (bytes <= Heap::largest_inline_size)
    return new (runtime.heap.allocate(bytes)) Elements(length, capacity);
  void* memory = runtime.heap.try_allocate(bytes);
  if (memory == nullptr) return nullptr;
  auto* elements = new (memory) Elements(length, capacity);
  return try_touch_pages(runtime.limits(), elements->data(), length * sizeof(Value)) ? elements
                                                                                     : nullptr;
}

Result<Elements*> Elements::create(Runtime& runtime, std::span<const Value> values) {
  size_t count = values.size();
  if (size_for(count) <= Heap::largest_inline_size) {
    auto* elements = new (runtime.heap.allocate(size_for(count))) Elements(count, count);
    copy_values(values, elements->data());
    return elements;
  }

  Elements* elements = count <= max_capacity ? try_create(runtime, count, count) : nullptr;
  if (elements == nullptr) return runtime.throw_out_of_memory();
  std::ranges::copy(values, elements->data());
  return elements;
}

Elements* Elements::move_header(int64_t words) {
  uint64_t depth = (capacity_ >> 32 & INT32_MAX) + words;
  auto new_length = static_cast<uint32_t>(length() - words);
  auto new_capacity = static_cast<uint32_t>(capacity() - words);
  auto* inner = new (reinterpret_cast<Value*>(this) + words) Elements(new_length, new_capacity);
  inner->capacity_ |= (depth | 1u << 31) << 32;
  inner->become_inner_header();
  return inner;
}

Elements* Elements::without_front(uint32_t count) {
  HUNCH_ASSERT(count != 0 && count < length());
  std::fill_n(data(), count, Value::hole());
  return move_header(count);
}

Elements* Elements::with_front(uint32_t count) {
  HUNCH_ASSERT(count != 0 && count <= room_in_front());
  Elements* moved = move_header(-int64_t{count});
  std::fill_n(moved->data(), count, Value::hole());
  return moved;
}

// An inner header never moves back over the cell's own.
uint32_t Elements::room_in_front() const {
  constexpr uint32_t header_words = values_offset / sizeof(Value);
  return std::max<uint32_t>(capacity_ >> 32 & INT32_MAX, header_words) - header_words;
}

}  // namespace hunch::internal
