// A runtime and a context of the C interface, with short ways to what tests need.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "hunch/hunch.h"

#define EXPECT_OK(call) EXPECT_EQ((call), napi_ok)

// Calls a function whose last parameter points to its result.
template <typename Result = napi_value, typename Function, typename... Arguments>
Result result_of(Function function, Arguments... arguments) {
  Result result = {};
  EXPECT_OK(function(arguments..., &result));
  return result;
}

inline napi_value evaluate(napi_env env, const std::string& source) {
  napi_value result = nullptr;
  if (hunch_eval(env, source.data(), source.size(), "test.js", &result) != napi_ok) {
    ADD_FAILURE() << result_of<hunch_error>(hunch_take_error, env).report;
  }
  return result;
}

inline std::string text_of(napi_env env, napi_value value) {
  napi_value string = result_of(napi_coerce_to_string, env, value);
  std::string text(result_of<size_t>(napi_get_value_string_utf8, env, string, nullptr, 0), '\0');
  EXPECT_OK(napi_get_value_string_utf8(env, string, text.data(), text.size() + 1, nullptr));
  return text;
}

// A finalizer whose data is a counter.
inline void count_call(napi_env, void* counter, void*) { ++*static_cast<int*>(counter); }

class Scope {
 public:
  explicit Scope(napi_env env)
      : env_(env), scope_(result_of<napi_handle_scope>(napi_open_handle_scope, env)) {}
  Scope(const Scope&) = delete;
  ~Scope() { EXPECT_OK(napi_close_handle_scope(env_, scope_)); }

 private:
  const napi_env env_;
  const napi_handle_scope scope_;
};

class CInterface : public testing::Test {
 protected:
  explicit CInterface(hunch_options options = {})
      : runtime(result_of<hunch_runtime>(hunch_create_runtime, &options)), env(new_context()) {}
  ~CInterface() override { hunch_destroy_runtime(runtime); }

  napi_env new_context() { return result_of<napi_env>(hunch_create_context, runtime); }
  napi_value eval(const std::string& source) { return evaluate(env, source); }
  std::string show(const std::string& source) { return text_of(env, eval(source)); }
  napi_status run(const char* source) {
    return hunch_eval(env, source, NAPI_AUTO_LENGTH, "test.js", nullptr);
  }
  hunch_error take_error() { return result_of<hunch_error>(hunch_take_error, env); }
  napi_value string(const char* text) {
    return result_of(napi_create_string_utf8, env, text, NAPI_AUTO_LENGTH);
  }
  void set(const char* name, napi_value value) {
    EXPECT_OK(napi_set_named_property(env, result_of(napi_get_global, env), name, value));
  }
  void define(const char* name, napi_callback callback, void* data = nullptr) {
    set(name, result_of(napi_create_function, env, name, NAPI_AUTO_LENGTH, callback, data));
  }

  const hunch_runtime runtime;
  const napi_env env;
};

// Of a callback.
struct Given {
  Given(napi_env env, napi_callback_info info) {
    EXPECT_OK(napi_get_cb_info(env, info, &count, arguments, &self, &data));
  }
  size_t count = 2;
  napi_value arguments[2] = {};
  napi_value self = nullptr;
  void* data = nullptr;
};
