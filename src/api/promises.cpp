// Promises and jobs in the public interface.
#include "api/api_state.h"
#include "runtime/promises/promise.h"

namespace hunch::internal {
namespace {

bool is_handled(JobQueue::Rejection rejection) {
  return as<Promise>(rejection.promise)->is_handled();
}

// A rejection goes to the handler of the context that it happened in, or else to that of the
// context whose queue this is. Without either, it stays.
Result<void> report_rejections(Runtime& runtime, JobQueue& jobs) {
  auto& rejections = jobs.rejections;
  ValueList waiting(runtime);
  size_t kept = jobs.examined_rejections;
  for (size_t i = kept; i < rejections.size(); i++) {
    auto [promise, realm] = rejections[i];
    if (is_handled(rejections[i]) || realm->is_closed()) continue;
    Callable* handler = ContextState::of(realm).rejection_handler;
    if (handler == nullptr) handler = ContextState::of(runtime.outermost_realm()).rejection_handler;
    if (handler == nullptr) {
      rejections[kept++] = rejections[i];
    } else {
      waiting.push_back(promise);
      waiting.push_back(handler);
      waiting.push_back(realm);
    }
  }
  // A host may never ask for them.
  constexpr size_t most_kept = JobQueue::most_unreported;
  rejections.resize(kept);
  if (kept > 2 * most_kept) {
    std::erase_if(rejections, is_handled);
    rejections.resize(std::min(rejections.size(), most_kept));
  }
  if (rejections.capacity() > 4 * most_kept) rejections.shrink_to_fit();
  jobs.examined_rejections = rejections.size();

  // They have left the queue, so a handler's exception waits until the rest have been reported,
  // and after a stop the rest go back.
  Value first_thrown = Value::hole();
  for (size_t i = 0; i < waiting.size(); i += 3) {
    auto* promise = waiting[i].as<Promise>();
    if (promise->is_handled() || waiting[i + 1].as<Callable>()->realm->is_closed()) continue;
    if (runtime.termination() != Termination::None || runtime.poll().threw()) {
      jobs.add_rejection({promise, static_cast<Realm*>(waiting[i + 2].as_cell())});
      continue;
    }
    if (!call_function(runtime, waiting[i + 1], Value(), {promise->result()}).threw()) continue;
    Result<Value> thrown = runtime.catch_exception();
    if (!thrown.threw() && first_thrown.is_hole()) first_thrown = thrown.value();
  }
  if (runtime.termination() != Termination::None) return Exception{};
  if (!first_thrown.is_hole()) return runtime.throw_value(first_thrown);
  return {};
}

Result<void> run_all_jobs(Runtime& runtime, JobQueue& jobs) {
  return run_past_closings(runtime, [&] { return jobs.run_all(runtime); });
}

Result<void> run_nested_jobs(Runtime& runtime) {
  return run_past_closings(runtime, [&] { return JobQueue::current(runtime).run_nested(runtime); });
}

}  // namespace

Result<void> run_queue(Runtime& runtime, JobQueue& jobs) {
  TRY(run_all_jobs(runtime, jobs));
  while (jobs.examined_rejections != jobs.rejections.size()) {
    TRY(run_past_closings(runtime, [&] { return report_rejections(runtime, jobs); }));
    TRY(run_all_jobs(runtime, jobs));
  }
  return {};
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;

namespace {

static_assert(static_cast<int>(PromiseState::Rejected) ==
              static_cast<int>(internal::Promise::State::Rejected));

internal::Promise* require_promise(const Value& value) {
  if (auto* promise = ApiAccess::unwrap(value).as_if<internal::Promise>()) return promise;
  throw Error("TypeError", value.describe() + " is not a promise");
}

}  // namespace

PromiseState Value::promise_state() const {
  return static_cast<PromiseState>(require_promise(*this)->state());
}

Value Value::promise_result() const {
  internal::Value result = require_promise(*this)->result();
  return ApiAccess::wrap(ApiAccess::realm_of(*this), result);
}

Value Value::await() const {
  auto* promise = ApiAccess::unwrap(*this).as_if<internal::Promise>();
  if (promise == nullptr) return *this;
  HostEntry entry(ApiAccess::realm_of(*this));
  using internal::Promise;
  if (!promise->is_handled()) {
    // The host is its handler.
    Promise::Handler handler = [](internal::Runtime&, internal::Cell*, bool, internal::Value) {
      return internal::Result<void>();
    };
    promise->when_settled(entry.runtime, handler, promise);
  }
  bool is_inside_script = entry.runtime.activation != nullptr;
  if (promise->state() == Promise::State::Pending) {
    entry.check(is_inside_script
                    ? internal::run_nested_jobs(entry.runtime)
                    : internal::ApiState::of(*this).drain_jobs(entry.runtime.outermost_realm()));
  }
  if (promise->state() == Promise::State::Pending) {
    throw Error("Error",
                is_inside_script
                    ? "The promise is still pending, and the calling script's jobs cannot run "
                      "before it returns"
                    : "The promise is still pending, and no job is left that could settle it");
  }
  Value result = entry.wrap(promise->result());
  if (promise->state() == Promise::State::Rejected) throw Error(result);
  return result;
}

Deferred::Deferred(const Context& context) {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::PromiseCapability capability =
      internal::Promise::create(entry.runtime)->create_resolving_functions(entry.runtime);
  promise_ = entry.wrap(capability.promise);
  resolve_ = entry.wrap(capability.resolve);
  reject_ = entry.wrap(capability.reject);
}

void Deferred::reject(const Error& error) const {
  HostEntry entry(ApiAccess::realm_of(reject_));
  entry.finish(call_function(entry.runtime, entry.unwrap(reject_), {},
                             {value_of_error(entry.runtime, error)}));
}

void Context::on_unhandled_rejection(std::function<void(const Error&)> handler) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Callable* function = nullptr;
  if (handler) {
    auto report = [handler = std::move(handler)](const Value& reason) { handler(Error(reason)); };
    function = entry.unwrap(make(std::move(report))).as<internal::Callable>();
  }
  auto& state = internal::ContextState::of(&entry.runtime.realm());
  state.rejection_handler.set(&state, function);
  auto& jobs = internal::JobQueue::of(&entry.runtime.realm());
  jobs.examined_rejections = 0;
  jobs.has_rejection_handler = function != nullptr;
}

void Context::enqueue_job(const Value& function) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Runtime& runtime = entry.runtime;
  internal::Value callback = entry.unwrap(detail::require_type(function, Value::Type::Function));
  internal::JobQueue::current(runtime).enqueue(internal::make<internal::CallbackJob>(
      runtime, &runtime.realm(), callback.as<internal::Callable>()));
}

Value Context::async_value() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Object* value = internal::JobQueue::current(entry.runtime).async_value();
  return value != nullptr ? entry.wrap(value) : Value();
}

void Context::set_async_value(const Value& value) const {
  if (!value.is_undefined() && !value.is_object()) {
    throw Error("TypeError", value.describe() + " is not an object");
  }
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::JobQueue::current(entry.runtime)
      .set_async_value(value.is_object() ? entry.unwrap(value).as_object() : nullptr);
}

void Context::run_jobs() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Runtime& runtime = entry.runtime;
  if (&runtime.realm() == runtime.outermost_realm()) {
    return entry.check(runtime.service<internal::ApiState>().drain_jobs(&runtime.realm()));
  }
  // Inside a call of another context, the host's own calls have put their jobs in that one's queue.
  entry.check(internal::run_all_jobs(runtime, internal::JobQueue::of(&runtime.realm())));
  entry.check(internal::run_nested_jobs(runtime));
}

std::vector<Value> Context::take_unhandled_rejections() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Realm* realm = &entry.runtime.realm();
  std::vector<Value> unhandled;
  // Inside a call of another context, that one's queue has some of them.
  for (internal::Realm* owner : {realm, entry.runtime.outermost_realm()}) {
    auto& jobs = internal::JobQueue::of(owner);
    std::erase_if(jobs.rejections, [&](internal::JobQueue::Rejection rejection) {
      if (owner != realm && rejection.realm != realm) return false;
      if (!internal::is_handled(rejection)) unhandled.push_back(entry.wrap(rejection.promise));
      return true;
    });
    jobs.rejections.shrink_to_fit();
    jobs.examined_rejections = 0;
  }
  return unhandled;
}

}  // namespace hunch
