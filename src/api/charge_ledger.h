// What each of the host's charges counts against the budget.
#pragma once

#include <map>

#include "heap/heap.h"

namespace hunch {
class Charge;
}

namespace hunch::internal {

// The destructor of a dead object must wait until it is safe to run script, but the allocation that
// found the object dead cannot. So the charges among its members stop counting at once.
class ChargeLedger {
 public:
  // May collect.
  [[nodiscard]] bool try_raise(Heap& heap, const hunch::Charge* charge, size_t bytes);
  void lower(Heap& heap, const hunch::Charge* charge, size_t bytes);
  void waive_within(Heap& heap, const void* object, size_t size);

 private:
  std::map<const void*, size_t> counted_;  // by the address of the charge; none is zero
};

}  // namespace hunch::internal
