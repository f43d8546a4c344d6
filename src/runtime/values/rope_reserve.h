// Holds room in the memory budget for flattening a rope where there is no way to fail.
#pragma once

#include <algorithm>

#include "base/charged.h"
#include "runtime/runtime.h"

namespace hunch::internal {

// The room is for the longest rope that may be alive. Flattening uses it up, and the collection
// at the next poll stops the script if there is then none for the next longest.
class RopeReserve final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::RopeReserve;
  static constexpr uint32_t shortest_covered = 64 << 10;  // in characters

  explicit RopeReserve(Runtime& runtime) : heap_(runtime.heap), charge_(runtime.limits()) {}

  // For a new rope. May collect.
  [[nodiscard]] bool try_cover(size_t bytes) {
    if (bytes <= charge_.bytes()) return true;
    bytes += shortest_covered;  // so that a growing string seldom gets this far
    auto has_room = [&] { return heap_.limits().has_room_for(bytes - charge_.bytes()); };
    if (!has_room()) heap_.collect(Heap::Collection::Full);
    if (!has_room()) return false;
    charge_.set(bytes);
    return true;
  }

  // The budget has room for a rope of this size, but the heap has no gap for it. So the budget is
  // overdrawn until such ropes have died, or a script has been stopped for it.
  void note_misfit(size_t bytes) {
    misfit_ = bytes;
    charge_.set(heap_.limits().memory_limit());
  }
  void forget_misfit() { misfit_ = no_misfit; }

  // For each long rope that a full collection reaches, on whichever thread is marking.
  void note_marked(size_t bytes) { longest_marked_ = std::max(longest_marked_, bytes); }
  void drop_dead_roots(Tracer& tracer) override {
    if (!tracer.is_full_collection()) return;
    size_t longest = std::exchange(longest_marked_, 0);
    if (longest >= misfit_) return;
    forget_misfit();
    charge_.set(longest);
  }

 private:
  static constexpr size_t no_misfit = SIZE_MAX;

  Heap& heap_;
  Charge charge_;
  size_t longest_marked_ = 0;
  size_t misfit_ = no_misfit;
};

}  // namespace hunch::internal
