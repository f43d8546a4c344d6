// Promises and jobs in the public interface.
#include "api/api_state.h"
#include "runtime/promises/promise.h"

namespace hunch::internal {
namespace {

bool is_handled(Object* promise) { return as<Promise>(promise)->is_handled(); }

Result<void> report_rejections(Runtime& runtime, ChargedVector<Object*>& rejected) {
  auto handler = runtime.service<ApiState>().on_unhandled_rejection;
  Realm* realm = &runtime.realm();
  ValueList waiting(runtime);
  for (Object* promise : rejected) waiting.push_back(promise);
  rejected.clear();
  rejected.shrink_to_fit();
  for (Value promise : waiting) {
    if (is_handled(promise.as_object())) continue;
    TRY(runtime.poll());
    TRY(call_out(runtime, [&]() -> Result<void> {
      handler(hunch::Error(ApiAccess::wrap(realm, promise.as<Promise>()->result())));
      return {};
    }));
  }
  return {};
}

[[gnu::noinline]] Result<void> attend_to_rejections(Runtime& runtime, Jobs& jobs) {
  ChargedVector<Object*>& rejected = jobs.rejected_promises;
  while (!rejected.empty() && runtime.service<ApiState>().on_unhandled_rejection) {
    TRY(report_rejections(runtime, rejected));
    TRY(jobs.run_all());
  }
  // They are roots, and a host may never ask for them.
  constexpr size_t kept = 1024;
  if (rejected.size() > 2 * kept) {
    std::erase_if(rejected, is_handled);
    rejected.resize(std::min(rejected.size(), kept));
    rejected.shrink_to_fit();
  }
  return {};
}

}  // namespace

Result<void> drain_jobs(Runtime& runtime) {
  Jobs& jobs = runtime.service<Jobs>();
  TRY(jobs.run_all());
  return jobs.rejected_promises.empty() ? Result<void>() : attend_to_rejections(runtime, jobs);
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
  if (promise->state() == Promise::State::Pending) entry.check(drain_jobs(entry.runtime));
  if (promise->state() == Promise::State::Pending) {
    throw Error("Error", "The promise is still pending, and no job is left that could settle it");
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
  internal::ApiState::of(global_).on_unhandled_rejection = std::move(handler);
}

void Context::enqueue_job(const Value& function) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Value job = entry.unwrap(detail::require_type(function, Value::Type::Function));
  entry.runtime.service<internal::Jobs>().enqueue(job.as<internal::Callable>());
}

void Context::run_jobs() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  entry.check(drain_jobs(entry.runtime));
}

std::vector<Value> Context::take_unhandled_rejections() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  auto& rejected = entry.runtime.service<internal::Jobs>().rejected_promises;
  std::vector<Value> unhandled;
  for (internal::Object* promise : rejected) {
    if (!internal::is_handled(promise)) unhandled.push_back(entry.wrap(promise));
  }
  rejected.clear();
  rejected.shrink_to_fit();
  return unhandled;
}

}  // namespace hunch
