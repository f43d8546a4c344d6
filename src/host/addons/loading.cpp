// Opens an addon's file and has it fill in its exports, and tells it about the process.
#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>

#include "host/addons/addons.h"
#include "host/errors.h"
#include "host/output.h"
#include "host/paths.h"
#include "node_api/entry.h"

namespace hunch::host {
namespace {

using internal::ApiAccess;
using internal::node_api::Environment;

// Older addons announce themselves from a static constructor, and so only when first opened.
struct Announcement {
  napi_addon_register_func initialize = nullptr;
  bool needs_v8 = false;
};
Announcement newest_announcement;

template <typename Function>
Function find_function(void* library, const char* name) {
  return reinterpret_cast<Function>(dlsym(library, name));
}

struct OpenedAddon {
  napi_addon_register_func initialize;
  int32_t version;
};

// It stays open, since its threads and finalizers may outlast anything.
OpenedAddon open_addon(const Context& context, const std::string& path, int flags) {
  auto refuse = [&](std::string_view why) {
    throw_coded(context, "ERR_DLOPEN_FAILED", fmt::format("Cannot load '{}': {}", path, why));
  };
  if (path.empty() || path.find('\0') != std::string::npos) refuse("that is no file's name");
  static std::map<void*, Announcement> announcements;
  newest_announcement = {};
  void* library = dlopen(path.c_str(), flags);
  if (library == nullptr) throw_coded(context, "ERR_DLOPEN_FAILED", dlerror());
  Announcement announced = announcements.emplace(library, newest_announcement).first->second;

  auto initialize = announced.initialize != nullptr ? announced.initialize
                                                    : find_function<napi_addon_register_func>(
                                                          library, "napi_register_module_v1");
  if (initialize == nullptr) {
    refuse(announced.needs_v8 ? "it is written for V8's own interface, and not for Node-API"
                              : "it is not an addon for Node-API");
  }
  constexpr int32_t default_version = 8;
  auto ask_version = find_function<node_api_addon_get_api_version_func>(
      library, "node_api_module_get_api_version_v1");
  int32_t version = ask_version != nullptr ? ask_version() : default_version;
  if (version > NAPI_VERSION && version != NAPI_VERSION_EXPERIMENTAL) {
    refuse(fmt::format("it needs version {} of Node-API, and Hunch has {}", version, NAPI_VERSION));
  }
  return {initialize, version};
}

}  // namespace

void Addons::load(const Value& module, const std::string& path, int flags) {
  OpenedAddon addon = open_addon(context, path, flags);
  Value exports = module.get("exports");
  if (!exports.is_object()) detail::refuse(exports, "an object of exports");

  Environment& env = Environment::create(context, addon.version);
  environments_.push_back(env.handle);
  file_urls[env.handle] = to_file_url(resolve_path(".", path));
  state_ = &env.state;
  state_->keeps_finalizers_apart = true;
  state_->on_uncaught = [this](const Value& thrown) { throw_later(thrown); };

  internal::HostEntry entry(env.realm);
  Value result = entry.wrap(env.call_user(
      [&] { return addon.initialize(env.handle, env.handles.add(ApiAccess::unwrap(exports))); }));
  if (!result.is_undefined() && !result.strictly_equals(exports)) module.set("exports", result);
}

}  // namespace hunch::host

using hunch::host::Addons;
using namespace hunch::internal::node_api;

void napi_module_register(napi_module* module) {
  if (module != nullptr) hunch::host::newest_announcement.initialize = module->nm_register_func;
}

// Without this, opening such an addon would end the process.
extern "C" NAPI_EXTERN void node_module_register(void*) {
  hunch::host::newest_announcement.needs_v8 = true;
}

napi_status node_api_get_module_file_name(napi_env handle, const char** result) {
  return inspect(handle, [&](Environment&) {
    REQUIRE(result != nullptr);
    *result = Addons::only().file_urls[handle].c_str();
    return napi_ok;
  });
}

napi_status napi_get_node_version(napi_env handle, const napi_node_version** result) {
  static constexpr napi_node_version version = {24, 0, 0, "node"};  // as in library/process.js
  return inspect(handle, [&](Environment&) {
    REQUIRE(result != nullptr);
    *result = &version;
    return napi_ok;
  });
}

napi_status napi_get_uv_event_loop(napi_env handle, uv_loop_t** result) {
  return inspect(handle, [&](Environment&) {
    REQUIRE(result != nullptr);
    *result = Addons::only().loop.uv();
    return napi_ok;
  });
}

void napi_fatal_error(const char* place, size_t place_length, const char* message,
                      size_t message_length) {
  hunch::host::write_error(fmt::format("FATAL ERROR: {} {}\n",
                                       text_of(place, place_length).value_or(""),
                                       text_of(message, message_length).value_or("")));
  std::abort();
}
