// Where an object keeps the properties whose keys are array indexes.
#pragma once

#include <cstring>
#include <span>

#include "runtime/result.h"

namespace hunch::internal {

class Runtime;

// For runs that are apart. A few values are copied sooner than a library's function is called, and
// one at a time: a wider load would have to wait for those that were just stored.
inline void copy_values(std::span<const Value> values, Value* to) {
  constexpr size_t few = 4;
  if (values.size() > few) {
    std::memcpy(static_cast<void*>(to), values.data(), values.size_bytes());
    return;
  }
  for (size_t i = 0; i < few && i < values.size(); i++) to[i] = values[i];
}

// Dense elements: a run of values, with holes where there is no property. Numbers are boxed like
// any value, which costs no allocation, so there is one layout and an array never changes kind.
// Slots from `length` to `capacity` hold no cell. An object without elements reads as having the
// zeros at the start of the heap; `SparseElements` begins the same way, so it fails bounds checks.
class Elements : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Elements;
  static constexpr uint32_t max_capacity = 1u << 27;

  Elements(uint32_t length, uint32_t capacity)
      : Cell(CellKind::Elements, Tracing::Words, length), capacity_(capacity) {}
  static constexpr size_t size_for(size_t capacity) { return values_offset + capacity * 8; }

  static Result<Elements*> create(Runtime& runtime, std::span<const Value> values);
  // Null if memory is short. The caller writes the values before it allocates again.
  static Elements* try_create(Runtime& runtime, uint32_t length, uint32_t capacity);

  // For a dense array, this is its length.
  uint32_t length() const { return header_word_; }
  void set_length(uint32_t length) { header_word_ = length; }
  uint32_t capacity() const { return static_cast<uint32_t>(capacity_); }

  // After writing through this, call `write_barrier(elements)`.
  Value* data() { return reinterpret_cast<Value*>(this + 1); }
  Value at(uint32_t index) { return data()[index]; }
  void set(uint32_t index, Value value) {
    data()[index] = value;
    write_barrier(this, data() + index);
  }

  static constexpr int32_t length_offset = 0;
  static constexpr int32_t capacity_offset = 8;
  static constexpr int32_t values_offset = 16;

  // Drops leading values by writing a new header over the last of them, and returns that. It is no
  // cell of its own, so its array has to trace it as a pointer into this one.
  Elements* without_front(uint32_t count);
  // The reverse, over values that were dropped. The new ones are holes.
  Elements* with_front(uint32_t count);
  uint32_t room_in_front() const;

 private:
  Elements* move_header(int64_t words);

  // In an inner header, the upper half is how many words into the cell it lies, with the top bit
  // set so that it is not taken for a pointer.
  uint64_t capacity_;
};

}  // namespace hunch::internal
