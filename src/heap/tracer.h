// What a cell or a set of roots is given, to report its references to the collector.
#pragma once

#include <cstdint>

#include "heap/cell.h"
#include "heap/mark_bits.h"

namespace hunch::internal {

class Tracer {
 public:
  // Null is ignored.
  void visit(const Cell* cell) { visit_word(reinterpret_cast<uintptr_t>(cell)); }
  template <typename T>
  void visit(CellRef<T> reference) {
    if (reference) visit_word(heap_base_ + reference.bits());
  }
  // A value's bits, or a pointer to the start of a cell. Ignored unless it points into the heap.
  void visit_word(uint64_t word) {
    if (is_in_heap(word)) mark(reinterpret_cast<Cell*>(word));
  }
  // Memory that may hold anything, stale and interior pointers too.
  virtual void visit_conservatively(const void* begin, const void* end) = 0;

  // Otherwise only young cells can die, and a cache may as well hold its entries strongly.
  bool is_full_collection() const { return is_full_; }
  // True for whatever is not in the heap, such as null or the bits of a number.
  bool is_marked(const Cell* cell) const {
    auto address = reinterpret_cast<uintptr_t>(cell);
    return !is_in_heap(address) || marks_.contains(address);
  }

  // Asks for `drop_dead_references` on the cell being traced, once marking is over.
  virtual void request_weak_pass(Cell* cell) = 0;
  // Traces `value` if and when `key` is marked. Linear in the number of pairs.
  virtual void visit_ephemeron(const Cell* key, uint64_t value) = 0;

 protected:
  Tracer(uintptr_t first_cell, size_t cell_space_size, MarkBits marks, bool is_full)
      : heap_base_(first_cell & ~(heap_region_size - 1)),
        first_cell_(first_cell),
        cell_space_size_(cell_space_size),
        marks_(marks),
        is_full_(is_full) {}
  ~Tracer() = default;

  bool is_in_heap(uint64_t word) const { return word - first_cell_ < cell_space_size_; }
  virtual void mark(Cell* cell) = 0;

  const uintptr_t heap_base_;
  const uintptr_t first_cell_;
  const size_t cell_space_size_;
  const MarkBits marks_;
  const bool is_full_;
};

}  // namespace hunch::internal
