// Node-API's hooks, which run when the program has come to its end.
#include <memory>

#include "host/addons/addons.h"
#include "node_api/entry.h"

namespace hunch::host {
namespace {

// It is over only once it is removed, which may take turns of the loop.
struct AsyncHook {
  napi_async_cleanup_hook function;
  void* argument;
};
using AsyncHookHandle = napi_async_cleanup_hook_handle;

std::map<AsyncHookHandle, AsyncHook>& async_hooks() {
  static std::map<AsyncHookHandle, AsyncHook> hooks;
  return hooks;
}

void start_async_hook(void* handle) {
  AsyncHook hook = async_hooks().at(static_cast<AsyncHookHandle>(handle));
  hook.function(static_cast<AsyncHookHandle>(handle), hook.argument);
}

}  // namespace

bool Addons::add_hook(napi_cleanup_hook hook, void* argument) {
  if (!hook_places_.emplace(Hook(hook, argument), ++last_handle_).second) return false;
  hooks_.emplace(last_handle_, Hook(hook, argument));
  return true;
}

void Addons::remove_hook(napi_cleanup_hook hook, void* argument) {
  if (auto place = hook_places_.extract({hook, argument})) hooks_.erase(place.mapped());
}

// The newest first. Any of them may add or remove others.
void Addons::run_hooks() {
  do {
    while (!hooks_.empty()) {
      auto [hook, argument] = hooks_.rbegin()->second;
      remove_hook(hook, argument);
      hook(argument);
    }
  } while (!async_hooks().empty() && loop.run_alone());
}

}  // namespace hunch::host

using namespace hunch::host;
using namespace hunch::internal::node_api;

napi_status napi_add_env_cleanup_hook(napi_env handle, napi_cleanup_hook hook, void* argument) {
  return inspect(handle, [&](Environment&) {
    return hook != nullptr && Addons::only().add_hook(hook, argument) ? napi_ok : napi_invalid_arg;
  });
}

napi_status napi_remove_env_cleanup_hook(napi_env handle, napi_cleanup_hook hook, void* argument) {
  return inspect(handle, [&](Environment&) {
    REQUIRE(hook != nullptr);
    Addons::only().remove_hook(hook, argument);
    return napi_ok;
  });
}

napi_status napi_add_async_cleanup_hook(napi_env handle, napi_async_cleanup_hook hook,
                                        void* argument, AsyncHookHandle* result) {
  return inspect(handle, [&](Environment&) {
    REQUIRE(hook != nullptr);
    auto added = Addons::only().new_handle<AsyncHookHandle>();
    async_hooks().emplace(added, AsyncHook{hook, argument});
    Addons::only().add_hook(start_async_hook, added);
    if (result != nullptr) *result = added;
    return napi_ok;
  });
}

napi_status napi_remove_async_cleanup_hook(AsyncHookHandle hook) {
  REQUIRE(async_hooks().erase(hook) != 0);
  Addons::only().remove_hook(start_async_hook, hook);
  return napi_ok;
}
