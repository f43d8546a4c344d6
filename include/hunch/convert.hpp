// Conversions between C++ types and values, and from lambdas to functions.
#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "hunch/context.hpp"

namespace hunch {

// Specialize it for a type of your own, with either or both of:
//
//   static T from_script(const Value& value);
//   static Value to_script(const Context& context, const T& value);
template <typename T>
struct Converter;

namespace detail {

// Each throws an `Error` if the value is not as wanted.
HUNCH_EXPORT const Value& require_type(const Value& value, Value::Type type);
HUNCH_EXPORT double require_integer(const Value& value, double lowest, double highest);
HUNCH_EXPORT uint32_t require_array(const Value& value);  // returns its length

// Beyond 2^53, a number no longer tells one integer from the next.
template <std::integral T>
double require_integer_of(const Value& value) {
  constexpr double safest = 9007199254740991;
  constexpr auto lowest = static_cast<double>(std::numeric_limits<T>::min());
  constexpr auto highest = static_cast<double>(std::numeric_limits<T>::max());
  return require_integer(value, lowest < -safest ? -safest : lowest,
                         highest > safest ? safest : highest);
}

template <typename Result, typename... Parameters>
Value bind(const Context& context, std::string_view name,
           std::function<Result(Parameters...)> function) {
  constexpr bool takes_call = std::is_same_v<std::tuple<Parameters...>, std::tuple<const Call&>>;
  auto invoke = [function = std::move(function)](const Call& call) -> Result {
    if constexpr (takes_call) {
      return function(call);
    } else {
      return [&]<size_t... index>(std::index_sequence<index...>) -> Result {
        // Braces convert the arguments from left to right.
        return std::apply(function, std::tuple<std::decay_t<Parameters>...>{
                                        call[index].template as<std::decay_t<Parameters>>()...});
      }(std::index_sequence_for<Parameters...>());
    }
  };
  return context.make_function(name, takes_call ? 0 : sizeof...(Parameters),
                               [invoke = std::move(invoke)](const Call& call) {
                                 if constexpr (std::is_void_v<Result>) {
                                   invoke(call);
                                   return Value();
                                 } else {
                                   return call.context().make(invoke(call));
                                 }
                               });
}

}  // namespace detail

template <>
struct Converter<Value> {
  static Value from_script(const Value& value) { return value; }
  static Value to_script(const Context&, const Value& value) { return value; }
};

template <>
struct Converter<bool> {
  static bool from_script(const Value& value) {
    return detail::require_type(value, Value::Type::Boolean).to_boolean();
  }
  static Value to_script(const Context&, bool truth) { return Value::boolean(truth); }
};

template <std::integral T>
struct Converter<T> {
  static T from_script(const Value& value) {
    return static_cast<T>(detail::require_integer_of<T>(value));
  }
  static Value to_script(const Context&, T number) {
    Value value = Value::number(static_cast<double>(number));
    if constexpr (sizeof(T) > 4) detail::require_integer_of<T>(value);
    return value;
  }
};

template <std::floating_point T>
struct Converter<T> {
  static T from_script(const Value& value) {
    return static_cast<T>(detail::require_type(value, Value::Type::Number).to_number());
  }
  static Value to_script(const Context&, T number) { return Value::number(number); }
};

template <std::convertible_to<std::string_view> T>
struct Converter<T> {
  static T from_script(const Value& value)
    requires std::same_as<T, std::string>
  {
    return detail::require_type(value, Value::Type::String).to_string();
  }
  static Value to_script(const Context& context, std::string_view text) {
    return context.make_string(text);
  }
};

template <typename T>
struct Converter<std::optional<T>> {
  static std::optional<T> from_script(const Value& value) {
    if (value.is_undefined() || value.is_null()) return std::nullopt;
    return value.as<T>();
  }
  static Value to_script(const Context& context, const std::optional<T>& value) {
    return value ? context.make(*value) : Value();
  }
};

template <typename T>
struct Converter<std::vector<T>> {
  static std::vector<T> from_script(const Value& value) {
    std::vector<T> items;
    uint32_t length = detail::require_array(value);
    for (uint32_t i = 0; i < length; i++) items.push_back(value.get(i).as<T>());
    return items;
  }
  static Value to_script(const Context& context, const std::vector<T>& items) {
    std::vector<Value> values;
    values.reserve(items.size());
    for (const T& item : items) values.push_back(context.make(item));
    return context.make_array(values);
  }
};

template <typename T>
Value Context::make(T&& value, std::string_view function_name) const {
  using Plain = std::conditional_t<std::is_array_v<std::remove_reference_t<T>>, std::string_view,
                                   std::decay_t<T>>;
  if constexpr (requires { Converter<Plain>::to_script(*this, value); }) {
    return Converter<Plain>::to_script(*this, value);
  } else {
    return detail::bind(*this, function_name, std::function(std::forward<T>(value)));
  }
}

template <typename T>
T Value::as() const {
  return Converter<T>::from_script(*this);
}

template <typename T>
void Value::set(std::string_view key, T&& value) const {
  set_value(key, context().make(std::forward<T>(value), key));
}

template <typename... Arguments>
Value Value::operator()(Arguments&&... arguments) const {
  std::array<Value, sizeof...(Arguments)> values = {
      context().make(std::forward<Arguments>(arguments))...};
  return call(Value(), values);
}

}  // namespace hunch
