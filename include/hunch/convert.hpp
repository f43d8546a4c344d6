// Conversions between C++ types and values, and from lambdas to functions.
#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "hunch/context.hpp"
#include "hunch/detail/standard_types.hpp"
#include "hunch/loan.hpp"

namespace hunch {

// Specialize it for a type of your own, with either or both of:
//
//   static T from_script(const Value& value);
//   static Value to_script(const Context& context, const T& value);
template <typename T>
struct Converter;

namespace detail {

template <typename Function>
Value make_callable(const Context& context, Text name, Function function);

// A script's changes to a copy would be lost, so a `T&` is lent.
template <typename Declared, typename T>
decltype(auto) lend_or_forward(const Value& function, T& argument) {
  if constexpr (std::same_as<Declared, T&> && !std::is_const_v<T> && BoundClass<T>) {
    return Loan(function.context(), argument);
  } else {
    return std::forward<Declared>(argument);
  }
}

// Whether `box` makes its value.
template <typename T, typename Plain = std::remove_cvref_t<T>>
inline constexpr bool is_immediate =
    std::same_as<Plain, int> || std::same_as<Plain, double> || std::same_as<Plain, bool>;
template <typename T>
inline constexpr bool needs_no_context =
    is_immediate<T> || std::same_as<std::remove_cvref_t<T>, Value>;

template <typename Signature>
struct ScriptFunction;
template <typename Returned, typename... Parameters>
struct ScriptFunction<Returned(Parameters...)> {
  Returned operator()(Parameters... arguments) const {
    // The loans last to the end of the statement, since the result may be part of what is lent.
    if constexpr (std::is_void_v<Returned>) {
      function(lend_or_forward<Parameters>(function, arguments)...);
    } else {
      return function(lend_or_forward<Parameters>(function, arguments)...).template as<Returned>();
    }
  }
  Value function;
};

template <typename T>
constexpr std::string_view typed_array_of() {
  if constexpr (std::is_floating_point_v<T>) {
    static_assert(sizeof(T) <= sizeof(double));
    return sizeof(T) == 4 ? "Float32Array" : "Float64Array";
  } else {
    constexpr std::string_view names[2][4] = {
        {"Uint8Array", "Uint16Array", "Uint32Array", "BigUint64Array"},
        {"Int8Array", "Int16Array", "Int32Array", "BigInt64Array"}};
    return names[std::is_signed_v<T>][std::countr_zero(sizeof(T))];
  }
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
  using Range = detail::IntegerRange<T>;
  static T from_script(const Value& value) {
    detail::Bits bits{value.bits_};
    if (detail::is_int32(bits) && Range::contains(detail::unbox_int32(bits))) {
      return static_cast<T>(detail::unbox_int32(bits));
    }
    return Range::from_bits(detail::require_integer(value, Range::limits));
  }
  static Value to_script(const Context&, T number) {
    Value value = Value::number(static_cast<double>(number));
    if (!Range::contains_own(number)) detail::require_integer(value, Range::limits);
    return value;
  }
};

// An integer that reaches scripts as a BigInt, and so with all its 64 bits.
template <std::integral T>
struct AsBigInt {
  AsBigInt(T own_number = 0) : number(own_number) {}
  T number;
};

template <typename T>
struct Converter<AsBigInt<T>> {
  static_assert(sizeof(T) == sizeof(int64_t), "A narrower integer is a plain number");
  static AsBigInt<T> from_script(const Value& value) { return value.as<T>(); }
  static Value to_script(const Context& context, AsBigInt<T> integer) {
    return context.make_bigint(integer.number);
  }
};

template <std::floating_point T>
struct Converter<T> {
  static T from_script(const Value& value) {
    detail::Bits bits{value.bits_};
    if (!detail::is_number(bits)) detail::require_type(value, Value::Type::Number);
    return static_cast<T>(detail::unbox_number(bits));
  }
  static Value to_script(const Context&, T number) {
    return Value::number(static_cast<double>(number));
  }
};

template <>
struct Converter<std::nullptr_t> {
  static Value to_script(const Context&, std::nullptr_t) { return Value::null(); }
};

template <std::convertible_to<std::string_view> T>
struct Converter<T> {
  static T from_script(const Value& value)
    requires std::same_as<T, std::string>
  {
    return detail::require_string(value);
  }
  static Value to_script(const Context& context, const T& text) {
    return detail::is_null_text(text) ? Value::null() : context.make_string(std::string_view(text));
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
struct Converter<std::vector<T>> : detail::ArrayConverter<std::vector<T>> {};

// std::map, std::unordered_map and their like, with strings for keys, are plain objects.
template <typename Map>
  requires std::same_as<typename Map::key_type, std::string> &&
           requires { typename Map::mapped_type; }
struct Converter<Map> {
  static Map from_script(const Value& value) {
    Map map;
    std::vector<std::string> keys = detail::require_record(value);
    detail::Copying copying(value);
    for (const std::string& key : keys) {
      constexpr size_t node_bytes = sizeof(typename Map::value_type) + 4 * sizeof(void*);
      map.emplace(key, detail::item_as<typename Map::mapped_type>(
                           copying.count(value.get(key), node_bytes + key.size())));
    }
    return map;
  }
  static Value to_script(const Context& context, const Map& map) {
    Value object = context.make_object();
    for (const auto& [key, item] : map) object.define(key, context.make(item, key));
    return object;
  }
};

// The elements of a typed array, or the bytes of any buffer or view. See `Value::bytes`.
template <typename T, size_t extent>
struct Converter<std::span<T, extent>> {
  static std::span<T, extent> from_script(const Value& value) {
    using Element = std::remove_const_t<T>;
    static_assert(std::is_arithmetic_v<Element> ? !std::is_same_v<Element, bool>
                                                : std::is_same_v<Element, std::byte>);
    std::span<uint8_t> bytes =
        detail::require_elements(value, sizeof(T) == 1 ? "" : detail::typed_array_of<Element>());
    size_t length = bytes.size() / sizeof(T);
    if (extent != std::dynamic_extent && length != extent) {
      detail::refuse(value, "of length " + std::to_string(extent));
    }
    return std::span<T, extent>(reinterpret_cast<T*>(bytes.data()), length);
  }
};

// The other way, it is bound as any callable is.
template <typename Signature>
struct Converter<std::function<Signature>> {
  static std::function<Signature> from_script(const Value& value) {
    return detail::ScriptFunction<Signature>{detail::require_type(value, Value::Type::Function)};
  }
};

// An object of a class that is bound in the context. A script cannot give an empty pointer: ask for
// a std::optional of it to allow null.
template <typename T>
struct Converter<std::shared_ptr<T>> {
  static std::shared_ptr<T> from_script(const Value& value) {
    return std::static_pointer_cast<T>(
        detail::require_shared_object(value, detail::Access::to<T>()));
  }
  static Value to_script(const Context& context, std::shared_ptr<T> object) {
    return detail::make_bound_object(context, detail::ObjectReference(std::move(object)));
  }
};

// An enum is its number, unless its converter derives from this and lists names:
//
//   template <>
//   struct hunch::Converter<Team> : hunch::EnumByName<Team> {
//     static constexpr Name names[] = {{Team::Red, "red"}, {Team::Blue, "blue"}};
//   };
template <typename T>
struct EnumByName {
  using Name = std::pair<T, std::string_view>;

  static T from_script(const Value& value) {
    auto text = value.as<std::string>();
    for (auto [item, name] : Converter<T>::names) {
      if (name == text) return item;
    }
    std::string wanted;
    for (auto [item, name] : Converter<T>::names) {
      wanted.append(wanted.empty() ? "one of " : ", ").append(name);
    }
    detail::refuse(value, wanted);
  }
  static Value to_script(const Context& context, T wanted) {
    for (auto [item, name] : Converter<T>::names) {
      if (item == wanted) return context.make_string(name);
    }
    detail::refuse(context.make(static_cast<std::underlying_type_t<T>>(wanted)),
                   "a named value of its enum");
  }
};

template <>
struct Converter<Loan> {
  static Value to_script(const Context&, const Loan& loan) { return loan.value(); }
};

template <typename T>
Value Context::make(T&& value, Text function_name) const {
  using Plain = std::conditional_t<std::is_array_v<std::remove_reference_t<T>>, std::string_view,
                                   std::decay_t<T>>;
  using Chosen = detail::ConverterFor<Plain>;
  if constexpr (requires { Chosen::to_script(*this, std::forward<T>(value)); }) {
    auto convert = [&] { return Chosen::to_script(*this, std::forward<T>(value)); };
    // A pointer that is no text has a converter of the host's, and may lead to a container.
    if constexpr (detail::is_simple<Plain> &&
                  (!std::is_pointer_v<Plain> || std::convertible_to<Plain, std::string_view>)) {
      return convert();
    } else {
      return detail::as_one_call(global_, [&] {
        detail::Walk walk(*this);
        return convert();
      });
    }
  } else if constexpr (detail::Convertible<Plain> &&
                       requires { value.make(*this, function_name); }) {
    return value.make(*this, function_name);
  } else if constexpr (detail::is_instance<Plain, std::reference_wrapper>) {
    static_assert(detail::can_use<Plain>,
                  "std::ref lends only for a call. For longer, use a hunch::Loan");
    __builtin_unreachable();
  } else if constexpr (detail::BoundClass<Plain>) {
    if constexpr (detail::Callable<Plain>) {
      if (!detail::is_bound(*this, &detail::type_key<Plain>)) {
        return detail::make_callable<Plain>(*this, function_name, std::forward<T>(value));
      }
    }
    return detail::make_bound_copy(
        *this, detail::ObjectReference(std::make_shared<Plain>(std::forward<T>(value))));
  } else if constexpr (detail::Callable<Plain>) {
    return detail::make_callable<Plain>(*this, function_name, std::forward<T>(value));
  } else {
    static_assert(detail::can_use<Plain>, "There is no hunch::Converter to make a value of this");
    __builtin_unreachable();
  }
}

template <typename Numbers>
Value Context::make_typed_array(const Numbers& numbers) const {
  std::span items(numbers);
  using Item = typename decltype(items)::value_type;
  static_assert(std::is_arithmetic_v<Item> && !std::is_same_v<Item, bool>);
  return make_typed_array(std::as_bytes(items), detail::typed_array_of<Item>());
}

template <typename T>
T Value::as() const {
  using Chosen = detail::ConverterFor<T>;
  if constexpr (detail::BoundClass<T>) {
    return *static_cast<const T*>(detail::require_object(*this, detail::Access::to<const T>()));
  } else if constexpr (!requires { Chosen::from_script(*this); }) {
    static_assert(detail::can_use<T>, "There is no hunch::Converter from a value to this");
    __builtin_unreachable();
  } else if constexpr (detail::is_simple<T>) {
    return Chosen::from_script(*this);
  } else {
    if constexpr (requires {
                    { Chosen::from_few_numbers(*this) } -> std::same_as<std::optional<T>>;
                  }) {
      if (std::optional<T> items = Chosen::from_few_numbers(*this)) return std::move(*items);
    }
    return detail::as_one_call(*this, [&]() -> T { return Chosen::from_script(*this); });
  }
}

// The result lasts for the whole call.
template <typename T>
auto Value::pass(T&& argument) const {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (std::same_as<Plain, Value>) {
    return Value(argument);
  } else if constexpr (detail::is_immediate<T>) {
    return Value(detail::box(argument));
  } else if constexpr (detail::is_instance<Plain, std::reference_wrapper>) {
    return Loan(context(), argument.get());
  } else if constexpr (std::same_as<Plain, Loan>) {
    return argument.value();
  } else {
    return context().make(std::forward<T>(argument));
  }
}

template <typename T>
void Value::set(Text key, T&& value) const {
  if constexpr (detail::needs_no_context<T>) {
    set_value(key, pass(value));
  } else {
    set_value(key, context().make(std::forward<T>(value), key));
  }
}

template <typename T>
void Value::set(int64_t index, T&& value) const {
  if constexpr (detail::needs_no_context<T>) {
    set_value(index, pass(value));
  } else {
    set_value(index, context().make(std::forward<T>(value)));
  }
}

template <typename T>
void Value::set(const Value& key, T&& value) const {
  if constexpr (detail::needs_no_context<T>) {
    set_value(key, pass(value));
  } else {
    set_value(key, context().make(std::forward<T>(value)));
  }
}

template <typename... Arguments>
Value Value::operator()(Arguments&&... arguments) const {
  if constexpr ((detail::is_immediate<Arguments> && ...)) {
    return call_with(std::array<detail::Bits, sizeof...(Arguments)>{detail::box(arguments)...});
  } else {
    using Values = std::array<Value, sizeof...(Arguments)>;
    return call(Value(), Values{pass(std::forward<Arguments>(arguments))...});
  }
}

template <typename... Arguments>
Value Value::construct(Arguments&&... arguments) const {
  using Values = std::array<Value, sizeof...(Arguments)>;
  return construct_with(Values{pass(std::forward<Arguments>(arguments))...});
}

}  // namespace hunch
