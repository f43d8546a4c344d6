// All that a collection starts from.
#pragma once

#include <cstddef>
#include <vector>

#include "heap/heap.h"

namespace hunch::internal {

struct Roots {
  template <typename Marker>
  void trace(Marker& marker) const {
    if (stack_base != nullptr) marker.visit_native_stack(stack_top, stack_base);
    for (RootSet* set : sets) set->trace_roots(marker);
  }
  size_t stack_bytes() const {
    if (stack_base == nullptr) return 0;
    return static_cast<const char*>(stack_base) - static_cast<const char*>(stack_top);
  }
  void drop_dead(Tracer& tracer) const {
    for (RootSet* set : sets) set->drop_dead_roots(tracer);
  }

  const void* const& stack_base;
  const void* stack_top = nullptr;  // in a pause
  HeapClient* client = nullptr;     // one of the sets
  std::vector<RootSet*> sets;
};

}  // namespace hunch::internal
