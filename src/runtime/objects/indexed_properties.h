// Every change to an object's elements, which move between dense and sparse storage as they need
// to. Like `NamedProperties` it asks no questions, and knows nothing of what exotic objects add.
#pragma once

#include "runtime/objects/own_properties.h"

namespace hunch::internal {

class SparseElements;

class IndexedProperties {
 public:
  explicit IndexedProperties(Object* object) : runtime_(Runtime::of(object)), object_(object) {}

  // Above every index. For an array, this is its length.
  uint32_t length() const;
  OwnProperty find(uint32_t index) const;
  // Appends the indexes in [first, end), in order.
  Result<void> list(KeyList& keys, uint32_t first = 0, uint32_t end = UINT32_MAX) const;

  // Adds or replaces.
  Result<void> put(uint32_t index, Value value, Attributes attributes);
  Result<void> remove(uint32_t index);
  // Deletes from the end until an element refuses, and returns the length that was reached.
  Result<uint32_t> set_length(uint32_t length);
  void make_length_read_only();
  // The object is not extensible.
  void remove_attributes(Attributes removed);

  // These three are for dense elements. They fail if they would waste memory, or if it is short.
  bool try_grow_to(uint32_t index);
  bool try_put_dense(uint32_t index, Value value);
  bool try_resize_dense(uint32_t length);
  // For an ordinary object that has no elements, all at once. False unless the source's are dense
  // and fill their storage well enough.
  bool try_copy_all(Object* source);

 private:
  bool is_sparse() const { return object_->has_flags(Object::Sparse); }
  Elements* dense() const { return object_->elements(); }
  SparseElements* sparse() const;
  Attributes dense_attributes() const;
  uint32_t count_dense() const;
  bool is_dense_enough_for(uint32_t length) const;
  bool is_worth_growing_to(uint32_t index) const;
  uint32_t capacity_for(uint32_t index) const;
  bool try_grow_on_trust(uint32_t index);
  bool try_reallocate(uint32_t capacity, uint32_t coming_length);
  void extend_dense(uint32_t length);
  void truncate_dense(uint32_t length);
  Result<uint32_t> truncate_sparse(uint32_t length);

  void set_sparse(SparseElements* elements);
  Result<void> become_sparse();
  bool try_become_dense();
  Result<void> reorganize_sparse();

  Runtime& runtime_;
  Object* const object_;
};

// Whether the object could supply an element to those that inherit from it.
bool may_have_elements(const Object* object);

// Whether its own keys, but for an array's `length`, are its dense elements and those in its shape.
inline bool has_only_dense_and_named_keys(const Object* object) {
  return (object->kind() == CellKind::Object || object->kind() == CellKind::Array) &&
         !object->has_flags(Object::Sparse) && !object->shape()->has_lazy_properties();
}

}  // namespace hunch::internal
