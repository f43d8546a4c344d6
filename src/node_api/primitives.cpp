// Node-API's functions for numbers, booleans, symbols, BigInts and dates, and the conversions.
#include <cmath>

#include "builtins/date/calendar.h"
#include "builtins/date/date.h"
#include "node_api/attachments.h"
#include "node_api/entry.h"
#include "runtime/errors.h"
#include "runtime/values/bigint.h"
#include "runtime/values/conversions.h"
#include "runtime/values/operators.h"

using namespace hunch::internal;
using namespace hunch::internal::node_api;

namespace {

[[gnu::always_inline]] inline napi_status give_plain(napi_env handle, Value value,
                                                     napi_value* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    *result = reinterpret_cast<napi_value>(value.bits());
    return napi_ok;
  });
}

// Node-API gives zero for what is not finite.
[[gnu::noinline]] int64_t saturate(double number) {
  platform::StandardFloatMode float_mode;
  if (!std::isfinite(number)) return 0;
  if (std::fabs(number) < 0x1p63) return static_cast<int64_t>(number);
  return number < 0 ? INT64_MIN : INT64_MAX;
}

[[gnu::noinline]] int32_t wrap_around(double number) {
  platform::StandardFloatMode float_mode;
  return double_to_int32(number);
}

template <typename Number, typename Convert>
[[gnu::always_inline]] inline napi_status read_number(napi_env handle, napi_value value,
                                                      Number* result, Convert convert) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    Value number = Value::from_bits(reinterpret_cast<uint64_t>(value));
    if (number.is_int32()) {
      *result = static_cast<Number>(number.as_int32());
    } else if (number.is_number()) {
      *result = static_cast<Number>(convert(number.as_double()));
    } else {
      return env.handles.find(value).is_hole() ? napi_invalid_arg : napi_number_expected;
    }
    return napi_ok;
  });
}

template <typename Integer, auto convert>
[[gnu::noinline]] napi_status read_any_as(napi_env handle, napi_value value, Integer* result) {
  return read_number(handle, value, result, convert);
}

// An int32 needs no call, and so no frame.
template <auto convert, typename Integer>
[[gnu::always_inline]] inline napi_status read_integer(napi_env handle, napi_value value,
                                                       Integer* result) {
  Environment* env = Environment::find(handle);
  Value number = Value::from_bits(reinterpret_cast<uint64_t>(value));
  if (HUNCH_UNLIKELY(env == nullptr || result == nullptr || !number.is_int32()))
    return read_any_as<Integer, convert>(handle, value, result);
  *result = static_cast<Integer>(number.as_int32());
  return env->last_status = napi_ok;
}

template <typename Integer>
napi_status read_bigint(napi_env handle, napi_value value, Integer* result, bool* is_lossless) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr && is_lossless != nullptr);
    const BigInt* bigint = CELL_OF(BigInt, value, napi_bigint_expected);
    *result = static_cast<Integer>(bigint->low_64_bits());
    bool looks_negative = std::is_signed_v<Integer> && bigint->low_64_bits() >> 63 != 0;
    *is_lossless = bigint->bit_length() <= 64 && bigint->is_negative() == looks_negative;
    return napi_ok;
  });
}

template <auto create, typename Integer>
[[gnu::noinline]] napi_status create_any_bigint(napi_env handle, Integer value,
                                                napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    return env.give(create(env.runtime, value), result);
  });
}

template <auto create, typename Integer>
napi_status create_bigint(napi_env handle, Integer value, napi_value* result) {
  Environment* env = find_with_free_cell(handle, BigInt::short_cell_size());
  if (env == nullptr || result == nullptr) return create_any_bigint<create>(handle, value, result);
  return env->succeed_with(create(env->runtime, value), result);
}

// `convert` takes the runtime and the value, and returns a `Result<Value>`.
template <typename Convert>
napi_status coerce(napi_env handle, napi_value value, napi_value* result, napi_status on_failure,
                   Convert convert) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Value given = VALUE_OF(value);
    return env.give(TRY_OR(convert(env.runtime, given), on_failure), result);
  });
}

napi_valuetype type_of_value(State& state, Value value) {
  if (value.is_number()) return napi_number;
  if (value.is_boolean()) return napi_boolean;
  if (value.is_nullish()) return value.is_null() ? napi_null : napi_undefined;
  if (value.is_string()) return napi_string;
  if (value.is_callable()) return napi_function;
  if (value.is_object()) return is_external(state, value.as_object()) ? napi_external : napi_object;
  return value.is_symbol() ? napi_symbol : napi_bigint;
}

}  // namespace

napi_status napi_get_undefined(napi_env handle, napi_value* result) {
  return give_plain(handle, Value::undefined(), result);
}

napi_status napi_get_null(napi_env handle, napi_value* result) {
  return give_plain(handle, Value::null(), result);
}

napi_status napi_get_boolean(napi_env handle, bool value, napi_value* result) {
  return give_plain(handle, Value::boolean(value), result);
}

napi_status napi_create_double(napi_env handle, double value, napi_value* result) {
  // Unlike `Value::number`, this works in any floating-point mode.
  return give_plain(handle, Value::from_bits(static_cast<uint64_t>(hunch::detail::box(value))),
                    result);
}

napi_status napi_create_int32(napi_env handle, int32_t value, napi_value* result) {
  return give_plain(handle, Value::int32(value), result);
}

napi_status napi_create_uint32(napi_env handle, uint32_t value, napi_value* result) {
  return give_plain(handle, Value::integer(value), result);
}

napi_status napi_create_int64(napi_env handle, int64_t value, napi_value* result) {
  return give_plain(handle, Value::integer(value), result);
}

napi_status napi_get_value_double(napi_env handle, napi_value value, double* result) {
  return read_number(handle, value, result, std::identity());
}

napi_status napi_get_value_int32(napi_env handle, napi_value value, int32_t* result) {
  return read_integer<wrap_around>(handle, value, result);
}

napi_status napi_get_value_uint32(napi_env handle, napi_value value, uint32_t* result) {
  return read_integer<wrap_around>(handle, value, result);
}

napi_status napi_get_value_int64(napi_env handle, napi_value value, int64_t* result) {
  return read_integer<saturate>(handle, value, result);
}

napi_status napi_get_value_bool(napi_env handle, napi_value value, bool* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    Value truth = VALUE_OF(value);
    REQUIRE_OR(truth.is_boolean(), napi_boolean_expected);
    *result = truth.is_true();
    return napi_ok;
  });
}

napi_status napi_typeof(napi_env handle, napi_value value, napi_valuetype* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    *result = type_of_value(env.state, VALUE_OF(value));
    return napi_ok;
  });
}

napi_status napi_strict_equals(napi_env handle, napi_value left, napi_value right, bool* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    *result = strictly_equal(VALUE_OF(left), VALUE_OF(right));
    return napi_ok;
  });
}

napi_status napi_coerce_to_bool(napi_env handle, napi_value value, napi_value* result) {
  return coerce(handle, value, result, napi_boolean_expected, [](Runtime&, Value given) {
    return Result<Value>(Value::boolean(to_boolean(given)));
  });
}

napi_status napi_coerce_to_number(napi_env handle, napi_value value, napi_value* result) {
  return coerce(handle, value, result, napi_number_expected,
                [](Runtime& runtime, Value given) -> Result<Value> {
                  return Value::number(TRY(to_number(runtime, given)));
                });
}

napi_status napi_coerce_to_object(napi_env handle, napi_value value, napi_value* result) {
  return coerce(handle, value, result, napi_object_expected, to_object);
}

napi_status napi_coerce_to_string(napi_env handle, napi_value value, napi_value* result) {
  return coerce(handle, value, result, napi_string_expected, to_unread_string);
}

napi_status napi_create_symbol(napi_env handle, napi_value description, napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    String* text = nullptr;
    if (description != nullptr) {
      String* given = CELL_OF(String, description, napi_string_expected);
      text = TRY(given->flat());
    }
    return env.give(Symbol::create(env.runtime, text), result);
  });
}

napi_status node_api_symbol_for(napi_env handle, const char* utf8, size_t length,
                                napi_value* result) {
  return perform<Effect::Allocates>(handle, [&](Environment& env) -> Status {
    std::optional text = text_of(utf8, length);
    REQUIRE(text && result != nullptr);
    String* name = TRY(string_from_utf8(env.runtime, *text));
    return env.give(Symbol::registered(env.runtime, name), result);
  });
}

napi_status napi_create_bigint_int64(napi_env handle, int64_t value, napi_value* result) {
  return create_bigint<BigInt::from_int64>(handle, value, result);
}

napi_status napi_create_bigint_uint64(napi_env handle, uint64_t value, napi_value* result) {
  return create_bigint<BigInt::from_uint64>(handle, value, result);
}

napi_status napi_create_bigint_words(napi_env handle, int sign_bit, size_t count,
                                     const uint64_t* words, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(words != nullptr && result != nullptr && count <= INT_MAX);
    if (count > BigInt::max_bits / 64) {
      return throw_range_error(env.runtime, "Maximum BigInt size exceeded");
    }
    return env.give(BigInt::from_limbs(env.runtime, {words, count}, sign_bit % 2 != 0), result);
  });
}

napi_status napi_get_value_bigint_int64(napi_env handle, napi_value value, int64_t* result,
                                        bool* is_lossless) {
  return read_bigint(handle, value, result, is_lossless);
}

napi_status napi_get_value_bigint_uint64(napi_env handle, napi_value value, uint64_t* result,
                                         bool* is_lossless) {
  return read_bigint(handle, value, result, is_lossless);
}

napi_status napi_get_value_bigint_words(napi_env handle, napi_value value, int* sign_bit,
                                        size_t* count, uint64_t* words) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(count != nullptr);
    const BigInt* bigint = CELL_OF(BigInt, value, napi_bigint_expected);
    REQUIRE((sign_bit == nullptr) == (words == nullptr));
    std::span limbs = bigint->limbs();
    if (words != nullptr) {
      *sign_bit = bigint->is_negative();
      std::copy_n(limbs.data(), std::min(*count, limbs.size()), words);
    }
    *count = limbs.size();
    return napi_ok;
  });
}

napi_status napi_create_date(napi_env handle, double time, napi_value* result) {
  return perform<Effect::RunsScript>(handle, [&](Environment& env) -> Status {
    REQUIRE(result != nullptr);
    Object* prototype = env.realm->intrinsic(Intrinsic::DatePrototype);
    return env.give(make_object<builtins::Date>(env.runtime, prototype, builtins::clip_time(time)),
                    result);
  });
}

napi_status napi_is_date(napi_env handle, napi_value value, bool* result) {
  return test_value(handle, value, result, [](Value given) { return given.is<builtins::Date>(); });
}

napi_status napi_get_date_value(napi_env handle, napi_value value, double* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    *result = CELL_OF(builtins::Date, value, napi_date_expected)->time();
    return napi_ok;
  });
}

napi_status napi_get_version(napi_env handle, uint32_t* result) {
  return inspect(handle, [&](Environment&) {
    REQUIRE(result != nullptr);
    *result = NAPI_VERSION;
    return napi_ok;
  });
}
