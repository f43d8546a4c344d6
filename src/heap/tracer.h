// What a cell or a set of roots is given, to report its references to the collector.
#pragma once

#include <cstddef>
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
  // Traces `value` if and when `key` is marked. Linear in the number of pairs.
  virtual void visit_ephemeron(const Cell* key, uint64_t value) = 0;

  // Otherwise only young cells can die, and a cache may as well hold its entries strongly. In a
  // full collection only old cells can: its marking ends just after a young collection.
  bool is_full_collection() const { return is_full_; }
  // True for whatever cannot die in this collection, such as null or the bits of a number.
  bool is_marked(const Cell* cell) const {
    auto address = reinterpret_cast<uintptr_t>(cell);
    return !is_in_heap(address) || bits_.contains(address) != is_full_;
  }

  // The rest is for cells, not for roots.

  // Asks for `drop_dead_references` on the cell being traced, in the pause that ends the marking.
  virtual void request_weak_pass(Cell* cell) = 0;
  // The same, but only if the target may die. That keeps the pause short.
  void visit_weakly(Cell* cell, const Cell* target) {
    if (!is_marked(target)) request_weak_pass(cell);
  }
  // The same, but a full collection lets scripts run first. See `Heap::is_condemned`.
  virtual void request_late_weak_pass(Cell* cell) { request_weak_pass(cell); }

  // For `trace` or a late weak pass over so many entries, which must stay where they are: those to
  // look at now. The collector calls again for the rest.
  struct Piece {
    size_t begin;
    size_t end;
  };
  virtual Piece piece_of(size_t count) { return {0, count}; }
  // Offers to visit only the ephemerons that the cell has gained since this tracer last saw it. The
  // young marker agrees, and a full collection that is under way then takes those from it.
  virtual bool accept_only_new_ephemerons() { return false; }

 protected:
  // The bits are those of the marked cells or, for a full collection, of the unreached ones.
  Tracer(uintptr_t first_cell, size_t cell_space_size, MarkBits bits, bool is_full)
      : heap_base_(first_cell & ~(heap_region_size - 1)),
        first_cell_(first_cell),
        cell_space_size_(cell_space_size),
        bits_(bits),
        is_full_(is_full) {}
  ~Tracer() = default;

  bool is_in_heap(uint64_t word) const { return word - first_cell_ < cell_space_size_; }
  Cell* cell_at(uint32_t low_bits) const { return reinterpret_cast<Cell*>(heap_base_ + low_bits); }
  virtual void mark(Cell* cell) = 0;

  const uintptr_t heap_base_;
  const uintptr_t first_cell_;
  const size_t cell_space_size_;
  const MarkBits bits_;
  const bool is_full_;
};

}  // namespace hunch::internal
