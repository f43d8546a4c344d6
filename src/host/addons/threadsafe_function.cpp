// Node-API's thread-safe functions: queues of calls from any thread to the script's.
#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>

#include "host/addons/addons.h"
#include "node_api/entry.h"

using hunch::host::Addons;
using namespace hunch::internal::node_api;

namespace {

class ThreadsafeFunction : public std::enable_shared_from_this<ThreadsafeFunction> {
 public:
  struct Plan {
    napi_threadsafe_function handle;
    napi_env env;
    napi_ref function;  // may be null, if `deliver` is not
    napi_threadsafe_function_call_js deliver;
    size_t capacity;      // zero for no limit
    Finalizer finalizer;  // its hint is the context
  };

  ThreadsafeFunction(const Plan& plan, size_t thread_count)
      : plan_(plan), thread_count_(thread_count) {}

  // Null once it is finalized and every thread has let go of it.
  static std::shared_ptr<ThreadsafeFunction> find(napi_threadsafe_function handle);

  // For any thread.
  void* context() const { return plan_.finalizer.hint; }
  napi_status push(void* data, bool may_wait);
  napi_status acquire();
  napi_status release(bool aborts);

  // For the script's thread.
  bool start();
  void set_keeps_alive(bool keeps_alive);

 private:
  struct Table {
    std::mutex mutex;
    std::unordered_map<napi_threadsafe_function, std::shared_ptr<ThreadsafeFunction>> functions;
  };
  // It is never destroyed, since threads may outlast `main`.
  static Table& table() {
    static Table& only = *new Table;
    return only;
  }
  static void finalize_at_exit(void* function) {
    static_cast<ThreadsafeFunction*>(function)->finalize();
  }

  uv_handle_t* handle() { return reinterpret_cast<uv_handle_t*>(&wakeup_); }
  void schedule();
  void deliver_one();
  void review();
  void finalize();
  void forget_if_unused();

  const Plan plan_;
  const std::thread::id script_thread_ = std::this_thread::get_id();

  // The script's thread alone uses these.
  hunch::Value async_value_;
  bool is_scheduled_ = false;
  bool is_finalized_ = false;

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::deque<void*> queue_;
  uv_async_t wakeup_;  // not to be sent once it is closing
  size_t thread_count_;
  bool is_closing_ = false;
  bool is_closed_ = false;
};

std::shared_ptr<ThreadsafeFunction> ThreadsafeFunction::find(napi_threadsafe_function handle) {
  std::lock_guard lock(table().mutex);
  auto found = table().functions.find(handle);
  return found != table().functions.end() ? found->second : nullptr;
}

// The mutex is held, by a caller that has a pointer of its own.
void ThreadsafeFunction::forget_if_unused() {
  if (!is_closed_ || thread_count_ != 0) return;
  std::lock_guard lock(table().mutex);
  table().functions.erase(plan_.handle);
}

napi_status ThreadsafeFunction::push(void* data, bool may_wait) {
  std::unique_lock lock(mutex_);
  while (plan_.capacity != 0 && queue_.size() >= plan_.capacity && !is_closing_) {
    REQUIRE_OR(may_wait, napi_queue_full);
    REQUIRE_OR(std::this_thread::get_id() != script_thread_, napi_would_deadlock);
    has_room_.wait(lock);
  }
  if (is_closing_) {
    // The thread is not to release it after this.
    REQUIRE(thread_count_ != 0);
    thread_count_--;
    forget_if_unused();
    return napi_closing;
  }
  queue_.push_back(data);
  uv_async_send(&wakeup_);
  return napi_ok;
}

napi_status ThreadsafeFunction::acquire() {
  std::lock_guard lock(mutex_);
  REQUIRE_OR(!is_closing_, napi_closing);
  thread_count_++;
  return napi_ok;
}

napi_status ThreadsafeFunction::release(bool aborts) {
  std::lock_guard lock(mutex_);
  REQUIRE(thread_count_ != 0);
  thread_count_--;
  if (!is_closing_ && (aborts || thread_count_ == 0)) {
    is_closing_ = aborts;
    has_room_.notify_all();
    uv_async_send(&wakeup_);
  }
  forget_if_unused();
  return napi_ok;
}

bool ThreadsafeFunction::start() {
  Addons& addons = Addons::only();
  auto wake = [](uv_async_t* handle) {
    static_cast<ThreadsafeFunction*>(handle->data)->schedule();
  };
  if (uv_async_init(addons.loop.uv(), &wakeup_, wake) != 0) return false;
  wakeup_.data = this;
  async_value_ = addons.context.async_value();
  addons.add_hook(finalize_at_exit, this);
  std::lock_guard lock(table().mutex);
  table().functions.emplace(plan_.handle, shared_from_this());
  return true;
}

void ThreadsafeFunction::set_keeps_alive(bool keeps_alive) {
  keeps_alive ? uv_ref(handle()) : uv_unref(handle());
}

// Each call is a task. Those that come meanwhile wait for the next round, so that a busy thread
// cannot starve the timers. It is the handle that keeps the program alive, if anything does.
void ThreadsafeFunction::schedule() {
  constexpr size_t most_in_a_round = 1000;
  if (std::exchange(is_scheduled_, true)) return;
  size_t count = 0;
  {
    std::lock_guard lock(mutex_);
    count = std::min(queue_.size(), most_in_a_round);
  }
  auto& loop = Addons::only().loop;
  // The last task holds it for the others.
  for (size_t i = 0; i < count; i++) loop.post([this] { deliver_one(); }, false);
  loop.post([self = shared_from_this()] { self->review(); }, false);
}

void ThreadsafeFunction::deliver_one() {
  std::unique_lock lock(mutex_);
  if (is_closing_) return;
  void* data = queue_.front();
  queue_.pop_front();
  lock.unlock();
  has_room_.notify_one();

  napi_env env = plan_.env;
  Addons::only().call(env, async_value_, [&] {
    napi_value function = nullptr;
    if (plan_.function != nullptr) napi_get_reference_value(env, plan_.function, &function);
    if (plan_.deliver != nullptr) return plan_.deliver(env, function, context(), data);
    napi_value undefined = nullptr;
    napi_get_undefined(env, &undefined);
    napi_call_function(env, undefined, function, 0, nullptr, nullptr);
  });
}

void ThreadsafeFunction::review() {
  is_scheduled_ = false;
  std::unique_lock lock(mutex_);
  if (!is_closing_ && !queue_.empty()) uv_async_send(&wakeup_);
  if (queue_.empty() && thread_count_ == 0) is_closing_ = true;
  if (!is_closing_) return;
  lock.unlock();
  finalize();
}

void ThreadsafeFunction::finalize() {
  if (std::exchange(is_finalized_, true)) return;
  std::unique_lock lock(mutex_);
  is_closing_ = true;
  std::deque<void*> undelivered = std::exchange(queue_, {});
  lock.unlock();
  has_room_.notify_all();

  Addons::only().remove_hook(finalize_at_exit, this);
  uv_close(handle(), [](uv_handle_t* handle) {
    std::shared_ptr self = static_cast<ThreadsafeFunction*>(handle->data)->shared_from_this();
    std::lock_guard closed(self->mutex_);
    self->is_closed_ = true;
    self->forget_if_unused();
  });
  // Without an environment, the addon only frees the data.
  for (void* data : undelivered) {
    if (plan_.deliver != nullptr) plan_.deliver(nullptr, nullptr, context(), data);
  }
  Addons::only().call(plan_.env, std::exchange(async_value_, {}), [&] {
    const Finalizer& finalizer = plan_.finalizer;
    if (finalizer.function != nullptr) finalizer.function(plan_.env, finalizer.data, context());
    if (plan_.function != nullptr) napi_delete_reference(plan_.env, plan_.function);
  });
}

// The body takes the function.
template <typename Body>
napi_status with_function(napi_threadsafe_function handle, napi_status if_gone, Body body) {
  REQUIRE(handle != nullptr);
  std::shared_ptr function = ThreadsafeFunction::find(handle);
  return function != nullptr ? body(*function) : if_gone;
}

napi_status set_keeps_alive(napi_env env, napi_threadsafe_function handle, bool keeps_alive) {
  return inspect(env, [&](Environment&) {
    return with_function(handle, napi_invalid_arg, [&](ThreadsafeFunction& function) {
      function.set_keeps_alive(keeps_alive);
      return napi_ok;
    });
  });
}

}  // namespace

napi_status napi_create_threadsafe_function(napi_env handle, napi_value function, napi_value,
                                            napi_value name, size_t capacity, size_t thread_count,
                                            void* finalize_data, napi_finalize finalize,
                                            void* context, napi_threadsafe_function_call_js deliver,
                                            napi_threadsafe_function* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(name != nullptr && thread_count != 0 && result != nullptr);
    REQUIRE(function != nullptr ? VALUE_OF(function).is_callable() : deliver != nullptr);
    ThreadsafeFunction::Plan plan = {
        .handle = Addons::only().new_handle<napi_threadsafe_function>(),
        .env = handle,
        .deliver = deliver,
        .capacity = capacity,
        .finalizer = {finalize, finalize_data, context}};
    if (function != nullptr) napi_create_reference(handle, function, 1, &plan.function);
    if (!std::make_shared<ThreadsafeFunction>(plan, thread_count)->start()) {
      napi_delete_reference(handle, plan.function);
      return napi_generic_failure;
    }
    *result = plan.handle;
    return napi_ok;
  });
}

napi_status napi_get_threadsafe_function_context(napi_threadsafe_function handle, void** result) {
  REQUIRE(result != nullptr);
  return with_function(handle, napi_invalid_arg, [&](ThreadsafeFunction& function) {
    *result = function.context();
    return napi_ok;
  });
}

napi_status napi_call_threadsafe_function(napi_threadsafe_function handle, void* data,
                                          napi_threadsafe_function_call_mode mode) {
  return with_function(handle, napi_closing, [&](ThreadsafeFunction& function) {
    return function.push(data, mode == napi_tsfn_blocking);
  });
}

napi_status napi_acquire_threadsafe_function(napi_threadsafe_function handle) {
  return with_function(handle, napi_closing,
                       [](ThreadsafeFunction& function) { return function.acquire(); });
}

napi_status napi_release_threadsafe_function(napi_threadsafe_function handle,
                                             napi_threadsafe_function_release_mode mode) {
  return with_function(handle, napi_invalid_arg, [&](ThreadsafeFunction& function) {
    return function.release(mode == napi_tsfn_abort);
  });
}

napi_status napi_ref_threadsafe_function(napi_env env, napi_threadsafe_function handle) {
  return set_keeps_alive(env, handle, true);
}

napi_status napi_unref_threadsafe_function(napi_env env, napi_threadsafe_function handle) {
  return set_keeps_alive(env, handle, false);
}
