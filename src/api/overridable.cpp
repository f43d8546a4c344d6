// Finds a script's override of a virtual function.
#include "api/bound_function.h"
#include "runtime/functions/function.h"

namespace hunch {

using internal::ApiAccess;

namespace {

// `super.area()` reaches the virtual function, which must not go back to the script's `area`.
bool is_called_by_override(internal::Runtime& runtime, internal::Value self, internal::Value method,
                           std::string_view name) {
  bool is_override = false;
  for_each_frame(runtime, [&](const internal::LiveFrame& frame) {
    if (frame.code->is_builtin()) return true;
    auto* function = method.as_if<internal::Function>();
    constexpr auto receiver = internal::bytecode::this_register;
    is_override =
        ((function != nullptr && function->code == frame.code) || frame.code->name() == name) &&
        (!is_read_by_stack_traces(frame.code, receiver) ||
         read_register(runtime, frame, receiver) == self);
    return false;
  });
  return is_override;
}

}  // namespace

std::optional<Value> Overridable::find_override(Text name) const {
  internal::Realm* realm = ApiAccess::realm_if_any(self_);
  if (realm == nullptr || realm->is_closed()) return std::nullopt;
  internal::HostEntry entry(realm);
  internal::Value self = entry.unwrap(self_);
  internal::Value method = entry.check(self.as_object()->get(entry.runtime, entry.make_key(name)));
  if (!method.is_callable() || can_be_overloaded(method) ||
      is_called_by_override(entry.runtime, self, method, name)) {
    return std::nullopt;
  }
  return entry.wrap(entry.check(
      internal::BoundFunction::create(entry.runtime, method.as<internal::Callable>(), self, {})));
}

}  // namespace hunch
