// Cells that are ordinary C++ objects: they may own containers, and have their destructors run.
#pragma once

#include <type_traits>

#include "heap/tracer.h"

namespace hunch::internal {

class ManagedCell;

struct ManagedClass {
  void (*trace)(ManagedCell*, Tracer&);
  void (*drop_dead_references)(ManagedCell*, Tracer&);
  void (*destroy)(ManagedCell*);  // null if there is nothing to do
};

// A subclass hides the members that it needs, and calls `write_barrier(this)` after it gains a
// reference, or anything else changes what `trace` reports. Its destructor must not touch another
// cell or allocate one. Scripts may run between its death and its destructor, so no table can rely
// on that to forget it.
class ManagedCell : public Cell {
 public:
  // It changes nothing, and may run any number of times in one collection.
  void trace(Tracer& tracer) {}
  // Runs at least once if `trace` asked for it. It may not allocate cells.
  void drop_dead_references(Tracer& tracer) {}

  const ManagedClass* managed_class = nullptr;  // set by `make`

 protected:
  explicit ManagedCell(CellKind kind) : Cell(kind, Tracing::Managed) {}
};

template <typename T>
inline constexpr ManagedClass managed_class_of = {
    [](ManagedCell* cell, Tracer& tracer) { static_cast<T*>(cell)->trace(tracer); },
    [](ManagedCell* cell, Tracer& tracer) { static_cast<T*>(cell)->drop_dead_references(tracer); },
    std::is_trivially_destructible_v<T> ? nullptr
                                        : +[](ManagedCell* cell) { static_cast<T*>(cell)->~T(); },
};

}  // namespace hunch::internal
