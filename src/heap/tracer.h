// What a cell or a set of roots is given, to report its references to the collector.
#pragma once

#include <cstdint>

#include "heap/cell.h"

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
    if ((word ^ heap_base_) < heap_region_size) mark(reinterpret_cast<Cell*>(word));
  }
  // Memory that may hold anything, stale and interior pointers too.
  void visit_conservatively(const void* begin, const void* end);

  // Otherwise only young cells can die, and a cache may as well hold its entries strongly.
  bool is_full_collection() const { return is_full_; }
  bool is_marked(const Cell* cell) const;

  // Asks for `drop_dead_references` on the cell being traced, once marking is over.
  void request_weak_pass(Cell* cell);
  // Traces `value` if and when `key` is marked. Linear in the number of pairs.
  void visit_ephemeron(const Cell* key, uint64_t value);

 private:
  void mark(Cell* cell);

  uintptr_t heap_base_;
  bool is_full_;
};

}  // namespace hunch::internal
