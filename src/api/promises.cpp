// Promises and jobs in the public interface.
#include "api/access.h"
#include "runtime/promises/promise.h"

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

void Context::enqueue_job(const Value& function) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Value job = entry.unwrap(detail::require_type(function, Value::Type::Function));
  entry.runtime.service<internal::Jobs>().enqueue(job.as<internal::Callable>());
}

void Context::run_jobs() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  entry.check(entry.runtime.service<internal::Jobs>().run_all());
}

std::vector<Value> Context::take_unhandled_rejections() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  std::vector<internal::Object*>& rejected =
      entry.runtime.service<internal::Jobs>().rejected_promises;
  std::vector<Value> unhandled;
  for (internal::Object* promise : rejected) {
    if (!internal::as<internal::Promise>(promise)->is_handled())
      unhandled.push_back(entry.wrap(promise));
  }
  rejected.clear();
  return unhandled;
}

}  // namespace hunch
