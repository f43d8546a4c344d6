// Closing a context, and destroying a runtime. Either may be asked for in the middle of a call, so
// what the running code may be using is let go only once the outermost call has ended.
#include <algorithm>

#include "api/bound_function.h"

namespace hunch::internal {
namespace {

// It makes no cell, so no collection changes the list meanwhile.
std::vector<std::shared_ptr<detail::Binding>> bindings_of(Realm* realm) {
  std::vector<std::shared_ptr<detail::Binding>> bindings;
  for (CellRef<Cell> cell : WeakList::cells(ContextState::of(realm).bindings)) {
    bindings.push_back(static_cast<BindingOwner*>(cell.get(realm))->object);
  }
  return bindings;
}

void release_context(Realm* realm) {
  platform::CancellationHold hold;
  hold.engage();
  ContextState& context = ContextState::of(realm);
  if (JobQueue* jobs = JobQueue::find(realm)) jobs->discard_all();
  Runtime::of(realm).service<ApiState>().objects.index_new_wrappers();
  for (HostClass* step = context.newest_class; step != nullptr; step = step->bound_before) {
    while (!step->wrappers.empty()) step->wrappers.begin()->second->release();
    step->release_hooks();
  }
  for (HostData* data = context.newest_data; data != nullptr; data = data->next) data->release();
  // The host's destructors come last, since they may collect the realm.
  for (const auto& binding : bindings_of(realm)) binding->destroy_captures();
}

// Whether the call in progress began in the realm, or has code of it on its stack.
bool is_running(Runtime& runtime, const Realm* realm) {
  if (runtime.entry_depth() == 0) return false;
  bool is_found = runtime.outermost_realm() == realm;
  for_each_frame(runtime, [&](StackFrame frame) {
    is_found = is_found || frame.code->realm == realm;
    return !is_found;
  });
  return is_found;
}

void stop_if_running(Runtime& runtime, const Realm* realm) {
  if (!is_running(runtime, realm)) return;
  auto& state = runtime.service<ApiState>();
  if (runtime.termination() == Termination::None) state.stopping_realms.clear();
  state.stopping_realms.push_back(realm);
  static_cast<void>(runtime.terminate(Termination::Closed));
  state.has_work_on_return = true;
}

}  // namespace

bool is_running_closed_context(Runtime& runtime) {
  return std::ranges::any_of(runtime.service<ApiState>().stopping_realms,
                             [&](const Realm* realm) { return is_running(runtime, realm); });
}

bool end_stop_for_closing(Runtime& runtime) {
  if (runtime.termination() != Termination::Closed || is_running_closed_context(runtime)) {
    return false;
  }
  runtime.end_termination();
  return true;
}

void ApiState::release_batch() {
  platform::CancellationHold hold;
  hold.engage();
  OutsideCopy outside(*this);
  has_dead_objects_ = false;
  has_discarded_ = has_finalizers_;
  reprieve.end(discarded_);
  for (auto& object : std::exchange(discarded_, {})) {
    // The destructor before may have been stopped.
    if (may_release()) {
      object = nullptr;
    } else {
      discarded_.push_back(std::move(object));
      note_dead_objects();
    }
  }
}

void ApiState::release_all_discarded() {
  platform::CancellationHold hold;
  hold.engage();
  while (has_discarded_ && may_release()) {
    bool had_finalizers = std::exchange(has_finalizers_, false);
    release_batch();
    if (had_finalizers) node_api->release_dead();
  }
}

bool ApiState::release_from_anywhere() {
  if (runtime_.entry_depth() == 0 && !is_finishing_) return finish_endings();
  release_discarded();
  return true;
}

bool ApiState::finish_endings() {
  if (runtime_.entry_depth() != 0) {
    release_dead_objects();
    return true;
  }
  if (is_finishing_) return true;
  // A destructor of the host's may close another context, or destroy the runtime.
  is_finishing_ = true;
  release_discarded();
  while (!closing_realms.empty() && !is_abandoned) {
    Realm* realm = closing_realms.back();
    closing_realms.pop_back();
    if (node_api != nullptr) node_api->release_context(realm);
    release_context(realm);
    release_discarded();
  }
  if (is_abandoned && node_api != nullptr) node_api->release_all();
  is_finishing_ = false;
  has_endings = false;
  if (!is_abandoned) return true;
  if (profiler != nullptr) profiler->release_all();
  runtime_.observer = nullptr;
  expire_values();
  Runtime::destroy(&runtime_);
  return false;
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;
using internal::ApiState;

bool Context::is_closed() const {
  const internal::Realm* realm = ApiAccess::realm_if_any(global_);
  return realm == nullptr || realm->is_closed();
}

void Context::close() const {
  if (is_closed()) return;
  internal::Realm* realm = ApiAccess::realm_of(*this);
  internal::Runtime& runtime = internal::check_same_stack(internal::Runtime::of(realm));
  auto& state = runtime.service<ApiState>();
  realm->close();
  for (const auto& binding : internal::bindings_of(realm)) internal::BindingAccess::close(*binding);
  internal::stop_if_running(runtime, realm);
  if (runtime.entry_depth() != 0) {
    if (auto* jobs = internal::JobQueue::find(runtime.outermost_realm())) jobs->discard_closed();
  }
  state.closing_realms.push_back(realm);
  state.has_endings = true;
  state.finish_endings();
}

Runtime::~Runtime() {
  internal::Runtime& engine = ApiAccess::engine_of(*this);
  auto& state = engine.service<ApiState>();
  if (engine.entry_depth() != 0) {
    set_observer(nullptr);
    static_cast<void>(engine.terminate(internal::Termination::Interrupted));
    state.has_work_on_return = true;
  }
  state.is_abandoned = true;
  state.has_endings = true;
  state.finish_endings();
}

}  // namespace hunch
