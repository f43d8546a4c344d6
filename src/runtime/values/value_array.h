// Runs of values in the heap: a cell of fixed size, and a growable list for C++ code.
#pragma once

#include <span>

#include "runtime/result.h"

namespace hunch::internal {

class Runtime;

class ValueArray : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::ValueArray;
  static constexpr int32_t values_offset = 8;

  explicit ValueArray(uint32_t size) : Cell(CellKind::ValueArray, Tracing::Words, size) {}
  static ValueArray* create(Runtime& runtime, uint32_t size, Value fill = {});
  // For a size that a script chooses.
  static Result<ValueArray*> try_create(Runtime& runtime, size_t size, Value fill = {});

  uint32_t size() const { return header_word_; }
  Value* data() { return reinterpret_cast<Value*>(this + 1); }
  std::span<const Value> span() { return {data(), size()}; }
  Value at(uint32_t index) { return data()[index]; }
  void set(uint32_t index, Value value) {
    HUNCH_ASSERT(index < size());
    data()[index] = value;
    write_barrier(this, data() + index);
  }
};

// The container for values, since the collector cannot see into a std::vector. It must live on the
// stack.
template <typename T>
class RootedList {
  static_assert(sizeof(T) == sizeof(Value));

 public:
  explicit RootedList(Runtime& runtime) : runtime_(&runtime) {}

  // For a list that no script can make long: past the memory limit it goes on growing.
  void push_back(T item) {
    if (is_full()) move_to(ValueArray::create(*runtime_, next_capacity()));
    set(size_++, item);
  }
  Result<void> append(T item) {
    if (is_full()) move_to(TRY(ValueArray::try_create(*runtime_, next_capacity())));
    set(size_++, item);
    return {};
  }
  void set(uint32_t index, T item) { storage_->set(index, std::bit_cast<Value>(item)); }
  void truncate(uint32_t size) { size_ = size; }

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T operator[](uint32_t index) const { return begin()[index]; }
  const T* begin() const { return storage_ ? reinterpret_cast<T*>(storage_->data()) : nullptr; }
  const T* end() const { return begin() + size_; }
  std::span<const T> span() const { return {begin(), size_}; }

 private:
  bool is_full() const { return storage_ == nullptr || size_ == storage_->size(); }
  uint32_t next_capacity() const { return size_ * 2 + 7; }
  void move_to(ValueArray* larger) {
    for (uint32_t i = 0; i < size_; i++) larger->data()[i] = storage_->at(i);
    storage_ = larger;
  }

  Runtime* runtime_;
  ValueArray* storage_ = nullptr;
  uint32_t size_ = 0;
};
using ValueList = RootedList<Value>;

}  // namespace hunch::internal
