// Each shape's answers for the keys that compiled code looks up on many shapes, at an index that is
// fixed for the key: its selector. Entries are filled when first asked for, and cleared when a
// prototype changes.
#pragma once

#include <set>

#include "runtime/objects/object.h"

namespace hunch::internal {

class MethodTable : public Cell {
 public:
  // An entry is one of these, or else:
  // - an own value: its `SlotLocation` bits times two, plus one (so the low bits are 001 for a slot
  //   in the object, and 011 for one out of line), plus `read_only` unless it may be overwritten;
  // - an inherited value that is a constant cell: its `CellRef` (low bits 000);
  // - any other inherited value: the `CellRef` of the `Lookup` that finds it, plus `in_holder`.
  static constexpr uint32_t unfilled = 0;
  static constexpr uint32_t missing = 2;  // nothing on the chain has the key
  static constexpr uint32_t other = 4;    // an accessor, or an exotic object
  static constexpr uint32_t read_only = 4;
  static constexpr uint32_t in_holder = 6;

  static constexpr int32_t size_offset = 0;  // in entries; zero for a shape without a table
  static constexpr int32_t entries_offset = 8;

  // It is not traced: an entry is cleared before its holder lets go of the value or the lookup.
  explicit MethodTable(uint32_t size) : Cell(CellKind::Internal, Tracing::None, size) {}

  static uint32_t entry(const Shape* shape, uint32_t selector);
  static void set_entry(Runtime& runtime, Shape* shape, uint32_t selector, uint32_t entry);
  static void clear_entry(Runtime& runtime, Shape* shape, PropertyKey key);
  void clear_entries(const std::set<uint32_t>& selectors);

 private:
  uint32_t size() const { return header_word_; }
  uint32_t* entries() { return reinterpret_cast<uint32_t*>(this + 1); }
};

// It stands for the key for as long as something else keeps the key alive.
uint32_t selector_for(Runtime& runtime, PropertyKey key);

// Fills the entry for this value's shape, and returns it. Runs no script, never collects, and
// changes no object's shape: where it would have to, it returns `other` and leaves it unfilled.
uint32_t fill_method_table(Runtime& runtime, Shape* shape, uint32_t selector);

}  // namespace hunch::internal
