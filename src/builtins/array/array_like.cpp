// Access by index to any object.
#include "builtins/array/array_like.h"

#include "runtime/objects/sparse_elements.h"
#include "runtime/objects/typed_array.h"

namespace hunch::internal::builtins {

Result<Array*> copy_without_holes(Runtime& runtime, Array* array) {
  Array* copy = TRY(Array::create(runtime, elements_of(array)));
  for (Value& element : elements_of(copy)) {
    if (HUNCH_UNLIKELY(element.is_hole())) element = Value();
  }
  return copy;
}

Value ArrayLike::dense_element(uint64_t index) const {
  if (index > PropertyKey::max_index) return Value::hole();
  return object->dense_element(static_cast<uint32_t>(index));
}

Result<Indexes> ArrayLike::indexes_in(uint64_t first, uint64_t end) const {
  Indexes all(first, end);
  if (!object->has_flags(Object::Sparse) || exotic_kinds.contains(object->kind())) return all;
  auto* elements = as<SparseElements>(object->elements());
  auto is_accessor = [](const SparseElements::Entry& entry) {
    return !entry.is_empty() && (entry.attributes & IsAccessor) != 0;
  };
  if (all.size() < 2 * elements->capacity() || end > uint64_t{PropertyKey::max_index} + 1 ||
      object->may_inherit_elements() || std::ranges::any_of(elements->entries(), is_accessor)) {
    return all;
  }
  std::vector<uint32_t> present;
  TRY(elements->list_in_order(*runtime_, present));
  std::erase_if(present, [&](uint32_t index) { return index < first || index >= end; });
  return Indexes(std::move(present));
}

Result<Value> ArrayLike::get(uint64_t index) const {
  TRY(runtime_->poll());
  Value element = dense_element(index);
  if (!element.is_hole()) return element;
  if (index <= PropertyKey::max_index && builtins::as_readable(object) != nullptr) return Value();
  if (auto* typed = as_if<TypedArray>(object))
    return index < typed->length() ? typed->at(index) : Value();
  return object->get(*runtime_, key(index));
}

Result<Value> ArrayLike::get_if_present(uint64_t index) const {
  TRY(runtime_->poll());
  Value element = dense_element(index);
  if (!element.is_hole()) return element;
  if (index <= PropertyKey::max_index && builtins::as_readable(object) != nullptr) return element;
  PropertyKey index_key = key(index);
  if (!TRY(object->has_property(*runtime_, index_key))) return Value::hole();
  return object->get(*runtime_, index_key);
}

Result<void> ArrayLike::set(uint64_t index, Value value) const {
  TRY(runtime_->poll());
  return object->set(*runtime_, key(index), value);
}

Result<void> ArrayLike::set_or_delete(uint64_t index, Value value) const {
  if (!value.is_hole()) return set(index, value);
  TRY(runtime_->poll());
  TRY(object->delete_property(*runtime_, key(index), OnRefusal::Throw));
  return {};
}

Result<void> ArrayLike::define(uint64_t index, Value value) const {
  if (value.is_hole()) return {};
  auto* array = as_if<Array>(object);
  if (array != nullptr && !array->has_flags(Object::GuardedElements) && index == array->length()) {
    return array->append(*runtime_, value);
  }
  return object->create_data_property(*runtime_, key(index), value);
}

Result<void> ArrayLike::set_length(uint64_t new_length) const {
  return object->set(*runtime_, runtime_->names.length, index_value(new_length));
}

Result<void> ArrayLike::move(uint64_t to, uint64_t from, uint64_t count) const {
  bool is_backwards = from < to;
  for (uint64_t i = 0; i < count; i++) {
    uint64_t offset = is_backwards ? count - 1 - i : i;
    TRY(set_or_delete(to + offset, TRY(get_if_present(from + offset))));
  }
  return {};
}

Result<void> check_length(Runtime& runtime, uint64_t length) {
  if (length <= max_safe_integer) return {};
  return throw_type_error(runtime, "The length of an array-like object cannot pass 2^53 - 1");
}

}  // namespace hunch::internal::builtins
