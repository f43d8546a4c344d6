// The tree of prototypes: type tests in constant time, and class hierarchy analysis.
#pragma once

#include "runtime/watch/watch.h"

namespace hunch::internal {

// A prototype and its own prototypes, by depth; one without a prototype has depth 0. An object
// inherits from P exactly if its shape's ancestry has P at P's depth.
//
// Shapes get one when a type test first asks. A count of zero means that there is none yet, or that
// re-parenting has made this one stale; all of its entries are zero then too. The entries are
// followed by at least one zero, and with the zeros there are at least `padded_count`.
class Ancestry : public Cell {
 public:
  static constexpr uint32_t max_depth = 255;
  static constexpr uint32_t padded_count = 14;
  static constexpr int32_t count_offset = 0;    // one more than the number of entries
  static constexpr int32_t entries_offset = 8;  // `CellRef`s

  // It is not traced: until it goes stale, whatever refers to it keeps the prototypes alive.
  explicit Ancestry(uint32_t size) : Cell(CellKind::Ancestry, Tracing::None, size + 1) {}
  // See `ancestry_of`.
  static Ancestry* of(Runtime& runtime, Shape* shape);

  bool is_stale() const { return header_word_ == 0; }
  uint32_t size() const { return header_word_ - 1; }
  Object* at(uint32_t depth) const { return entries()[depth].get(this); }
  // For the ancestry of the shapes that have this prototype.
  void make_stale(Object* prototype);

 private:
  static Ancestry* compute(Runtime& runtime, Object* prototype);
  CellRef<Object>* entries() const {
    return reinterpret_cast<CellRef<Object>*>(const_cast<Ancestry*>(this) + 1);
  }
};
static_assert(Ancestry::entries_offset + Ancestry::padded_count * 4 <= Heap::zeros_size);

// Computes it if need be, and never collects. Null if the shape is a proxy's, has one among its
// prototypes, or has too many prototypes. A primitive's shape has an ancestry without entries.
Ancestry* ancestry_of(Runtime& runtime, Shape* shape);

struct Depth {
  uint32_t depth;
  Assumption* assumption;  // null if there is no usable depth
};
Depth watch_depth(Runtime& runtime, Object* prototype);

// In constant time where there is an ancestry; otherwise it walks, which may run script.
Result<bool> inherits_from(Runtime& runtime, Value value, Object* prototype);

// That no object which inherits from `prototype`, be it an instance or another prototype, owns the
// key or is exotic. Null if one does.
Assumption* watch_not_overridden(Runtime& runtime, Object* prototype, PropertyKey key);
// The search that decides that, for a watched prototype. A shape counts until it is collected.
bool is_overridden(Object* prototype, PropertyKey key);

}  // namespace hunch::internal
