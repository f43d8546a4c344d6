// The ways to make a typed array: from a length, a buffer, another typed array or any other object.
#include <algorithm>

#include "builtins/array/array_like.h"
#include "builtins/buffers/methods.h"
#include "builtins/buffers/views.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace {

Result<Value> view_buffer(Runtime& runtime, CellKind kind, Object* prototype, ArrayBuffer* buffer,
                          Value offset_argument, Value length_argument) {
  size_t size = element_size_of(kind);
  uint64_t offset = TRY(to_index(runtime, offset_argument));
  if (offset % size != 0) {
    return throw_range_error(runtime, "Start offset of {} should be a multiple of {}",
                             name_of_kind(kind), size);
  }
  std::optional<size_t> length;
  if (!length_argument.is_undefined()) length = TRY(to_index(runtime, length_argument));
  TRY(require_attached(runtime, buffer));
  if (offset > buffer->byte_length()) {
    return throw_range_error(runtime, "Start offset {} is outside the bounds of the buffer",
                             offset);
  }
  size_t available = buffer->byte_length() - offset;
  if (length && *length * size > available) {
    return throw_range_error(runtime, "Invalid typed array length: {}", *length);
  }
  if (!length && !buffer->max_length()) {
    if (available % size != 0) {
      return throw_range_error(runtime, "Byte length of {} should be a multiple of {}",
                               name_of_kind(kind), size);
    }
    length = available / size;
  }
  return BufferView::create(runtime, kind, prototype, buffer, offset, length);
}

Result<Array*> iterate_to_array(Runtime& runtime, Value iterable, Value iterator_method) {
  if (has_plain_array_iteration(runtime, iterable) &&
      iterator_method == intrinsic(runtime, Intrinsic::ArrayValues)) {
    return copy_without_holes(runtime, iterable.as<Array>());
  }
  IteratorRecord record = TRY(get_iterator_from_method(runtime, iterable, iterator_method));
  return append_items(runtime, Array::create(runtime), record);
}

// Then converting its items runs no script, which could change them, so they need no copy.
bool is_plain_array_of_numbers(Runtime& runtime, Object* object) {
  return has_plain_array_iteration(runtime, object) &&
         std::ranges::all_of(elements_of(as<Array>(object)), &Value::is_number);
}

Result<Value> copy_object(Runtime& runtime, CellKind kind, Object* prototype, Object* source) {
  if (!is_plain_array_of_numbers(runtime, source)) {
    Value iterator_method = TRY(get_method(runtime, source, runtime.symbols.iterator));
    if (!iterator_method.is_undefined()) {
      source = TRY(iterate_to_array(runtime, source, iterator_method));
    }
  }
  uint64_t length = TRY(ArrayLike::from(runtime, source)).length;
  TypedArray* array = TRY(TypedArray::create(runtime, kind, length, prototype));
  TRY(store_array_like(runtime, array, 0, source, length));
  return array;
}

uint64_t as_length(Value number) { return static_cast<uint64_t>(number.as_number()); }

}  // namespace

Result<Value> construct_typed_array_of_kind(Runtime& runtime, const Call& call, CellKind kind) {
  TRY(require_new(runtime, call));
  uint64_t length = call[0].is_object() ? 0 : TRY(to_index(runtime, call[0]));
  Object* prototype = intrinsic(runtime, typed_array_prototype_of(kind));
  if (call.new_target != Value(call.callee)) {
    prototype =
        TRY(prototype_from_constructor(runtime, call.new_target, typed_array_prototype_of(kind)));
  }
  if (!call[0].is_object()) return TypedArray::create(runtime, kind, length, prototype);
  if (auto* buffer = call[0].as_if<ArrayBuffer>()) {
    return view_buffer(runtime, kind, prototype, buffer, call[1], call[2]);
  }
  if (auto* source = call[0].as_if<TypedArray>()) {
    TRY(require_in_bounds(runtime, source));
    TRY(require_same_content(runtime, kind, source->kind()));
    return copy_typed_array(runtime, source, kind, prototype);
  }
  return copy_object(runtime, kind, prototype, call[0].as_object());
}

Result<Value> typed_array_of(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(construct_typed_array(runtime, call.this_value, call.count));
  TRY(store_values(runtime, array, call.from(0)));
  return array;
}

Result<Value> typed_array_subarray(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_as<TypedArray>(runtime, call));
  CellKind kind = array->kind();
  size_t length = array->length();
  size_t start = TRY(to_relative_index(runtime, call[0], length));
  size_t end = std::max(start, TRY(to_relative_index(runtime, call[1], length, length)));
  bool tracks = array->tracks_buffer_length() && call[1].is_undefined();
  size_t byte_offset = array->byte_offset() + start * array->element_size();
  Value offset = index_value(byte_offset);
  Value count = tracks ? Value() : index_value(end - start);

  Value species = TRY(species_constructor(runtime, array, typed_array_constructor_of(kind)));
  if (species == intrinsic(runtime, typed_array_constructor_of(kind))) {
    Object* prototype = intrinsic(runtime, typed_array_prototype_of(kind));
    if (!tracks && end <= array->length() && !array->is_out_of_bounds()) {
      return BufferView::create(runtime, kind, prototype, array->buffer(), byte_offset,
                                end - start);
    }
    return view_buffer(runtime, kind, prototype, array->buffer(), offset, count);
  }
  Value arguments[] = {array->buffer(), offset, count};
  Object* object = TRY(construct(runtime, species, std::span(arguments, tracks ? 2 : 3)));
  TypedArray* result = TRY(validate_typed_array(runtime, object));
  TRY(require_same_content(runtime, kind, result->kind()));
  return result;
}

Result<Value> helper_typed_length(Runtime& runtime, const Call& call) {
  return index_value(TRY(validate_typed_array(runtime, call[0]))->length());
}

Result<Value> helper_typed_create(Runtime& runtime, const Call& call) {
  return construct_typed_array(runtime, call[0], as_length(call[1]));
}

Result<Value> helper_typed_species_create(Runtime& runtime, const Call& call) {
  return typed_array_species_create(runtime, call[0].as<TypedArray>(), as_length(call[1]));
}

Result<Value> helper_typed_store(Runtime& runtime, const Call& call) {
  auto* target = call[0].as<TypedArray>();
  TRY(store_array_like(runtime, target, 0, call[1].as_object(), as_length(call[2])));
  return target;
}

Result<Value> helper_iterate_to_array(Runtime& runtime, const Call& call) {
  return iterate_to_array(runtime, call[0], call[1]);
}

}  // namespace hunch::internal::builtins
