// Finds a script's override of a virtual function.
#include "api/bound_function.h"
#include "runtime/functions/function.h"

namespace hunch {

using internal::ApiAccess;

namespace {

// `super.area()` reaches the virtual function, which must not go back to the script's `area`. Any
// further call that the C++ one makes does.
bool take_call_from_script(internal::Runtime& runtime, internal::Value self,
                           std::string_view name) {
  auto& call = runtime.service<internal::ApiState>().method_call;
  if (call.method == nullptr || call.receiver != bits_of(self) ||
      internal::BindingAccess::name_of(*call.method) != name) {
    return false;
  }
  call = {};
  return true;
}

}  // namespace

std::optional<Value> Overridable::find_override(Text name) const {
  internal::Realm* realm = ApiAccess::realm_if_any(self_);
  if (realm == nullptr || realm->is_closed()) return std::nullopt;
  internal::HostEntry entry(realm);
  internal::Value self = entry.unwrap(self_);
  if (take_call_from_script(entry.runtime, self, name)) return std::nullopt;
  internal::Value method = entry.check(self.as_object()->get(entry.runtime, entry.make_key(name)));
  if (!method.is_callable() || can_be_overloaded(method)) return std::nullopt;
  return entry.wrap(entry.check(
      internal::BoundFunction::create(entry.runtime, method.as<internal::Callable>(), self, {})));
}

}  // namespace hunch
