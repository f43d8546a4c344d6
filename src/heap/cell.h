// The header that everything in the collected heap starts with, and references between cells.
//
// A heap is one region of 4 GB of address space, aligned to its size. So any cell finds its heap by
// masking its own address, and 32 bits name a cell.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/assert.h"

namespace hunch::internal {

enum class CellKind : uint8_t;

inline constexpr uintptr_t heap_region_size = uintptr_t{1} << 32;

inline uintptr_t heap_base_of(const void* address_in_heap) {
  return reinterpret_cast<uintptr_t>(address_in_heap) & ~(heap_region_size - 1);
}

// How the collector finds a cell's references. Cells start as zeros, so most need no code of their
// own: every word up to the end of the cell that points into the heap is a reference. Such a word
// holds a value, a pointer to the start of a cell, a pointer out of the heap or one number; two
// numbers in one word could look like a pointer.
enum class Tracing : uint8_t {
  None,
  Words,
  Object,   // the header word and both halves of the next word are `CellRef`s; words follow
  Pair,     // both halves of the last word are `CellRef`s, and there is no other reference
  Client,   // `HeapClient::trace`
  Managed,  // the cell is a `ManagedCell`
};

class Cell {
 public:
  CellKind kind() const { return kind_; }
  Tracing tracing() const { return tracing_; }

  // Whether a store into this cell must be reported: it is old, and not yet remembered.
  bool needs_barrier() const { return barrier_state_ != BarrierState::None; }

  // The header as generated code writes it into a new cell.
  static constexpr uint64_t header_bits(uint32_t word, CellKind kind, uint8_t flags,
                                        Tracing tracing) {
    return word | uint64_t(kind) << 32 | uint64_t(flags) << 40 | uint64_t(tracing) << 48;
  }
  static constexpr int32_t header_word_offset = 0;
  static constexpr int32_t kind_offset = 4;
  static constexpr int32_t flags_offset = 5;
  static constexpr int32_t tracing_offset = 6;
  static constexpr int32_t barrier_state_offset = 7;

 protected:
  Cell(CellKind kind, Tracing tracing, uint32_t header_word = 0, uint8_t flags = 0)
      : header_word_(header_word), kind_(kind), flags_(flags), tracing_(tracing) {}
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;

  // Makes this header a stand-in for the cell that it lies inside, as far as the barrier goes.
  void become_inner_header() { barrier_state_ = BarrierState::Inner; }

  uint32_t header_word_;  // the shape of a cell that is a value; free for other cells to use
  CellKind kind_;
  uint8_t flags_;  // free for each kind to use
  Tracing tracing_;

 private:
  friend class RememberedSet;
  friend class YoungMarker;
  enum class BarrierState : uint8_t { None, WholeCell, Cards, Inner };
  BarrierState barrier_state_ = BarrierState::None;
};
static_assert(sizeof(Cell) == 8);

// Tells the collector of a store into `owner`, whatever the age of the cell that was stored, and
// even if it only moved within the owner. With the address that was written, only that part of a
// large cell is scanned again.
void remember_store(const Cell* owner, const void* address);
inline void write_barrier(const Cell* owner, const void* address = nullptr) {
  if (HUNCH_UNLIKELY(owner->needs_barrier())) remember_store(owner, address);
}

// The same for stores all over [begin, end).
void remember_stores(const Cell* owner, const void* begin, const void* end);
inline void write_barrier(const Cell* owner, const void* begin, const void* end) {
  if (HUNCH_UNLIKELY(owner->needs_barrier())) remember_stores(owner, begin, end);
}

// A value or a pointer to a cell, held in a cell.
template <typename T>
class Field {
 public:
  Field() = default;
  // For constructors, which allocate nothing: any allocation can make a new cell old.
  explicit Field(T value) : value_(value) {}
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

  T get() const { return value_; }
  operator T() const { return value_; }
  T operator->() const { return value_; }

  void set(const Cell* owner, T value) {
    value_ = value;
    write_barrier(owner, this);
  }
  // Where the value is no cell, nothing was allocated since the owner, or a barrier follows.
  void set_without_barrier(T value) { value_ = value; }

 private:
  T value_ = {};
};

// A reference to a cell in 32 bits. Whoever stores one calls `write_barrier`. The stack scan
// recognizes these too.
template <typename T>
class CellRef {
 public:
  CellRef() = default;
  CellRef(const T* cell) : bits_(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(cell))) {}

  uint32_t bits() const { return bits_; }
  explicit operator bool() const { return bits_ != 0; }
  bool operator==(const CellRef&) const = default;

  // The argument is any address in the same heap: a cell, or the runtime.
  T* get(const void* in_heap) const { return bits_ != 0 ? get_or_zeros(in_heap) : nullptr; }
  // Null becomes the start of the heap, which is `Heap::zeros_size` bytes of zeros.
  T* get_or_zeros(const void* in_heap) const {
    return reinterpret_cast<T*>(heap_base_of(in_heap) + bits_);
  }

 private:
  uint32_t bits_ = 0;
};

// Keeps a cell alive up to this point, for code that uses memory which the cell owns outside the
// heap. A pointer into a cell needs none: it keeps the cell alive itself.
inline void keep_alive(const Cell* cell) { asm volatile("" : : "g"(cell) : "memory"); }

}  // namespace hunch::internal
