// Checking views, making typed arrays, and storing runs of elements into them.
#include "builtins/buffers/views.h"

#include <algorithm>
#include <cstring>

#include "builtins/tables.h"
#include "runtime/long_work.h"

namespace hunch::internal::builtins {
namespace {

// Whether converting from one to the other leaves the bits of every element as they are.
bool converts_unchanged(CellKind from, CellKind to) {
  if (from == to) return true;
  if (is_float_kind(from) || is_float_kind(to)) return false;
  if (from == CellKind::Int8Array && to == CellKind::Uint8ClampedArray) return false;
  return element_size_of(from) == element_size_of(to);
}

void read_numbers(CellKind kind, const uint8_t* bytes, std::span<double> numbers) {
  with_element_type(kind, [&]<typename Element>(Element) {
    const auto* elements = reinterpret_cast<const Element*>(bytes);
    for (double& number : numbers) number = static_cast<double>(*elements++);
  });
}

void write_numbers(CellKind kind, uint8_t* bytes, std::span<const double> numbers) {
  with_element_type(kind, [&]<typename Element>(Element) {
    std::ranges::transform(numbers, reinterpret_cast<Element*>(bytes),
                           element_from_number<Element>);
  });
}

bool overlap(TypedArray* target, size_t offset, TypedArray* source) {
  return target->buffer() == source->buffer() &&
         target->address_of(offset) < source->address_of(source->length()) &&
         source->data() < target->address_of(offset + source->length());
}

// Stops at the first that is no number, or does not fit. Returns how many it stored.
size_t store_leading_numbers(TypedArray* target, size_t offset, std::span<const Value> values) {
  if (target->holds_bigints() || offset >= target->length()) return 0;
  size_t count = std::min(values.size(), target->length() - offset);
  return with_element_type(target->kind(), [&]<typename Element>(Element) {
    Element* elements = reinterpret_cast<Element*>(target->data()) + offset;
    for (size_t i = 0; i < count; i++) {
      Value value = values[i];
      if (std::is_integral_v<Element> && value.is_int32()) {
        elements[i] = static_cast<Element>(value.as_int32());
      } else if (value.is_number()) {
        elements[i] = element_from_number<Element>(value.as_number());
      } else {
        return i;
      }
    }
    return count;
  });
}

}  // namespace

const char* name_of_kind(CellKind kind) { return table_of(typed_array_constructor_of(kind)).name; }

Result<void> require_attached(Runtime& runtime, ArrayBuffer* buffer) {
  if (!buffer->is_detached()) return {};
  return throw_type_error(runtime, "Cannot use a detached ArrayBuffer");
}

Result<void> require_in_bounds(Runtime& runtime, BufferView* view) {
  if (HUNCH_LIKELY(!view->is_out_of_bounds())) return {};
  TRY(require_attached(runtime, view->buffer()));
  return throw_type_error(runtime, "The {} is out of the bounds of its resized ArrayBuffer",
                          is<DataView>(view) ? "DataView" : name_of_kind(view->kind()));
}

Result<TypedArray*> validate_typed_array(Runtime& runtime, Value value) {
  if (!value.is<TypedArray>()) return throw_is_not(runtime, value, "a typed array");
  TRY(require_in_bounds(runtime, value.as<TypedArray>()));
  return value.as<TypedArray>();
}

Result<TypedArray*> this_typed_array(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(this_as<TypedArray>(runtime, call));
  TRY(require_in_bounds(runtime, array));
  return array;
}

Result<void> require_same_content(Runtime& runtime, CellKind first, CellKind second) {
  if (is_bigint_kind(first) == is_bigint_kind(second)) return {};
  return throw_type_error(runtime, "Cannot mix {} and {}: only one of them holds BigInts",
                          name_of_kind(first), name_of_kind(second));
}

Result<TypedArray*> construct_typed_array(Runtime& runtime, Value constructor, uint64_t length) {
  Object* object = TRY(construct(runtime, constructor, {index_value(length)}));
  TypedArray* array = TRY(validate_typed_array(runtime, object));
  if (array->length() >= length) return array;
  return throw_type_error(runtime,
                          "The constructor made a typed array of {} elements instead of {}",
                          array->length(), length);
}

Result<TypedArray*> typed_array_species_create(Runtime& runtime, TypedArray* exemplar,
                                               uint64_t length) {
  Intrinsic usual = typed_array_constructor_of(exemplar->kind());
  Value species = TRY(species_constructor(runtime, exemplar, usual));
  if (species == intrinsic(runtime, usual)) {
    return TypedArray::create(runtime, exemplar->kind(), length);
  }
  TypedArray* array = TRY(construct_typed_array(runtime, species, length));
  TRY(require_same_content(runtime, exemplar->kind(), array->kind()));
  return array;
}

Result<TypedArray*> copy_typed_array(Runtime& runtime, TypedArray* source, CellKind kind,
                                     Object* prototype) {
  TypedArray* copy = TRY(TypedArray::create(runtime, kind, source->length(), prototype));
  TRY(store_typed_array(runtime, copy, 0, source));
  return copy;
}

Result<void> store_typed_array(Runtime& runtime, TypedArray* target, size_t offset,
                               TypedArray* source) {
  if (converts_unchanged(source->kind(), target->kind())) {
    return move_bytes(runtime, target->address_of(offset), source->data(), source->byte_length());
  }
  if (overlap(target, offset, source)) {
    source = TRY(copy_typed_array(runtime, source, source->kind()));
  }
  // By way of doubles, which takes two loops for each kind instead of one for each pair of kinds.
  double numbers[256];
  for (size_t done = 0; done < source->length(); done += std::size(numbers)) {
    TRY(runtime.poll());
    std::span batch(numbers, std::min(std::size(numbers), source->length() - done));
    read_numbers(source->kind(), source->address_of(done), batch);
    write_numbers(target->kind(), target->address_of(offset + done), batch);
  }
  return {};
}

Result<void> store_values(Runtime& runtime, TypedArray* target, std::span<const Value> values) {
  for (size_t i = store_leading_numbers(target, 0, values); i < values.size(); i++) {
    TRY(runtime.poll());
    TRY(target->convert_and_set(runtime, static_cast<double>(i), values[i]));
  }
  return {};
}

Result<void> store_array_like(Runtime& runtime, TypedArray* target, size_t offset, Object* source,
                              size_t count) {
  size_t done = 0;
  if (is<Array>(source)) {
    Elements* elements = source->elements();
    std::span dense(elements->data(), std::min<size_t>(elements->length(), count));
    done = store_leading_numbers(target, offset, dense);
  }
  for (; done < count; done++) {
    TRY(runtime.poll());
    Value value = TRY(source->get(runtime, PropertyKey::from_integer(runtime, done)));
    TRY(target->convert_and_set(runtime, static_cast<double>(offset + done), value));
  }
  return {};
}

}  // namespace hunch::internal::builtins
