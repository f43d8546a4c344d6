// Node-API's functions for errors, exceptions and statuses.
#include "node_api/errors.h"

#include "node_api/entry.h"
#include "runtime/errors.h"

namespace hunch::internal::node_api {
namespace {

// Addons pass these on to scripts, which test for them, so they are Node's own words.
constexpr const char* status_messages[] = {
    nullptr,
    "Invalid argument",
    "An object was expected",
    "A string was expected",
    "A string or symbol was expected",
    "A function was expected",
    "A number was expected",
    "A boolean was expected",
    "An array was expected",
    "Unknown failure",
    "An exception is pending",
    "The async work item was cancelled",
    "napi_escape_handle already called on scope",
    "Invalid handle scope usage",
    "Invalid callback scope usage",
    "Thread-safe function queue is full",
    "Thread-safe function handle is closing",
    "A bigint was expected",
    "A date was expected",
    "An arraybuffer was expected",
    "A detachable arraybuffer was expected",
    "Main thread would deadlock",
    "External buffers are not allowed",
    "Cannot run JavaScript",
};
static_assert(std::size(status_messages) == napi_cannot_run_js + 1);

// The code may be null.
Object* create_coded(Runtime& runtime, Intrinsic prototype, String* code, String* message) {
  Object* error = ErrorObject::create(runtime, intrinsic(runtime, prototype), message);
  if (code != nullptr) error->define_directly(PropertyKey::from_ascii(runtime, "code"), code);
  return error;
}

napi_status create_error(napi_env handle, Intrinsic prototype, napi_value code, napi_value message,
                         napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    String* text = CELL_OF(String, message, napi_string_expected);
    String* name = code != nullptr ? CELL_OF(String, code, napi_string_expected) : nullptr;
    return env.give(create_coded(env.runtime, prototype, name, text), result);
  });
}

napi_status throw_new(napi_env handle, Intrinsic prototype, const char* code, const char* message) {
  return perform<Effect::Throws>(handle, [&](Environment& env) -> Status {
    REQUIRE(message != nullptr);
    static_cast<void>(throw_coded(env.runtime, prototype, code, message));
    return Status::thrown(napi_ok);
  });
}

}  // namespace

Exception throw_coded(Runtime& runtime, Intrinsic prototype, const char* code,
                      std::string_view message) {
  String* name = code != nullptr ? TRY(string_from_utf8(runtime, code)) : nullptr;
  String* text = TRY(string_from_utf8(runtime, message));
  return runtime.throw_value(create_coded(runtime, prototype, name, text));
}

}  // namespace hunch::internal::node_api

using namespace hunch::internal;
using namespace hunch::internal::node_api;

napi_status napi_get_last_error_info(napi_env handle, const napi_extended_error_info** result) {
  Environment* env = Environment::find(handle);
  if (env == nullptr) return status_of_lost(handle);
  if (result == nullptr) return env->last_status = napi_invalid_arg;
  env->error_info = {.error_message = status_messages[env->last_status],
                     .error_code = env->last_status};
  *result = &env->error_info;
  return napi_ok;
}

napi_status napi_create_error(napi_env handle, napi_value code, napi_value message,
                              napi_value* result) {
  return create_error(handle, Intrinsic::ErrorPrototype, code, message, result);
}

napi_status napi_create_type_error(napi_env handle, napi_value code, napi_value message,
                                   napi_value* result) {
  return create_error(handle, Intrinsic::TypeErrorPrototype, code, message, result);
}

napi_status napi_create_range_error(napi_env handle, napi_value code, napi_value message,
                                    napi_value* result) {
  return create_error(handle, Intrinsic::RangeErrorPrototype, code, message, result);
}

napi_status node_api_create_syntax_error(napi_env handle, napi_value code, napi_value message,
                                         napi_value* result) {
  return create_error(handle, Intrinsic::SyntaxErrorPrototype, code, message, result);
}

napi_status napi_throw(napi_env handle, napi_value error) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE_OR(env.exception.is_hole(), napi_pending_exception);
    env.exception = VALUE_OF(error);
    return napi_ok;
  });
}

napi_status napi_throw_error(napi_env handle, const char* code, const char* message) {
  return throw_new(handle, Intrinsic::ErrorPrototype, code, message);
}

napi_status napi_throw_type_error(napi_env handle, const char* code, const char* message) {
  return throw_new(handle, Intrinsic::TypeErrorPrototype, code, message);
}

napi_status napi_throw_range_error(napi_env handle, const char* code, const char* message) {
  return throw_new(handle, Intrinsic::RangeErrorPrototype, code, message);
}

napi_status node_api_throw_syntax_error(napi_env handle, const char* code, const char* message) {
  return throw_new(handle, Intrinsic::SyntaxErrorPrototype, code, message);
}

napi_status napi_is_error(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, [](Value given) { return given.is<ErrorObject>(); });
}

napi_status napi_is_exception_pending(napi_env handle, bool* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    *result = !env.exception.is_hole();
    return napi_ok;
  });
}

napi_status napi_get_and_clear_last_exception(napi_env handle, napi_value* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    Value thrown = std::exchange(env.exception, Value::hole());
    return env.give(thrown.is_hole() ? Value::undefined() : thrown, result);
  });
}

napi_status hunch_take_error(napi_env handle, hunch_error* result) {
  static_assert(hunch_memory_limit - hunch_exception ==
                static_cast<int>(hunch::Error::Kind::MemoryLimit));
  if (result != nullptr) *result = {hunch_no_error, nullptr, "", ""};
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Value thrown = env.exception;
    if (thrown.is_hole()) return napi_ok;
    hunch::Error error = env.stop && thrown == env.stop_error
                             ? *env.stop
                             : hunch::Error(ApiAccess::wrap(env.realm, thrown));
    env.exception = Value::hole();
    env.error_summary = error.what();
    env.error_report = error.report();
    result->kind = static_cast<hunch_error_kind>(hunch_exception + static_cast<int>(error.kind()));
    result->summary = env.error_summary.c_str();
    result->report = env.error_report.c_str();
    return env.give(thrown, &result->value);
  });
}
