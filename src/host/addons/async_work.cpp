// Node-API's work on other threads, which are those of libuv's pool.
#include <memory>
#include <unordered_map>

#include "host/addons/addons.h"
#include "node_api/entry.h"

using hunch::host::Addons;
using namespace hunch::internal::node_api;

namespace {

struct Work {
  napi_env env;
  napi_async_execute_callback execute;
  napi_async_complete_callback complete;  // may be null
  void* data;
  hunch::Value async_value;
  uv_work_t request = {};
  // Set from queueing to completion, during which the addon may delete it.
  std::shared_ptr<Work> self = nullptr;
  // Once libuv has given the request back, cancelling it would queue it again.
  enum class Stage { Outside, InPool, Cancelled } stage = Stage::Outside;
};

// It is never destroyed, since a thread may be at work when the process exits.
auto& all_work() {
  static auto& works = *new std::unordered_map<napi_async_work, std::shared_ptr<Work>>;
  return works;
}

void execute_work(uv_work_t* request) {
  const auto* work = static_cast<Work*>(request->data);
  work->execute(work->env, work->data);
}

void complete_work(uv_work_t* request, int outcome) {
  auto* pending = static_cast<Work*>(request->data);
  if (outcome != UV_ECANCELED) pending->stage = Work::Stage::Outside;
  auto task = [pending, outcome] {
    std::shared_ptr<Work> work = std::move(pending->self);
    work->stage = Work::Stage::Outside;
    if (work->complete == nullptr) return;
    Addons::only().call(work->env, work->async_value, [&] {
      work->complete(work->env, outcome == UV_ECANCELED ? napi_cancelled : napi_ok, work->data);
    });
  };
  Addons::only().loop.post(task, true);
}

// The body takes a shared pointer to the work.
template <typename Body>
napi_status with_work(napi_env handle, napi_async_work work, Body body) {
  return inspect(handle, [&](Environment&) {
    auto found = all_work().find(work);
    REQUIRE(found != all_work().end());
    return body(found->second);
  });
}

}  // namespace

napi_status napi_create_async_work(napi_env handle, napi_value, napi_value,
                                   napi_async_execute_callback execute,
                                   napi_async_complete_callback complete, void* data,
                                   napi_async_work* result) {
  return perform<Effect::Allocates>(handle, [&](Environment&) -> Status {
    REQUIRE(execute != nullptr && result != nullptr);
    Addons& addons = Addons::only();
    *result = addons.new_handle<napi_async_work>();
    all_work()[*result] =
        std::make_shared<Work>(Work{handle, execute, complete, data, addons.context.async_value()});
    return napi_ok;
  });
}

napi_status napi_delete_async_work(napi_env handle, napi_async_work work) {
  return with_work(handle, work, [&](const std::shared_ptr<Work>& found) {
    found->complete = nullptr;
    all_work().erase(work);
    return napi_ok;
  });
}

napi_status napi_queue_async_work(napi_env handle, napi_async_work work) {
  return with_work(handle, work, [](const std::shared_ptr<Work>& found) {
    REQUIRE_OR(found->self == nullptr, napi_generic_failure);
    found->self = found;
    found->stage = Work::Stage::InPool;
    found->request.data = found.get();
    uv_queue_work(Addons::only().loop.uv(), &found->request, execute_work, complete_work);
    return napi_ok;
  });
}

napi_status napi_cancel_async_work(napi_env handle, napi_async_work work) {
  return with_work(handle, work, [](const std::shared_ptr<Work>& found) {
    auto* request = reinterpret_cast<uv_req_t*>(&found->request);
    if (found->stage == Work::Stage::InPool && uv_cancel(request) == 0) {
      found->stage = Work::Stage::Cancelled;
    }
    return found->stage == Work::Stage::Cancelled ? napi_ok : napi_generic_failure;
  });
}
