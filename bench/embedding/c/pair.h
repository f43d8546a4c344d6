// A context of Hunch's C interface beside one of QuickJS's, which have run the same script.
#pragma once

#include <hunch/hunch.h>

#include "../timing.h"

struct Pair {
  explicit Pair(const char* source) {
    hunch_create_runtime(nullptr, &runtime);
    hunch_create_context(runtime, &env);
    napi_get_global(env, &global);
    hunch_eval(env, source, NAPI_AUTO_LENGTH, nullptr, nullptr);
    JS_FreeValue(context, quickjs_eval(context, source));
  }
  Pair(const Pair&) = delete;
  ~Pair() {
    hunch_destroy_runtime(runtime);
    JS_FreeValue(context, their_global);
    JS_FreeContext(context);
    JS_FreeRuntime(quickjs);
  }

  napi_value ours(const char* name) const {
    napi_value value = nullptr;
    napi_get_named_property(env, global, name, &value);
    return value;
  }
  // The global object keeps it alive.
  JSValue theirs(const char* name) const {
    JSValue value = JS_GetPropertyStr(context, their_global, name);
    JS_FreeValue(context, value);
    return value;
  }
  void define(const char* name, napi_callback our_function, JSCFunction* their_function) const {
    napi_value function = nullptr;
    napi_create_function(env, name, NAPI_AUTO_LENGTH, our_function, nullptr, &function);
    napi_set_named_property(env, global, name, function);
    JS_SetPropertyStr(context, their_global, name,
                      JS_NewCFunction(context, their_function, name, 2));
  }

  // Each operation returns two. Ours gets a handle scope if it needs one, as theirs frees values.
  template <typename Ours, typename Theirs>
  void compare(const char* name, int count, Ours ours, Theirs theirs, int items = 1) const {
    print_row(name, time_steps(count, [&](int sum) { return sum + ours(); }) / items, "QuickJS",
              time_steps(count, [&](int sum) { return sum + theirs(); }) / items);
  }
  template <typename Operation>
  auto scoped(Operation operation) const {
    return [own = env, operation] {
      napi_handle_scope scope = nullptr;
      napi_open_handle_scope(own, &scope);
      int result = operation();
      napi_close_handle_scope(own, scope);
      return result;
    };
  }

  hunch_runtime runtime = nullptr;
  napi_env env = nullptr;
  napi_value global = nullptr;
  JSRuntime* quickjs = JS_NewRuntime();
  JSContext* context = JS_NewContext(quickjs);
  JSValue their_global = JS_GetGlobalObject(context);
};

inline int int_of(napi_env env, napi_value value) {
  int32_t number = 0;
  napi_get_value_int32(env, value, &number);
  return number;
}

inline napi_value make_int(napi_env env, int32_t number) {
  napi_value value = nullptr;
  napi_create_int32(env, number, &value);
  return value;
}

// Two if there is a value.
inline int made(napi_status status) { return status == napi_ok ? 2 : 0; }
inline int made(JSContext* context, JSValue value) {
  int result = JS_IsException(value) ? 0 : 2;
  JS_FreeValue(context, value);
  return result;
}

void compare_calls();
void compare_values();
