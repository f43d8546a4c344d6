// How assignments wear a binding down.
#include "runtime/watch/binding_history.h"

#include "runtime/functions/function.h"

namespace hunch::internal {
namespace {

// Until a binding is worn out, every assignment takes the slow path, and a redefinition throws
// compiled code away too.
constexpr int worn_out = 256;
constexpr int redefinition_wear = worn_out / 4;
constexpr int same_value_wear = 1;

bool have_same_code(Value left, Value right) {
  return left.is<Function>() && right.is<Function>() &&
         left.as<Function>()->code == right.as<Function>()->code;
}

}  // namespace

bool BindingHistory::record_assignment(Value old_value, Value new_value) {
  if (state_ == BindingState::Anything) return false;
  bool is_same = old_value == new_value;
  if (!is_same && (old_value.is_undefined() || old_value.is_hole())) return false;
  if (!is_same && have_same_code(old_value, new_value)) {
    return std::exchange(state_, BindingState::SameCode) != BindingState::SameCode;
  }

  int wear = wear_ + (is_same ? same_value_wear : redefinition_wear);
  if (wear >= worn_out) {
    state_ = BindingState::Anything;
    return true;
  }
  wear_ = wear;
  if (!is_same) state_ = BindingState::Constant;
  return !is_same;
}

}  // namespace hunch::internal
