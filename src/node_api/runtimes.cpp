// Runtimes and contexts in the C interface, over those of the C++ interface.
#include "node_api/entry.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

struct HeldRuntime {
  HeldRuntime(hunch_runtime own_handle, std::unique_ptr<hunch::Runtime> own_runtime)
      : handle(own_handle), runtime(std::move(own_runtime)) {}

  const hunch_runtime handle;
  std::unique_ptr<hunch::Runtime> runtime;
};
using Runtimes = Registry<HeldRuntime, hunch_runtime>;

// The body takes the `hunch::Runtime`, and may throw.
template <typename Body>
napi_status with_runtime(hunch_runtime handle, Body body) {
  HeldRuntime* held = Runtimes::find(handle);
  REQUIRE(held != nullptr);
  try {
    return body(*held->runtime);
  } catch (const std::exception&) {
    return napi_generic_failure;
  }
}

std::chrono::nanoseconds to_duration(uint64_t milliseconds) {
  constexpr uint64_t longest = INT64_MAX / 4 / 1'000'000;  // some seventy years
  return std::chrono::milliseconds(std::min(milliseconds, longest));
}

hunch::Options to_options(const hunch_options& given) {
  hunch::Options options = {.time_limit = to_duration(given.time_limit_ms),
                            .runs_jobs = !given.leaves_jobs,
                            .jit = given.disables_jit ? hunch::Jit::Off : hunch::Jit::On,
                            .compile_in_background = given.compiles_in_background,
                            .stress_gc = given.stresses_gc};
  if (given.memory_limit != 0) options.memory_limit = given.memory_limit;
  if (given.stack_size != 0) options.stack_size = given.stack_size;
  return options;
}

// The body takes the `hunch::Context`.
template <typename Body>
napi_status configure(napi_env handle, Body body) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    body(env.context());
    return napi_ok;
  });
}

}  // namespace

napi_env hunch::create_napi_env(const Context& context) {
  return Environment::create(context, NAPI_VERSION).handle;
}

const char* hunch_version() { return HUNCH_VERSION; }

napi_status hunch_create_runtime(const hunch_options* options, hunch_runtime* result) {
  REQUIRE(result != nullptr);
  try {
    hunch::Options chosen = to_options(options != nullptr ? *options : hunch_options{});
    *result = Runtimes::create(std::make_unique<hunch::Runtime>(chosen)).handle;
    return napi_ok;
  } catch (const std::exception&) {
    return napi_generic_failure;
  }
}

napi_status hunch_destroy_runtime(hunch_runtime handle) {
  return with_runtime(handle, [&](hunch::Runtime& runtime) {
    Runtime& engine = ApiAccess::engine_of(runtime);
    const auto* state = static_cast<State*>(engine.service<ApiState>().node_api.get());
    REQUIRE_OR(state == nullptr || state->finalizer_depth == 0, napi_generic_failure);
    Runtimes::destroy(handle);
    return napi_ok;
  });
}

napi_status hunch_interrupt(hunch_runtime handle) {
  return with_runtime(handle, [](hunch::Runtime& runtime) {
    runtime.interrupt();
    return napi_ok;
  });
}

napi_status hunch_cancel_interrupt(hunch_runtime handle, bool* result) {
  return with_runtime(handle, [&](hunch::Runtime& runtime) {
    bool was_waiting = runtime.cancel_interrupt();
    if (result != nullptr) *result = was_waiting;
    return napi_ok;
  });
}

napi_status hunch_set_time_limit(hunch_runtime handle, uint64_t milliseconds) {
  return with_runtime(handle, [&](hunch::Runtime& runtime) {
    runtime.set_time_limit(to_duration(milliseconds));
    return napi_ok;
  });
}

napi_status hunch_collect_garbage(hunch_runtime handle) {
  return with_runtime(handle, [](hunch::Runtime& runtime) {
    runtime.collect_garbage();
    return napi_ok;
  });
}

napi_status hunch_get_memory_used(hunch_runtime handle, size_t* result) {
  return with_runtime(handle, [&](hunch::Runtime& runtime) {
    REQUIRE(result != nullptr);
    *result = runtime.memory_used();
    return napi_ok;
  });
}

napi_status hunch_create_context(hunch_runtime handle, napi_env* result) {
  return with_runtime(handle, [&](hunch::Runtime& runtime) {
    REQUIRE(result != nullptr);
    *result = hunch::create_napi_env(hunch::Context(runtime));
    return napi_ok;
  });
}

napi_status hunch_close_context(napi_env handle) {
  Environment* env = Environment::find(handle);
  if (env == nullptr) return status_of_lost(handle);
  REQUIRE_OR(!env->runtime.is_on_other_stack(), env->last_status = napi_generic_failure);
  env->last_status = napi_ok;
  env->is_ending = true;
  env->context().close();
  return napi_ok;
}

napi_status hunch_forbid_eval(napi_env handle) {
  return configure(handle, [](const hunch::Context& context) { context.forbid_eval(); });
}

napi_status hunch_install_web_globals(napi_env handle) {
  return configure(handle, hunch::install_web_globals);
}

napi_status hunch_set_console(napi_env handle, hunch_log write, void* data) {
  static_assert(hunch_log_error == static_cast<int>(hunch::LogLevel::Error));
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(write != nullptr);
    env.context().set_console([write, data](hunch::LogLevel level, std::string_view text) {
      write(static_cast<hunch_log_level>(level), std::string(text).c_str(), text.size(), data);
    });
    return napi_ok;
  });
}
