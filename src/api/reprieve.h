// Keeps the values of dead host functions and bound objects until their destructors have run.
//
// Such a value may lead back to its owner, which is then marked after all. So the owner's C++ part
// is ended here, and the next collection takes the rest. Weak references are cleared first: only
// the destructors can find what has been reprieved.
#pragma once

#include <vector>

#include "api/value_rings.h"

namespace hunch::internal {

class ApiState;

class Reprieve {
 public:
  explicit Reprieve(Runtime& runtime) : runtime_(runtime) {}

  // See `RootSet::trace_for_destructors`.
  bool trace(Tracer& tracer);
  void trace_roots(Tracer& tracer);
  // Makes roots of the values, which their destructors then take along. Adds to the list a pointer
  // for each function, whose release ends that. So the objects before them may still call them.
  void end(std::vector<std::shared_ptr<const void>>& discarded);
  bool is_pending() const { return is_pending_; }

  // The values that wait. They are not roots, so that the last collection before a failure for lack
  // of memory can do without them.
  template <typename Action>
  void for_each_value(Action action) const {
    captured_.for_each(action);
    reported_.for_each(action);
  }

 private:
  bool trace_waiting_values(Tracer& tracer);
  bool trace_captured_values(Tracer& tracer);
  bool trace_reported_values(Tracer& tracer);
  void clear_weak_references(Tracer& tracer);
  bool do_functions_hold_their_values();

  Runtime& runtime_;
  std::vector<const Cell*> functions_;  // of `BindingOwner`s
  ValueRing captured_;
  ValueRing reported_;
  bool is_pending_ = false;
  bool is_checking_ = false;
};

}  // namespace hunch::internal
