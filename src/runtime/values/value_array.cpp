#include "runtime/values/value_array.h"

#include "base/simd.h"
#include "runtime/runtime.h"

namespace hunch::internal {
namespace {

ValueArray* construct_filled(void* memory, uint32_t size, Value fill) {
  auto* array = new (memory) ValueArray(size);
  simd::fill(array->data(), size, fill);
  return array;
}

size_t size_for(size_t count) { return sizeof(ValueArray) + count * sizeof(Value); }

}  // namespace

ValueArray* ValueArray::create(Runtime& runtime, uint32_t size, Value fill) {
  return construct_filled(runtime.heap.allocate(size_for(size)), size, fill);
}

Result<ValueArray*> ValueArray::try_create(Runtime& runtime, size_t size, Value fill) {
  if (size < Heap::largest_inline_size / sizeof(Value)) return create(runtime, size, fill);
  void* memory = size <= UINT32_MAX ? runtime.heap.try_allocate(size_for(size)) : nullptr;
  if (memory == nullptr) return runtime.throw_out_of_memory();
  return construct_filled(memory, size, fill);
}

}  // namespace hunch::internal
