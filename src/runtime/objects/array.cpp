// Makes arrays, resizes them, and steps their iterators.
#include "runtime/objects/array.h"

#include <algorithm>

#include "base/simd.h"
#include "runtime/errors.h"
#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/operations.h"
#include "runtime/objects/sparse_elements.h"
#include "runtime/objects/typed_array.h"

namespace hunch::internal {
namespace {

// Moving this many values costs less than the slower write barrier of elements that have lost their
// front.
constexpr uint32_t max_moved_values = 100;

Result<uint64_t> iterated_length(Runtime& runtime, Object* object) {
  if (auto* ordinary = as_if<Array>(object)) return ordinary->length();
  auto* array = as_if<TypedArray>(object);
  if (array == nullptr) return length_of_array_like(runtime, object);
  if (array->is_out_of_bounds()) {
    return throw_type_error(runtime, "Cannot iterate a detached or out-of-bounds typed array");
  }
  return array->length();
}

}  // namespace

[[gnu::flatten]] Array* Array::create(Runtime& runtime) {
  return make_object<Array>(runtime, runtime.realm().array_shape.get());
}

[[gnu::flatten]] Result<Array*> Array::create(Runtime& runtime, std::span<const Value> values) {
  // The array comes last, so that it is young and needs no barrier.
  Elements* elements = nullptr;
  if (size_t count = values.size(); Elements::size_for(count) > Heap::largest_inline_size) {
    elements = TRY(Elements::create(runtime, values));
  } else if (count != 0) {
    elements = make_sized<Elements>(runtime, Elements::size_for(count), count, count);
    copy_values(values, elements->data());
  }
  Array* array = create(runtime);
  array->elements_ = elements;
  return array;
}

Result<Array*> Array::with_length(Runtime& runtime, uint64_t length, Object* prototype) {
  if (length > UINT32_MAX) return throw_range_error(runtime, "Invalid array length");
  Shape* shape = runtime.realm().array_shape;
  constexpr uint64_t most_inline =
      (Heap::largest_inline_size - Elements::values_offset) / sizeof(Value);
  if (prototype == nullptr && length != 0 && length <= most_inline) {
    uint32_t capacity = std::max<uint32_t>(length, 2);
    auto* holes = make_sized<Elements>(runtime, Elements::size_for(capacity), length, capacity);
    simd::fill(holes->data(), length, Value::hole());
    Array* array = create(runtime);
    array->elements_ = holes;
    return array;
  }
  Array* array = prototype == nullptr || prototype == shape->prototype()
                     ? make_object<Array>(runtime, shape)
                     : make_object<Array>(runtime, prototype);
  if (length != 0) TRY(IndexedProperties(array).set_length(length));
  return array;
}

uint32_t Array::sparse_length() const { return as<SparseElements>(elements())->length(); }

Result<void> Array::append_slowly(Runtime& runtime, Value value) {
  uint32_t index = length();
  if (index > PropertyKey::max_index) return throw_range_error(runtime, "Invalid array length");
  if (!value.is_hole()) return IndexedProperties(this).put(index, value, DefaultAttributes);
  TRY(IndexedProperties(this).set_length(index + 1));
  return {};
}

bool Array::try_resize(uint32_t length) { return IndexedProperties(this).try_resize_dense(length); }

void Array::remove_front(uint32_t count) {
  Elements* dense = elements();
  HUNCH_ASSERT(count <= dense->length());
  if (count == 0) return;
  uint32_t remaining = dense->length() - count;
  if (remaining > std::max(count, max_moved_values)) {
    tracing_ = Tracing::Client;
    return set_elements(dense->without_front(count));
  }
  std::copy_n(dense->data() + count, remaining, dense->data());
  write_barrier(dense);
  try_resize(remaining);
}

bool Array::try_add_front(uint32_t count) {
  uint32_t length = elements()->length();
  if (length <= max_moved_values) return false;
  if (elements()->room_in_front() < count) {
    uint64_t room = uint64_t{count} + length / 2;
    uint64_t capacity = room + length + length / 4;
    Elements* larger = capacity <= Elements::max_capacity
                           ? Elements::try_create(Runtime::of(this), room + length, capacity)
                           : nullptr;
    if (larger == nullptr) return false;
    std::copy_n(elements()->data(), length, larger->data() + room);
    tracing_ = Tracing::Client;
    set_elements(larger->without_front(room));
  }
  set_elements(elements()->with_front(count));
  return true;
}

void Array::trace(Tracer& tracer) {
  tracer.visit(shape());
  tracer.visit(slots_);
  const Elements* inner = elements();
  tracer.visit_conservatively(&inner, &inner + 1);
  const auto* words = reinterpret_cast<const uint64_t*>(this);
  for (size_t i = sizeof(Object) / 8; i < shape()->object_size() / 8; i++)
    tracer.visit_word(words[i]);
}

Result<Value> ArrayIterator::step(Runtime& runtime) {
  if (target.get().is_undefined()) return Value::hole();
  Object* object = target.get().as_object();
  auto position = static_cast<uint64_t>(index.as_number());
  if (position >= TRY(iterated_length(runtime, object))) {
    target.set_without_barrier(Value::undefined());
    return Value::hole();
  }
  Value key = Value::integer(static_cast<int64_t>(position));
  index = Value::integer(static_cast<int64_t>(position + 1));
  if (mode.as_int32() == Keys) return key;

  Value value = position < UINT32_MAX ? object->dense_element(position) : Value::hole();
  if (auto* typed = as_if<TypedArray>(object)) value = typed->at(position);
  if (value.is_hole())
    value = TRY(object->get(runtime, PropertyKey::from_integer(runtime, position)));
  if (mode.as_int32() == Values) return value;
  const Value pair[] = {key, value};
  return Array::create(runtime, pair);
}

}  // namespace hunch::internal
