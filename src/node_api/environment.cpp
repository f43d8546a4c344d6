// The life of an environment, and the running of finalizers.
#include "node_api/environment.h"

#include "runtime/errors.h"
#include "runtime/objects/hashing.h"
#include "runtime/objects/typed_array.h"

namespace hunch::internal::node_api {
namespace {

State& state_of(Runtime& runtime) {
  std::unique_ptr<ApiExtension>& extension = runtime.service<ApiState>().node_api;
  if (extension == nullptr) extension = std::make_unique<State>(runtime);
  return static_cast<State&>(*extension);
}

// So that the handles of one table are unlikely to pass for those of another.
uint32_t seed_from(const void* address) { return scatter(reinterpret_cast<uintptr_t>(address)); }

}  // namespace

Exception throw_expired_result(Runtime& runtime) {
  return throw_type_error(runtime, "The host returned a value that has outlived its scope");
}

Environment::Environment(napi_env own_handle, State& own_state, Realm* own_realm,
                         int32_t own_version)
    : handles(own_state.runtime.limits(), seed_from(own_handle)),
      runtime(own_state.runtime),
      state(own_state),
      realm(own_realm),
      handle(own_handle),
      version(own_version) {}

Environment& Environment::create(const hunch::Context& context, int32_t version) {
  Realm* realm = ApiAccess::realm_of(context);
  HostEntry entry(realm);
  State& state = state_of(entry.runtime);
  Environment& env = Registry<Environment, napi_env>::create(state, realm, version);
  state.environments.emplace(realm, &env);
  return env;
}

napi_status Environment::succeed_slowly(Value value, napi_value* result) {
  return last_status = give(value, result);
}

napi_status Environment::refusal() const {
  constexpr int32_t first_version_with_cannot_run = 10;
  bool is_old = is_ending && version < first_version_with_cannot_run;
  return !exception.is_hole() || is_old ? napi_pending_exception : napi_cannot_run_js;
}

void Environment::catch_exception(bool ends_turn) {
  if (runtime.termination() == Termination::None) {
    if (ends_turn) runtime.service<Turns>().end_turn();
    exception = runtime.catch_exception().value();
    return;
  }
  stop = ApiAccess::take_error(runtime);
  stop_error = ErrorObject::create(runtime, ErrorType::Error, stop->message());
  exception = stop_error;
}

void Environment::run_finalizer(const Finalizer& finalizer) {
  state.finalizer_depth++;
  napi_status outer_status = last_status;
  // The host has yet to take this one, and the finalizer may be stopped too.
  std::unique_ptr<hunch::Error> outer_stop;
  if (HUNCH_UNLIKELY(exception == stop_error) && stop)
    outer_stop = std::make_unique<hunch::Error>(*stop);
  Result<Value> result = call_user([&] {
    finalizer.function(handle, finalizer.data, finalizer.hint);
    return nullptr;
  });
  last_status = outer_status;
  if (outer_stop) {
    stop = *outer_stop;
    stop_error = exception;
  }
  state.finalizer_depth--;
  if (!result.threw()) return;
  Result<Value> thrown = runtime.catch_exception();
  if (!thrown.threw() && state.on_uncaught && !is_ending) {
    state.on_uncaught(ApiAccess::wrap(realm, thrown.value()));
  }
}

// The newest first. Returns whether there were any, which may have made more.
bool Environment::finalize_references() {
  ReferenceTable& table = state.references;
  std::vector<napi_ref> waiting;
  for (uint32_t i = newest_reference; i != Reference::none; i = table.at(i).older) {
    if (table.at(i).finalizer.function != nullptr) waiting.push_back(table.handle_of(table.at(i)));
  }
  for (napi_ref ref : waiting) {
    Reference* reference = table.find(ref);
    if (reference == nullptr) continue;
    HostEntry entry(realm);
    // Another context may still have the buffer.
    if (reference->kind == Reference::Kind::Lender && !reference->target.is_hole()) {
      reference->target.as<ValueArray>()->at(0).as<ArrayBuffer>()->detach();
    }
    state.finalize(*reference);
  }
  return !waiting.empty();
}

void Environment::end() {
  is_ending = true;
  while (finalize_references() || instance_data.function != nullptr) {
    if (instance_data.function == nullptr) continue;
    Finalizer finalizer = instance_data;
    instance_data.function = nullptr;
    HostEntry entry(realm);
    run_finalizer(finalizer);
  }
  ReferenceTable& table = state.references;
  while (newest_reference != Reference::none) table.remove(table.at(newest_reference));
  runtime.heap.remove_external(external_bytes);
  auto row = state.environments.lower_bound(realm);
  while (row->second != this) ++row;
  state.environments.erase(row);
  Registry<Environment, napi_env>::destroy(handle);
}

void Environment::trace(Tracer& tracer) const {
  tracer.visit(realm);
  tracer.visit_word(exception.bits());
  tracer.visit_word(stop_error.bits());
  handles.trace(tracer);
}

State::State(Runtime& own_runtime)
    : runtime(own_runtime),
      api(runtime.service<ApiState>()),
      references(runtime.limits(), seed_from(&runtime)) {
  runtime.heap.add_roots(this);
  for (Symbol** key : {&wrap_key, &external_key, &type_tag_key}) {
    *key = Symbol::create(runtime, nullptr, Symbol::Private);
  }
}

State::~State() { runtime.heap.remove_roots(this); }

void State::release_context(Realm* realm) {
  for (auto row = environments.find(realm); row != environments.end();
       row = environments.find(realm)) {
    row->second->end();
  }
}

void State::release_all() {
  while (!environments.empty()) environments.begin()->second->end();
}

void State::trace_roots(Tracer& tracer) {
  for (Symbol* key : {wrap_key, external_key, type_tag_key}) tracer.visit(key);
  for (auto [realm, env] : environments) env->trace(tracer);
  references.trace(tracer);
}

void State::drop_dead_roots(Tracer& tracer) {
  for (auto [realm, env] : environments) env->handles.note_collection();
  lookups.clear();
  references.drop_dead(tracer);
  if (references.has_dead()) api.note_finalizers();
}

[[gnu::flatten]] void State::finalize(Reference& reference) {
  Environment& env = *reference.env;
  Finalizer finalizer = std::exchange(reference.finalizer, {});
  reference.target = Value::hole();
  if (!reference.is_held) references.remove(reference);
  if (finalizer.function != nullptr) env.run_finalizer(finalizer);
}

void State::run_waiting_finalizers() {
  if (finalizer_depth != 0 || (keeps_finalizers_apart && user_call_depth != 0) ||
      runtime.is_on_other_stack()) {
    return;
  }
  OutsideCopy outside(api);
  finalizer_depth++;
  while (references.has_dead() && api.may_release()) {
    references.take_dead(finalizing_);
    // Inside a call, one entry serves a run of the same environment's. Outside any, each is a call
    // of its own, with its own time limit.
    std::optional<HostEntry> entry;
    const Environment* entered = nullptr;
    for (napi_ref ref : finalizing_) {
      Reference* reference = references.find(ref);
      if (reference != nullptr && (reference->env != entered || runtime.entry_depth() == 1)) {
        entry.reset();  // which may end an environment
        entered = nullptr;
        reference = references.find(ref);
      }
      if (reference == nullptr) continue;
      if (!api.may_release()) {
        references.put_back_dead(ref);
        continue;
      }
      if (entered == nullptr) {
        entered = reference->env;
        entry.emplace(entered->realm, __builtin_dwarf_cfa());
      }
      finalize(*reference);
    }
  }
  finalizer_depth--;
  if (references.has_dead()) {
    api.note_finalizers();
    api.has_endings = true;  // so that the end of the outermost call runs them
  }
}

}  // namespace hunch::internal::node_api
