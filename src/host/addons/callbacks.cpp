// Node-API's functions for calling scripts from outside any other call.
#include "host/addons/addons.h"
#include "node_api/entry.h"
#include "runtime/values/conversions.h"

namespace hunch::host {

napi_callback_scope Addons::open_callback_scope(napi_async_context async_context) {
  callback_scopes_.emplace_back(new_handle<napi_callback_scope>(), context.async_value());
  if (auto found = async_values.find(async_context); found != async_values.end()) {
    context.set_async_value(found->second);
  }
  return callback_scopes_.back().first;
}

bool Addons::close_callback_scope(napi_callback_scope scope) {
  if (callback_scopes_.empty() || callback_scopes_.back().first != scope) return false;
  context.set_async_value(callback_scopes_.back().second);
  callback_scopes_.pop_back();
  // Anywhere else, a script or a task is in progress, and they follow that.
  if (!callback_scopes_.empty() || !is_in_turn_ || state_->user_call_depth != 1) return true;
  try {
    run_ticks_and_jobs_();
  } catch (const Error& error) {
    if (!error.value()) throw;
    throw_later(*error.value());
  }
  return true;
}

}  // namespace hunch::host

using hunch::host::Addons;
using namespace hunch::internal;
using namespace hunch::internal::node_api;

napi_status napi_async_init(napi_env handle, napi_value, napi_value name,
                            napi_async_context* result) {
  return perform<Effect::Allocates>(handle, [&](Environment&) -> Status {
    REQUIRE(name != nullptr && result != nullptr);
    Addons& addons = Addons::only();
    *result = addons.new_handle<napi_async_context>();
    addons.async_values.emplace(*result, addons.context.async_value());
    return napi_ok;
  });
}

napi_status napi_async_destroy(napi_env handle, napi_async_context async_context) {
  return inspect(handle, [&](Environment&) {
    return Addons::only().async_values.erase(async_context) != 0 ? napi_ok : napi_invalid_arg;
  });
}

napi_status napi_open_callback_scope(napi_env handle, napi_value, napi_async_context async_context,
                                     napi_callback_scope* result) {
  return perform<Effect::Allocates>(handle, [&](Environment&) -> Status {
    REQUIRE(result != nullptr);
    *result = Addons::only().open_callback_scope(async_context);
    return napi_ok;
  });
}

napi_status napi_close_callback_scope(napi_env handle, napi_callback_scope scope) {
  return perform<Effect::Frees>(handle, [&](Environment&) -> Status {
    REQUIRE(scope != nullptr);
    return Addons::only().close_callback_scope(scope) ? napi_ok : napi_callback_scope_mismatch;
  });
}

napi_status napi_make_callback(napi_env handle, napi_async_context async_context,
                               napi_value receiver, napi_value function, size_t count,
                               const napi_value* arguments, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    napi_value object = env.handles.add(OBJECT_OF(receiver));
    Addons& addons = Addons::only();
    napi_callback_scope scope = addons.open_callback_scope(async_context);
    napi_status status = napi_call_function(handle, object, function, count, arguments, result);
    addons.close_callback_scope(scope);
    return status;
  });
}

napi_status napi_fatal_exception(napi_env handle, napi_value error) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    Addons::only().throw_later(ApiAccess::wrap(env.realm, VALUE_OF(error)));
    return napi_ok;
  });
}
