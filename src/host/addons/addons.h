// Native addons: loading them, and all that node_api.h adds to js_native_api.h.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "host/addons/addon_loop.h"
#include "host/library.h"
#include "hunch/hunch.h"

// After hunch.h, which chooses the version.
#include <node_api.h>

namespace hunch::internal::node_api {
class State;
}

namespace hunch::host {

// The shell makes it for the first addon. A process has only one, as it has one default loop.
class Addons {
 public:
  Addons(const Context& context, EventLoop& outer, Library& library,
         std::function<void()> run_ticks_and_jobs);
  Addons(const Addons&) = delete;
  ~Addons();
  static Addons& only();

  // `process.dlopen`
  void load(const Value& module, const std::string& path, int flags);
  void after_task();
  // When the program has run to its end: runs the cleanup hooks, and then the finalizers.
  void finish();

  // Runs code of an addon's in a handle scope and with this async value, and throws what it leaves
  // pending. It does nothing if the environment has ended.
  void call(napi_env env, const Value& async_value, const std::function<void()>& action);
  // As an exception that nothing catches, as soon as the present task returns.
  void throw_later(const Value& thrown);
  // For a handle that is not used twice.
  template <typename Handle>
  Handle new_handle() {
    return reinterpret_cast<Handle>(++last_handle_);
  }

  // In callbacks.cpp.
  napi_callback_scope open_callback_scope(napi_async_context async_context);
  bool close_callback_scope(napi_callback_scope scope);

  // In cleanup.cpp. The first is false if the pair is there already.
  bool add_hook(napi_cleanup_hook hook, void* argument);
  void remove_hook(napi_cleanup_hook hook, void* argument);

  Value buffer_prototype();

  const Context context;
  AddonLoop loop;
  std::map<napi_env, std::string> file_urls;
  std::map<napi_async_context, Value> async_values;

 private:
  using Hook = std::pair<napi_cleanup_hook, void*>;

  void take_turn(const EventLoop::Task& turn);
  void run_hooks();

  EventLoop& outer_;
  Library& library_;
  const std::function<void()> run_ticks_and_jobs_;
  internal::node_api::State* state_ = nullptr;  // null until an addon has an environment
  std::vector<napi_env> environments_;
  Value buffer_prototype_;
  uintptr_t last_handle_ = 0;
  bool is_in_turn_ = false;
  // Each with the async value from before it.
  std::vector<std::pair<napi_callback_scope, Value>> callback_scopes_;
  std::map<uint64_t, Hook> hooks_;  // in the order in which they were added
  std::map<Hook, uint64_t> hook_places_;
};

}  // namespace hunch::host
