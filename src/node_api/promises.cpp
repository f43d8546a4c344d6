// Promises and jobs in the C interface.
#include "node_api/entry.h"
#include "runtime/objects/array.h"
#include "runtime/promises/promise.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

napi_status settle(napi_env handle, napi_deferred deferred, napi_value value, bool is_fulfilled) {
  return perform<Effect::RunsJobs>(handle, [&](Environment& env) -> Status {
    Value outcome = VALUE_OF(value);
    Reference* reference = env.state.references.find(deferred);
    REQUIRE(reference != nullptr && reference->kind == Reference::Kind::Deferred);
    auto* promise = reference->target.as<Promise>();
    env.state.references.remove(*reference);
    if (is_fulfilled) {
      TRY(promise->resolve(env.runtime, outcome));
    } else {
      promise->reject(env.runtime, outcome);
    }
    return napi_ok;
  });
}

}  // namespace

napi_status napi_create_promise(napi_env handle, napi_deferred* deferred, napi_value* result) {
  return perform<Effect::Builds>(handle, [&](Environment& env) -> Status {
    REQUIRE(deferred != nullptr && result != nullptr);
    Promise* promise = Promise::create(env.runtime);
    ReferenceTable& table = env.state.references;
    *deferred = reinterpret_cast<napi_deferred>(
        table.handle_of(table.add(env, Reference::Kind::Deferred, promise, 1, {}, false)));
    return env.give(promise, result);
  });
}

napi_status napi_resolve_deferred(napi_env handle, napi_deferred deferred, napi_value value) {
  return settle(handle, deferred, value, true);
}

napi_status napi_reject_deferred(napi_env handle, napi_deferred deferred, napi_value reason) {
  return settle(handle, deferred, reason, false);
}

napi_status napi_is_promise(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, [](Value given) { return given.is<Promise>(); });
}

napi_status hunch_run_jobs(napi_env handle) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    env.context().run_jobs();
    return napi_ok;
  });
}

napi_status hunch_await(napi_env handle, napi_value promise, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    hunch::Value settled = ApiAccess::wrap(env.realm, VALUE_OF(promise)).await();
    return env.give_if_wanted(ApiAccess::unwrap(settled), result);
  });
}

napi_status hunch_take_unhandled_rejections(napi_env handle, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    Array* reasons = Array::create(env.runtime);
    for (const hunch::Value& promise : env.context().take_unhandled_rejections()) {
      TRY(reasons->append(env.runtime, ApiAccess::unwrap(promise.promise_result())));
    }
    return env.give_if_wanted(reasons, result);
  });
}
