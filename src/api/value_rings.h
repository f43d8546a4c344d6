// The rings in which the collector finds the host's values.
#pragma once

#include <mutex>

#include "api/access.h"

namespace hunch::internal {

class ValueRing {
 public:
  ValueRing() { ApiAccess::start_ring(head_); }
  ValueRing(const ValueRing&) = delete;

  const hunch::Value& head() const { return head_; }
  void add(const hunch::Value& value) { ApiAccess::move_to_ring(value, head_); }
  void take_all_of(ValueRing& other) { ApiAccess::merge_rings(other.head_, head_); }
  // The action may take the value out of the ring.
  template <typename Action>
  void for_each(Action action) const {
    for (const hunch::Value* value = ApiAccess::next_in_ring(head_); value != &head_;) {
      action(*std::exchange(value, ApiAccess::next_in_ring(*value)));
    }
  }

 private:
  hunch::Value head_;
};

// A copy is linked beside its original, so the old ring refers only to cells that have survived a
// collection, and a young one can skip it.
struct ValueRings {
  template <typename Action>
  void for_each(bool includes_old, Action action) const {
    young.for_each(action);
    if (includes_old) old.for_each(action);
  }

  ValueRing young;
  ValueRing old;
};

// For the values of errors, which other threads may copy and destroy. It outlasts its runtime for
// as long as an error has it.
struct GuardedRings : ValueRings {
  std::mutex mutex;
};

}  // namespace hunch::internal
