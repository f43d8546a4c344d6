// Arrays, and the iterator over arrays and their likes.
#pragma once

#include <span>

#include "runtime/objects/object.h"

namespace hunch::internal {

// Its `length` is kept with the elements, and is not in the shape.
class Array : public Object {
 public:
  static constexpr KindRange kinds = CellKind::Array;
  using Object::Object;

  // In the current realm.
  static Array* create(Runtime& runtime);
  static Result<Array*> create(Runtime& runtime, std::span<const Value> values);
  // ArrayCreate: all holes, or a RangeError. A null prototype means the current realm's.
  static Result<Array*> with_length(Runtime& runtime, uint64_t length, Object* prototype = nullptr);

  uint32_t length() const { return has_flags(Sparse) ? sparse_length() : elements()->length(); }
  // For an array that no script has seen yet. The hole leaves a gap.
  Result<void> append(Runtime& runtime, Value value) {
    Elements* dense = elements();
    uint32_t index = dense->length();
    if (HUNCH_UNLIKELY(index >= dense->capacity())) return append_slowly(runtime, value);
    dense->set_length(index + 1);
    dense->set(index, value);
    return {};
  }
  // Dense, and free to change: its elements may be moved about without any check, and a hole is
  // just a missing value.
  bool is_plain() const {
    return !has_flags(Sparse | FrozenElements | SealedElements | GuardedElements) &&
           !may_inherit_elements();
  }
  // For a plain array. New elements are holes. False if the length is too much to keep dense.
  bool try_resize(uint32_t length);
  // For a plain array: drops leading elements, in amortized constant time for each.
  void remove_front(uint32_t count);
  // Likewise adds leading holes. False, having done nothing, if moving the rest is the better way.
  bool try_add_front(uint32_t count);

  // Only for an array that has had its front removed.
  void trace(Tracer& tracer);

 private:
  uint32_t sparse_length() const;
  Result<void> append_slowly(Runtime& runtime, Value value);
};

class ArrayIterator : public Object {
 public:
  static constexpr KindRange kinds = CellKind::ArrayIterator;
  enum Mode : int32_t { Values, Keys, Entries };

  ArrayIterator(Shape* shape, Object* iterated, Mode iteration_mode)
      : Object(shape),
        target(iterated),
        index(Value::int32(0)),
        mode(Value::int32(iteration_mode)) {}

  // The hole at the end.
  Result<Value> step(Runtime& runtime);

  Field<Value> target;  // undefined once it is exhausted
  Value index;          // a number
  const Value mode;

  static constexpr int32_t target_offset = 16;
  static constexpr int32_t index_offset = 24;
  static constexpr int32_t mode_offset = 32;
};

}  // namespace hunch::internal
