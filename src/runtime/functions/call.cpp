// Calls and constructs from C++.
#include "runtime/functions/call.h"

#include "runtime/errors.h"
#include "runtime/functions/function.h"
#include "runtime/functions/native_function.h"
#include "runtime/objects/proxy.h"
#include "runtime/optimizer.h"

namespace hunch::internal {
namespace {

[[gnu::always_inline]] inline Result<void> check_room(Runtime& runtime, size_t argument_count) {
  if (HUNCH_UNLIKELY(argument_count > max_argument_count)) {
    return throw_range_error(runtime, "Too many arguments in function call (only {} allowed)",
                             max_argument_count);
  }
  return runtime.check_stack();
}

}  // namespace

Result<Value> call_function(Runtime& runtime, Value callee, Value this_value,
                            std::span<const Value> arguments) {
  if (HUNCH_UNLIKELY(!callee.is_callable())) return throw_is_not(runtime, callee, "a function");
  TRY(check_room(runtime, arguments.size()));
  return enter_directly(runtime, {callee.as<Callable>(), this_value, Value::undefined(),
                                  arguments.data(), static_cast<uint32_t>(arguments.size())});
}

Result<Object*> construct(Runtime& runtime, Value callee, std::span<const Value> arguments,
                          Value new_target) {
  if (HUNCH_UNLIKELY(!is_constructor(callee)))
    return throw_is_not(runtime, callee, "a constructor");
  TRY(check_room(runtime, arguments.size()));
  if (new_target.is_undefined()) new_target = callee;
  Value this_value;
  auto* function = callee.as_if<Function>();
  if (function != nullptr && function->code->constructor_kind == ConstructorKind::Base) {
    this_value = TRY(create_this(runtime, new_target.as_object()));
  }
  Value result = TRY(enter(runtime, {callee.as<Callable>(), this_value, new_target,
                                     arguments.data(), static_cast<uint32_t>(arguments.size())}));
  return (result.is_object() ? result : this_value).as_object();
}

Result<Realm*> realm_of_function(Runtime& runtime, Object* function) {
  while (true) {
    if (auto* bound = as_if<BoundFunction>(function)) {
      function = bound->target;
    } else if (auto* proxy = as_if<Proxy>(function)) {
      TRY(proxy->check_not_revoked(runtime, "GetFunctionRealm"));
      function = proxy->target();
    } else {
      return is<Callable>(function) ? as<Callable>(function)->realm : &runtime.realm();
    }
  }
}

}  // namespace hunch::internal
