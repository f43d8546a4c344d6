// Elements that are too scattered to be dense, or that have attributes of their own: a hash table.
#pragma once

#include <span>
#include <vector>

#include "runtime/objects/hashing.h"
#include "runtime/objects/shape.h"
#include "runtime/runtime.h"

namespace hunch::internal {

// To code that takes it for `Elements`, it has no length and no capacity.
class SparseElements : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::SparseElements;
  struct Entry {
    bool is_empty() const { return in_use == 0; }

    uint32_t index;
    Attributes attributes;
    uint16_t in_use;  // all ones, so that the collector takes this word for a number
    Value value;
  };

  SparseElements(size_t capacity, uint32_t length)
      : Cell(CellKind::SparseElements, Tracing::Words), capacity_(capacity), length_(length) {}
  // With room for half as many again as `count`.
  static Result<SparseElements*> create(Runtime& runtime, size_t count, uint32_t length);

  // Above every index. For an array, this is its length.
  uint32_t length() const { return static_cast<uint32_t>(length_); }
  void set_length(uint32_t length) { length_ = length; }
  size_t count() const { return count_; }
  size_t capacity() const { return capacity_; }
  bool is_full() const { return count_ >= capacity_ / 4 * 3; }
  bool is_mostly_empty() const { return capacity_ > 32 && count_ < capacity_ / 16; }

  // In no order, and with the empty ones.
  std::span<Entry> entries() { return {reinterpret_cast<Entry*>(this + 1), capacity_}; }
  Result<void> list_in_order(Runtime& runtime, std::vector<uint32_t>& indexes);

  // It is empty if there is no such element.
  const Entry& find(uint32_t index) { return entries()[position_of(index)]; }
  // Replaces an element, or adds one if the table is not full.
  void put(uint32_t index, Value value, Attributes attributes);
  void remove(uint32_t index);

 private:
  size_t home_of(uint32_t index) const { return scatter(index) & (capacity_ - 1); }
  size_t position_of(uint32_t index) {
    size_t position = home_of(index);
    while (!entries()[position].is_empty() && entries()[position].index != index) {
      position = (position + 1) & (capacity_ - 1);
    }
    return position;
  }

  [[maybe_unused]] uint64_t dense_capacity_ = 0;
  uint64_t capacity_;
  uint64_t count_ = 0;
  uint64_t length_;
};

}  // namespace hunch::internal
