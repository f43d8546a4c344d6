// What the C interface keeps for each `napi_env`, and for each runtime.
#pragma once

#include <map>
#include <optional>

#include "api/api_state.h"
#include "node_api/handles.h"
#include "node_api/lookup_cache.h"
#include "node_api/references.h"
#include "node_api/registry.h"

namespace hunch::internal::node_api {

class State;

// A call of a `napi_callback` in progress. Its `napi_callback_info` is its id.
struct Invocation {
  uintptr_t id;
  const Call& call;
  Value this_value;
  void* data;
  const Invocation* outer;
};

// One user of a context: a host, or an addon. It keeps the context alive until that is closed.
class Environment {
 public:
  Environment(napi_env own_handle, State& own_state, Realm* own_realm, int32_t own_version);

  // The version is that of Node-API which the user was written for.
  static Environment& create(const hunch::Context& context, int32_t version);
  static Environment* find(napi_env handle);
  // Runs its remaining finalizers, and destroys it. No call may be in progress.
  void end();

  napi_status give(Value value, napi_value* result) {
    *result = handles.add(value);
    return HUNCH_LIKELY(*result != nullptr) ? napi_ok : napi_generic_failure;
  }
  napi_status give_if_wanted(Value value, napi_value* result) {
    return result != nullptr ? give(value, result) : napi_ok;
  }

  // The end of a short cut. Its only call is a jump, so the short cut needs no frame.
  napi_status succeed_with(Value value, napi_value* result) {
    if (value.is_cell() && HUNCH_UNLIKELY(handles.is_full())) return succeed_slowly(value, result);
    *result = handles.add(value);
    return last_status = napi_ok;
  }

  hunch::Context context() const { return ApiAccess::context_of(realm); }
  bool may_run_script() const { return exception.is_hole() && !is_ending && !realm->is_closed(); }
  // Why it may not.
  napi_status refusal() const;
  // Makes the runtime's exception the pending one. An error stands in for a termination.
  void catch_exception(bool ends_turn);

  // Runs code of the user's, which returns a `napi_value`, in a scope of its own. Null becomes
  // undefined, and an exception that is left pending is thrown.
  template <typename Action>
  Result<Value> call_user(Action action);
  void run_finalizer(const Finalizer& finalizer);

  void trace(Tracer& tracer) const;

  HandleStack handles;
  napi_status last_status = napi_ok;
  bool is_ending = false;  // it runs no more script
  Value exception = Value::hole();
  const Invocation* invocation = nullptr;  // the newest
  uintptr_t last_invocation_id = 0;

  Runtime& runtime;
  State& state;
  Realm* const realm;
  const napi_env handle;
  const int32_t version;

  uint32_t newest_reference = Reference::none;
  Finalizer instance_data;
  size_t external_bytes = 0;

  // The last termination, and the error that stood in for it.
  std::optional<hunch::Error> stop;
  Value stop_error;
  // What the user has been given pointers to.
  napi_extended_error_info error_info = {};
  std::string error_summary;
  std::string error_report;

 private:
  class CallbackScope;
  napi_status succeed_slowly(Value value, napi_value* result);
  bool finalize_references();
};

inline Environment* Environment::find(napi_env handle) {
  return Registry<Environment, napi_env>::find(handle);
}

class State final : public ApiExtension, public RootSet {
 public:
  explicit State(Runtime& own_runtime);
  ~State() override;

  void release_context(Realm* realm) override;
  void release_all() override;
  void release_dead() override { run_finalizers(); }
  void clear_weak_references(Tracer& tracer) override { references.hide_unmarked(tracer); }
  void trace_roots(Tracer& tracer) override;
  void drop_dead_roots(Tracer& tracer) override;

  // Those of the dead. A collection leaves them for when the user's code is about to run anyway, or
  // the outermost call ends.
  void run_finalizers() {
    if (HUNCH_UNLIKELY(references.has_dead())) run_waiting_finalizers();
  }
  void finalize(Reference& reference);

  Runtime& runtime;
  ApiState& api;
  ReferenceTable references;
  LookupCache lookups;
  std::multimap<const Realm*, Environment*> environments;

  // Private keys. The first two give the index of a `Reference`.
  Symbol* wrap_key = nullptr;
  Symbol* external_key = nullptr;
  Symbol* type_tag_key = nullptr;

  uint32_t user_call_depth = 0;
  uint32_t finalizer_depth = 0;
  // Addons are written for Node, where no finalizer runs while their own code is on the stack.
  bool keeps_finalizers_apart = false;
  // For what a finalizer throws, which is otherwise dropped.
  std::function<void(const hunch::Value&)> on_uncaught;

 private:
  void run_waiting_finalizers();

  std::vector<napi_ref> finalizing_;  // a member, so that its memory is used again
};

class Environment::CallbackScope {
 public:
  explicit CallbackScope(Environment& env)
      : env_(env),
        mark_(env.handles.begin_callback()),
        outer_exception_(std::exchange(env.exception, Value::hole())) {
    env.last_status = napi_ok;
    env.state.user_call_depth++;
  }
  CallbackScope(const CallbackScope&) = delete;
  ~CallbackScope() {
    env_.state.user_call_depth--;
    env_.exception = outer_exception_;
    env_.handles.end_callback(mark_);
  }

 private:
  Environment& env_;
  const HandleStack::Mark mark_;
  const Value outer_exception_;
};

Exception throw_expired_result(Runtime& runtime);

template <typename Action>
[[gnu::always_inline]] inline Result<Value> Environment::call_user(Action action) {
  CallbackScope scope(*this);
  return call_out(runtime, [&]() -> Result<Value> {
    napi_value result = action();
    if (HUNCH_UNLIKELY(!exception.is_hole())) return runtime.throw_value(exception);
    if (result == nullptr) return Value();
    Value value = handles.find(result);
    if (HUNCH_UNLIKELY(value.is_hole())) return throw_expired_result(runtime);
    return value;
  });
}

}  // namespace hunch::internal::node_api
