// An addon that uses what node_api.h adds, for the programs beside it.
#define NAPI_VERSION 10
#include <node_api.h>
#include <uv.h>

#include <atomic>
#include <cstdio>
#include <cstring>
#include <thread>
#include <vector>

namespace {

// Calls a function whose last parameter points to its result.
template <typename Result = napi_value, typename Function, typename... Arguments>
Result get(Function function, Arguments... arguments) {
  Result result = {};
  if (function(arguments..., &result) != napi_ok) napi_fatal_error("addon", 5, "a call failed", 13);
  return result;
}

struct Given {
  Given(napi_env own_env, napi_callback_info info) : env(own_env) {
    size_t count = std::size(values);
    napi_get_cb_info(env, info, &count, values, nullptr, nullptr);
  }
  int32_t number(size_t index) const {
    return get<int32_t>(napi_get_value_int32, env, values[index]);
  }
  napi_ref keep(size_t index) const {
    return get<napi_ref>(napi_create_reference, env, values[index], 1);
  }

  napi_env env;
  napi_value values[4];
};

napi_value make_number(napi_env env, int64_t number) { return get(napi_create_int64, env, number); }
napi_value resource_name(napi_env env) { return get(napi_create_string_utf8, env, "test", 4); }

// Deletes the reference.
void call_once(napi_env env, napi_ref callback, std::vector<napi_value> arguments) {
  napi_value function = get(napi_get_reference_value, env, callback);
  napi_delete_reference(env, callback);
  napi_call_function(env, get(napi_get_global, env), function, arguments.size(), arguments.data(),
                     nullptr);
}

std::atomic<bool> is_gate_open = true;

// square(number, callback, cancels): the callback gets the status and the square. Each completion
// cancels the last cancelled work again.
napi_value square(napi_env env, napi_callback_info info) {
  struct Job {
    int64_t number;
    napi_ref callback;
    std::thread::id caller = std::this_thread::get_id();
    napi_async_work work = nullptr;
  };
  static napi_async_work last_cancelled = nullptr;
  Given given(env, info);
  auto* job = new Job{given.number(0), given.keep(1)};
  auto execute = [](napi_env, void* data) {
    auto* own = static_cast<Job*>(data);
    is_gate_open.wait(false);
    if (std::this_thread::get_id() != own->caller) own->number *= own->number;
  };
  auto complete = [](napi_env env, napi_status status, void* data) {
    Job own = *static_cast<Job*>(data);
    delete static_cast<Job*>(data);
    napi_cancel_async_work(env, last_cancelled);
    napi_delete_async_work(env, own.work);
    call_once(env, own.callback, {make_number(env, status), make_number(env, own.number)});
  };
  job->work = get<napi_async_work>(napi_create_async_work, env, nullptr, resource_name(env),
                                   +execute, +complete, job);
  napi_queue_async_work(env, job->work);
  if (given.number(2) != 0) napi_cancel_async_work(env, last_cancelled = job->work);
  return nullptr;
}

napi_value set_gate(napi_env env, napi_callback_info info) {
  is_gate_open = Given(env, info).number(0) != 0;
  is_gate_open.notify_all();
  return nullptr;
}

// produce(callback, threads, count, done): each thread sends 1 to count through a short queue. With
// a negative count they never stop, and do not keep the program alive. A callback that returns a
// number aborts them.
napi_value produce(napi_env env, napi_callback_info info) {
  struct Producers {
    napi_ref done;
    napi_threadsafe_function function = nullptr;
    std::vector<std::thread> threads = {};
  };
  Given given(env, info);
  auto* all = new Producers{given.keep(3)};
  auto deliver = [](napi_env env, napi_value callback, void* context, void* data) {
    if (env == nullptr) return;
    napi_value item = make_number(env, reinterpret_cast<intptr_t>(data));
    if (napi_call_function(env, item, callback, 1, &item, &item) != napi_ok) return;
    if (get<napi_valuetype>(napi_typeof, env, item) != napi_number) return;
    napi_threadsafe_function function = static_cast<Producers*>(context)->function;
    if (napi_acquire_threadsafe_function(function) == napi_ok) {
      napi_release_threadsafe_function(function, napi_tsfn_abort);
    }
  };
  auto finalize = [](napi_env env, void* data, void*) {
    auto* own = static_cast<Producers*>(data);
    for (std::thread& thread : own->threads) thread.join();
    call_once(env, own->done, {});
    delete own;
  };
  all->function = get<napi_threadsafe_function>(napi_create_threadsafe_function, env,
                                                given.values[0], nullptr, resource_name(env), 4,
                                                given.number(1), all, +finalize, all, +deliver);
  if (given.number(2) < 0) napi_unref_threadsafe_function(env, all->function);
  for (int i = 0; i < given.number(1); i++) {
    all->threads.emplace_back([function = all->function, count = given.number(2)] {
      for (intptr_t item = 1; count < 0 || item <= count; item++) {
        void* data = reinterpret_cast<void*>(item);
        if (napi_call_threadsafe_function(function, data, napi_tsfn_blocking) != napi_ok) return;
      }
      napi_release_threadsafe_function(function, napi_tsfn_release);
    });
  }
  return nullptr;
}

// later(milliseconds, callback), with a timer of libuv's own.
napi_value later(napi_env env, napi_callback_info info) {
  struct Timer {
    uv_timer_t uv;
    napi_env env;
    napi_ref callback;
    napi_async_context context;
  };
  Given given(env, info);
  auto* timer =
      new Timer{{},
                env,
                given.keep(1),
                get<napi_async_context>(napi_async_init, env, nullptr, resource_name(env))};
  uv_timer_init(get<uv_loop_t*>(napi_get_uv_event_loop, env), &timer->uv);
  auto fire = [](uv_timer_t* handle) {
    auto [uv, env, callback, context] = *reinterpret_cast<Timer*>(handle);
    auto scope = get<napi_handle_scope>(napi_open_handle_scope, env);
    if (napi_make_callback(env, context, get(napi_get_global, env),
                           get(napi_get_reference_value, env, callback), 0, nullptr,
                           nullptr) == napi_ok) {
      std::puts("returned to C");
    }
    napi_close_handle_scope(env, scope);
    napi_delete_reference(env, callback);
    napi_async_destroy(env, context);
    uv_close(reinterpret_cast<uv_handle_t*>(handle),
             [](uv_handle_t* closed) { delete reinterpret_cast<Timer*>(closed); });
  };
  uv_timer_start(&timer->uv, fire, given.number(0), 0);
  return nullptr;
}

napi_value copy_buffer(napi_env env, napi_callback_info info) {
  void* data = nullptr;
  auto length = get<size_t>(napi_get_buffer_info, env, Given(env, info).values[0], &data);
  return get(napi_create_buffer_copy, env, length, data, nullptr);
}

// lend(callback): a buffer over C's memory, whose finalizer calls back.
napi_value lend(napi_env env, napi_callback_info info) {
  auto finalize = [](napi_env env, void* data, void* callback) {
    std::free(data);
    call_once(env, static_cast<napi_ref>(callback), {});
  };
  return get(napi_create_external_buffer, env, 4, strdup("lent"), +finalize,
             Given(env, info).keep(0));
}

napi_value add_hooks(napi_env env, napi_callback_info) {
  static char first[] = "first hook";
  static char removed[] = "removed hook";
  static char last[] = "last hook";
  auto print = [](void* text) { std::puts(static_cast<char*>(text)); };
  auto start_closing = [](napi_async_cleanup_hook_handle hook, void*) {
    static uv_timer_t timer;
    uv_timer_init(uv_default_loop(), &timer);
    timer.data = hook;
    uv_close(reinterpret_cast<uv_handle_t*>(&timer), [](uv_handle_t* handle) {
      std::puts("asynchronous hook");
      napi_remove_async_cleanup_hook(static_cast<napi_async_cleanup_hook_handle>(handle->data));
    });
  };
  for (char* text : {first, removed, last}) napi_add_env_cleanup_hook(env, print, text);
  napi_remove_env_cleanup_hook(env, print, removed);
  napi_add_async_cleanup_hook(env, start_closing, nullptr, nullptr);
  napi_set_instance_data(
      env, nullptr, [](napi_env, void*, void*) { std::puts("instance data"); }, nullptr);
  return nullptr;
}

napi_value fail_later(napi_env env, napi_callback_info info) {
  napi_fatal_exception(env, Given(env, info).values[0]);
  return nullptr;
}

}  // namespace

NAPI_MODULE_INIT() {
  const char* url = get<const char*>(node_api_get_module_file_name, env);
  const napi_property_descriptor members[] = {
      {.utf8name = "square", .method = square},
      {.utf8name = "setGate", .method = set_gate},
      {.utf8name = "produce", .method = produce},
      {.utf8name = "later", .method = later},
      {.utf8name = "copyBuffer", .method = copy_buffer},
      {.utf8name = "lend", .method = lend},
      {.utf8name = "addHooks", .method = add_hooks},
      {.utf8name = "failLater", .method = fail_later},
      {.utf8name = "url", .value = get(napi_create_string_utf8, env, url, NAPI_AUTO_LENGTH)}};
  napi_define_properties(env, exports, std::size(members), members);
  return exports;
}
