// What the methods of arrays are built from: access by index to any object, for their general
// paths, and access to the storage of plain arrays, for their fast ones.
//
// A fast path converts its arguments first, since that can run script, and then asks `as_plain`.
#pragma once

#include <algorithm>
#include <vector>

#include "builtins/builtin.h"

namespace hunch::internal::builtins {

inline Value index_value(uint64_t index) { return Value::integer(static_cast<int64_t>(index)); }

// Null unless it is a plain array.
inline Array* as_plain(Value value) {
  auto* array = value.as_if<Array>();
  return array != nullptr && array->is_plain() ? array : nullptr;
}

// Null unless it is a dense array whose holes read as undefined. It may be frozen.
inline Array* as_readable(Value value) {
  auto* array = value.as_if<Array>();
  bool is_dense = array != nullptr && !array->has_flags(Object::Sparse);
  return is_dense && !array->may_inherit_elements() ? array : nullptr;
}

// For a dense array. After storing a cell through this, call `write_barrier(array->elements())`.
inline std::span<Value> elements_of(Array* array) {
  return {array->elements()->data(), array->elements()->length()};
}

inline Value or_undefined(Value element) { return element.is_hole() ? Value() : element; }

// A new array with the elements of a dense one, and undefined for its holes.
Result<Array*> copy_without_holes(Runtime& runtime, Array* array);

// Overwrites elements of a plain array.
inline void store_elements(Array* array, size_t start, std::span<const Value> values) {
  std::copy(values.begin(), values.end(), elements_of(array).begin() + start);
  write_barrier(array->elements());
}

// Ascending indexes: all of a range, or a list.
class Indexes {
 public:
  Indexes() = default;
  Indexes(uint64_t first, uint64_t end) : first_(first), size_(std::max(first, end) - first) {}
  explicit Indexes(std::vector<uint32_t> list) : size_(list.size()), list_(std::move(list)) {}

  uint64_t size() const { return size_; }
  uint64_t operator[](uint64_t nth) const { return list_.empty() ? first_ + nth : list_[nth]; }

 private:
  uint64_t first_ = 0;
  uint64_t size_ = 0;
  std::vector<uint32_t> list_;
};

// An object, and the length that it had when a method began. Each access polls, because the length
// can be huge with no memory behind it.
class ArrayLike {
 public:
  ArrayLike() = default;
  ArrayLike(Runtime& runtime, Object* target, uint64_t target_length = 0)
      : object(target), length(target_length), runtime_(&runtime) {}
  static Result<ArrayLike> from(Runtime& runtime, Value value) {
    if (auto* array = value.as_if<Array>()) return ArrayLike(runtime, array, array->length());
    Object* target = TRY(to_object(runtime, value));
    return ArrayLike(runtime, target, TRY(length_of_array_like(runtime, target)));
  }

  // Null unless it is a plain array, and still of this length.
  Array* as_plain() const { return if_same_length(builtins::as_plain(object)); }
  // The same for one that is only read.
  Array* as_readable() const { return if_same_length(builtins::as_readable(object)); }

  // Those in [first, end) that may have an element, which for a sparse array are few. It leaves
  // none out if reading an element could run script, and the caller must run none either.
  Result<Indexes> indexes_in(uint64_t first, uint64_t end) const;

  Result<Value> get(uint64_t index) const;
  // The hole unless the object has or inherits the index.
  Result<Value> get_if_present(uint64_t index) const;
  Result<void> set(uint64_t index, Value value) const;
  // The hole deletes.
  Result<void> set_or_delete(uint64_t index, Value value) const;
  // The hole does nothing.
  Result<void> define(uint64_t index, Value value) const;
  Result<void> set_length(uint64_t new_length) const;
  // As `memmove` does, with missing elements too.
  Result<void> move(uint64_t to, uint64_t from, uint64_t count) const;

  Object* object = nullptr;
  uint64_t length = 0;

 private:
  PropertyKey key(uint64_t index) const { return PropertyKey::from_integer(*runtime_, index); }
  Value dense_element(uint64_t index) const;
  Array* if_same_length(Array* array) const {
    return array != nullptr && array->length() == length ? array : nullptr;
  }

  Runtime* runtime_ = nullptr;
};

// A TypeError past 2^53 - 1.
Result<void> check_length(Runtime& runtime, uint64_t length);

}  // namespace hunch::internal::builtins
