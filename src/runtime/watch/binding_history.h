// What can be assumed about a variable or a watched property, from how it has been assigned.
#pragma once

#include <cstdint>

#include "runtime/values/value.h"

namespace hunch::internal {

enum class BindingState : uint8_t {
  Constant,  // it keeps its value
  SameCode,  // it is always a function with the same `FunctionCode`
  Anything,  // final; only now may caches and compiled code store to it without telling anyone
};

// A binding that is redefined becomes constant again, a bounded number of times.
class BindingHistory {
 public:
  BindingState state() const { return state_; }

  // Returns whether what was assumed of the old value no longer holds. Replacing undefined or the
  // hole counts as initializing, and changes nothing.
  bool record_assignment(Value old_value, Value new_value);

 private:
  BindingState state_ = BindingState::Constant;
  uint8_t wear_ = 0;
};

}  // namespace hunch::internal
