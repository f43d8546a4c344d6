#include "runtime/values/value_array.h"

#include <algorithm>

#include "runtime/runtime.h"

namespace hunch::internal {
namespace {

ValueArray* construct_filled(void* memory, uint32_t size, Value fill) {
  auto* array = new (memory) ValueArray(size);
  std::fill_n(array->data(), size, fill);
  return array;
}

size_t size_for(size_t count) { return sizeof(ValueArray) + count * sizeof(Value); }

}  // namespace

ValueArray* ValueArray::create(Runtime& runtime, uint32_t size, Value fill) {
  return construct_filled(runtime.heap.allocate(size_for(size)), size, fill);
}

Result<ValueArray*> ValueArray::try_create(Runtime& runtime, size_t size, Value fill) {
  void* memory = size <= UINT32_MAX ? runtime.heap.try_allocate(size_for(size)) : nullptr;
  if (memory == nullptr) return runtime.throw_out_of_memory();
  return construct_filled(memory, size, fill);
}

}  // namespace hunch::internal
