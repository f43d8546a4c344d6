// The way from a function of the C interface into the engine, and the checks of its arguments.
#pragma once

#include <climits>
#include <cstring>
#include <string_view>

#include "node_api/environment.h"

// These return a status from the enclosing function, unless all is well.
#define REQUIRE_OR(condition, status)                  \
  do {                                                 \
    if (HUNCH_UNLIKELY(!(condition))) return (status); \
  } while (false)
#define REQUIRE(condition) REQUIRE_OR(condition, napi_invalid_arg)
// What a `napi_value` of `env` stands for.
#define VALUE_OF(argument)                                             \
  ({                                                                   \
    ::hunch::internal::Value found_value = env.handles.find(argument); \
    REQUIRE(!found_value.is_hole());                                   \
    found_value;                                                       \
  })
// The same, as a cell of this class.
#define CELL_OF(Class, argument, status)                                     \
  ({                                                                         \
    auto* found_cell = env.handles.find_as<Class>(argument);                 \
    REQUIRE(found_cell != nullptr || !env.handles.find(argument).is_hole()); \
    REQUIRE_OR(found_cell != nullptr, status);                               \
    found_cell;                                                              \
  })
// As `TRY`, with another status than `napi_pending_exception`.
#define TRY_OR(result, status)                                                            \
  ({                                                                                      \
    auto own_result = (result);                                                           \
    REQUIRE_OR(!own_result.threw(), ::hunch::internal::node_api::Status::thrown(status)); \
    own_result.value();                                                                   \
  })
// Node-API takes a primitive for its wrapper.
#define OBJECT_OF(argument)                                                            \
  ({                                                                                   \
    ::hunch::internal::Value holder = VALUE_OF(argument);                              \
    holder.is_object() ? holder.as_object()                                            \
                       : TRY_OR(to_object(env.runtime, holder), napi_object_expected); \
  })

namespace hunch::internal::node_api {

// What the body of a function returns. It converts from an `Exception`, so `TRY` works in it.
struct [[nodiscard]] Status {
  Status(napi_status own_code) : code(own_code) {}
  Status(Exception) : code(napi_pending_exception), has_thrown(true) {}
  static Status thrown(napi_status code) {
    Status status = Exception{};
    status.code = code;
    return status;
  }

  napi_status code;
  bool has_thrown = false;
};

inline napi_status status_of_lost(napi_env handle) {
  return handle == nullptr ? napi_invalid_arg : napi_cannot_run_js;
}

// For a body that makes no cell and cannot throw.
template <typename Body>
[[gnu::always_inline]] inline napi_status inspect(napi_env handle, Body body) {
  Environment* env = Environment::find(handle);
  if (HUNCH_UNLIKELY(env == nullptr)) return status_of_lost(handle);
  return env->last_status = body(*env);
}

// For the short cut of a function that may run script: null unless the call would be let in.
[[gnu::always_inline]] inline Environment* find_ready(napi_env handle) {
  Environment* env = Environment::find(handle);
  return HUNCH_LIKELY(env != nullptr && env->exception.is_hole() && !env->is_ending) ? env
                                                                                     : nullptr;
}

// For the short cut of a function that makes one small cell, which takes less time than an entry
// does: null unless a free cell of that size is at hand, so that nothing can collect.
[[gnu::always_inline]] inline Environment* find_with_free_cell(napi_env handle, size_t bytes) {
  Environment* env = Environment::find(handle);
  if (env == nullptr || bytes > Heap::largest_inline_size) return nullptr;
  const char* heap = reinterpret_cast<const char*>(&env->runtime.heap);
  const auto* run = reinterpret_cast<const Heap::FreeRun*>(heap + Heap::free_run_offset(bytes + 7));
  return run->next != run->end ? env : nullptr;
}

// The most that a body may do.
enum class Effect : uint8_t {
  Frees,       // it works even when the memory limit is exceeded
  Allocates,   // it works even while an exception is pending, or the script is being stopped
  Throws,      // not while an exception is pending
  Builds,      // nor once the script is being stopped, or the context is closed
  RunsScript,  // and so needs the standard floating-point mode, and an entry of its own
  RunsJobs,    // and as the outermost call it goes on to run the jobs
};

// Making a small cell cannot fail, and a host's loop may never come to a script's poll.
inline Result<void> check_memory(Runtime& runtime) {
  if (HUNCH_LIKELY(!runtime.limits().should_stop())) return {};
  if (runtime.termination() != Termination::None || runtime.limits().has_room_for(0)) return {};
  return runtime.require_room(0);
}

template <Effect effect, typename Body>
[[gnu::always_inline]] inline Status run_body(Environment& env, Body& body) {
  Runtime& runtime = env.runtime;
  if (effect >= Effect::Builds && runtime.termination() != Termination::None) {
    return Exception{};
  }
  // An error must still be made when it is the memory that has run out.
  bool needs_room = effect != Effect::Frees && effect != Effect::Throws;
  if (needs_room && env.exception.is_hole()) TRY(check_memory(runtime));
  try {
    Status status = body(env);
    bool runs_jobs = effect == Effect::RunsJobs && status.code == napi_ok &&
                     runtime.entry_depth() == 1 && env.state.api.runs_jobs;
    if (runs_jobs) TRY(env.state.api.drain_jobs(env.realm));
    return status;
  } catch (...) {
    return throw_into_script(runtime);
  }
}

// Runs a body that takes the environment and returns a `Status`. It may throw a `hunch::Error`.
template <Effect effect, typename Body>
napi_status perform(napi_env handle, Body body) {
  Environment* env = Environment::find(handle);
  if (HUNCH_UNLIKELY(env == nullptr)) return status_of_lost(handle);
  if (HUNCH_UNLIKELY(env->runtime.is_on_other_stack())) {
    return env->last_status = napi_generic_failure;
  }
  bool is_refused = effect == Effect::Throws ? !env->exception.is_hole()
                                             : effect >= Effect::Builds && !env->may_run_script();
  if (HUNCH_UNLIKELY(is_refused)) return env->last_status = env->refusal();

  // Inside a callback, the entry that led to it will mostly do.
  Runtime& runtime = env->runtime;
  bool is_outermost = runtime.entry_depth() == 0;
  std::optional<HostEntry> entry;  // the environment may end with it
  if (effect >= Effect::RunsScript || is_outermost || &runtime.realm() != env->realm) {
    entry.emplace(env->realm, __builtin_dwarf_cfa());
  }
  Status status = run_body<effect>(*env, body);
  if (HUNCH_UNLIKELY(status.has_thrown)) env->catch_exception(is_outermost);
  // Finalizers follow the entry's end, so that they share neither its time limit nor its stop.
  if (is_outermost && HUNCH_UNLIKELY(env->state.api.has_discarded() ||
                                     runtime.termination() != Termination::None)) {
    env->state.api.has_endings = true;
  }
  return env->last_status = status.code;
}

// For `napi_is_array` and its like.
template <typename Test>
napi_status test_value(napi_env handle, napi_value value, bool* result, Test test) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    *result = test(VALUE_OF(value));
    return napi_ok;
  });
}

// Text as Node-API passes it. Nothing if it is null and not empty, or absurdly long.
template <typename Char>
std::optional<std::basic_string_view<Char>> text_of(const Char* units, size_t length) {
  if (length == 0) return std::basic_string_view<Char>();
  if (units == nullptr) return std::nullopt;
  if (length == NAPI_AUTO_LENGTH) return units;
  if (length > INT_MAX) return std::nullopt;
  return std::basic_string_view<Char>(units, length);
}

// In strings.cpp.
Result<String*> string_from_utf8(Runtime& runtime, std::string_view text);
Result<PropertyKey> key_from_utf8(Runtime& runtime, std::string_view text);

}  // namespace hunch::internal::node_api
