// The methods of typed arrays that move elements in bulk. Converting an argument can run script
// that shrinks or detaches the buffer, so each looks at the length again before it touches memory.
#include <algorithm>
#include <iterator>

#include "base/simd.h"
#include "builtins/buffers/methods.h"
#include "builtins/buffers/views.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

// How many of the `count` elements from `start` the array has now.
size_t count_within(TypedArray* array, size_t start, size_t count) {
  return start < array->length() ? std::min(count, array->length() - start) : 0;
}

Result<void> require_room(Runtime& runtime, size_t length, double offset, uint64_t count) {
  if (offset + static_cast<double>(count) <= static_cast<double>(length)) return {};
  return throw_range_error(runtime, "The source does not fit at offset {}",
                           number_to_ascii(offset));
}

Result<void> reverse_elements(Runtime& runtime, TypedArray* array) {
  return with_element_bits(array->kind(), [&]<typename Bits>(Bits) -> Result<void> {
    auto* front = reinterpret_cast<Bits*>(array->data());
    Bits* back = front + array->length();
    while (back - front > 1) {
      TRY(runtime.poll());
      ptrdiff_t count = std::min<ptrdiff_t>((back - front) / 2, 1 << 20);
      std::swap_ranges(front, front + count, std::reverse_iterator(back));
      front += count;
      back -= count;
    }
    return {};
  });
}

// A species constructor may return a view of the same buffer. The copy still goes forwards, and so
// may read what it has written.
Result<void> copy_forwards(Runtime& runtime, TypedArray* target, TypedArray* source, size_t start,
                           size_t count) {
  CellKind kind = source->kind();
  if (target->kind() == kind && target->buffer() != source->buffer()) {
    return move_bytes(runtime, target->data(), source->address_of(start),
                      count * source->element_size());
  }
  for (size_t i = 0; i < count; i++) {
    TRY(runtime.poll());
    if (target->kind() == kind) {
      store_element(kind, target->address_of(i), load_element(kind, source->address_of(start + i)));
    } else {
      target->set_at(i, source->at(start + i));
    }
  }
  return {};
}

}  // namespace

Result<Value> typed_array_set(Runtime& runtime, const Call& call) {
  TypedArray* target = TRY(this_as<TypedArray>(runtime, call));
  double offset = TRY(to_integer_or_infinity(runtime, call[1]));
  if (offset < 0) return throw_range_error(runtime, "The offset is negative");
  TRY(require_in_bounds(runtime, target));
  size_t length = target->length();
  if (auto* source = call[0].as_if<TypedArray>()) {
    TRY(require_in_bounds(runtime, source));
    TRY(require_same_content(runtime, target->kind(), source->kind()));
    TRY(require_room(runtime, length, offset, source->length()));
    TRY(store_typed_array(runtime, target, static_cast<size_t>(offset), source));
    return Value();
  }
  Object* source = TRY(to_object(runtime, call[0]));
  uint64_t count = TRY(length_of_array_like(runtime, source));
  TRY(require_room(runtime, length, offset, count));
  TRY(store_array_like(runtime, target, static_cast<size_t>(offset), source, count));
  return Value();
}

Result<Value> typed_array_fill(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  CellKind kind = array->kind();
  size_t length = array->length();
  uint64_t bits = encode_element(kind, TRY(to_element_numeric(runtime, kind, call[0])));
  size_t start = TRY(to_relative_index(runtime, call[1], length));
  size_t end = std::max(start, TRY(to_relative_index(runtime, call[2], length, length)));
  TRY(require_in_bounds(runtime, array));
  size_t count = count_within(array, start, end - start);
  if (count == 0) return array;
  TRY(with_element_bits(kind, [&]<typename Bits>(Bits) {
    auto element = static_cast<Bits>(bits);
    auto* elements = reinterpret_cast<Bits*>(array->address_of(start));
    if (element == static_cast<Bits>((bits & 0xff) * 0x0101'0101'0101'0101)) {
      return fill_bytes(runtime, elements, static_cast<uint8_t>(bits), count * sizeof(Bits));
    }
    return in_pieces(runtime, count, [=](size_t first, size_t last) {
      simd::fill(elements + first, last - first, element);
    });
  }));
  return array;
}

Result<Value> typed_array_copy_within(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  size_t length = array->length();
  size_t to = TRY(to_relative_index(runtime, call[0], length));
  size_t from = TRY(to_relative_index(runtime, call[1], length));
  size_t end = std::max(from, TRY(to_relative_index(runtime, call[2], length, length)));
  size_t count = std::min(end - from, length - to);
  if (count == 0) return array;
  TRY(require_in_bounds(runtime, array));
  count = count_within(array, std::max(to, from), count);
  if (count == 0) return array;
  TRY(move_bytes(runtime, array->address_of(to), array->address_of(from),
                 count * array->element_size()));
  return array;
}

Result<Value> typed_array_slice(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  size_t length = array->length();
  size_t start = TRY(to_relative_index(runtime, call[0], length));
  size_t end = std::max(start, TRY(to_relative_index(runtime, call[1], length, length)));
  TypedArray* copy = TRY(typed_array_species_create(runtime, array, end - start));
  if (start == end) return copy;
  TRY(require_in_bounds(runtime, array));
  size_t count = count_within(array, start, end - start);
  if (count != 0) TRY(copy_forwards(runtime, copy, array, start, count));
  return copy;
}

Result<Value> typed_array_reverse(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  TRY(reverse_elements(runtime, array));
  return array;
}

Result<Value> typed_array_to_reversed(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  TypedArray* copy = TRY(copy_typed_array(runtime, array, array->kind()));
  TRY(reverse_elements(runtime, copy));
  return copy;
}

Result<Value> typed_array_with(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_typed_array(runtime, call));
  size_t length = array->length();
  double position = TRY(to_integer_or_infinity(runtime, call[0]));
  if (position < 0) position += static_cast<double>(length);
  Value numeric = TRY(to_element_numeric(runtime, array->kind(), call[1]));
  if (position < 0 || position >= static_cast<double>(array->length())) {
    return throw_range_error(runtime, "Invalid typed array index");
  }
  TypedArray* copy = TRY(TypedArray::create(runtime, array->kind(), length));
  size_t kept = count_within(array, 0, length);
  TRY(copy_forwards(runtime, copy, array, 0, kept));
  for (size_t i = kept; i < length; i++) {
    TRY(runtime.poll());
    TRY(copy->convert_and_set(runtime, static_cast<double>(i), Value()));
  }
  auto index = static_cast<size_t>(position);
  if (index < length) copy->set_at(index, numeric);
  return copy;
}

}  // namespace hunch::internal::builtins
