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
#include "hunch/detail/binding.hpp"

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

// The keys of an object that is no array, Map or other built-in.
HUNCH_EXPORT std::vector<std::string> require_record(const Value& value);
// An empty name allows any buffer or view.
HUNCH_EXPORT std::span<uint8_t> require_elements(const Value& value, std::string_view class_name);

// Counts what one conversion copies, with those that are nested in it. A script can put one long
// string or array into many places, and so make the copy far larger than anything that it holds.
class HUNCH_EXPORT Copying {
 public:
  explicit Copying(const Value& container);
  Copying(const Copying&) = delete;
  ~Copying();

  // Returns the item. Throws once the copy would exceed the memory limit, or the script must stop.
  const Value& count(const Value& item, size_t own_bytes) const;

 private:
  const Value& container_;
};

template <typename T>
concept Callable = requires(const T& function) { std::function(function); };
template <typename T>
concept HasConverter = requires { sizeof(Converter<T>); };
// Whether it has been bound shows only when it is used.
template <typename T>
concept BoundClass = std::is_class_v<T> && !HasConverter<T> && !Callable<T>;

template <typename Function>
Value make_callable(const Context& context, std::string_view name, Function function);

template <typename Signature>
struct ScriptFunction;
template <typename Returned, typename... Parameters>
struct ScriptFunction<Returned(Parameters...)> {
  Returned operator()(Parameters... arguments) const {
    Value result = function(std::forward<Parameters>(arguments)...);
    if constexpr (!std::is_void_v<Returned>) return result.as<Returned>();
  }
  Value function;
};

template <typename T>
constexpr std::string_view typed_array_of() {
  if constexpr (std::is_floating_point_v<T>) {
    static_assert(sizeof(T) <= sizeof(double));
    return sizeof(T) == 4 ? "Float32Array" : "Float64Array";
  } else {
    constexpr std::string_view names[2][4] = {{"", "Uint16Array", "Uint32Array", "BigUint64Array"},
                                              {"", "Int16Array", "Int32Array", "BigInt64Array"}};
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
    return static_cast<T>(detail::require_integer(value, Range::lowest, Range::highest));
  }
  static Value to_script(const Context&, T number) {
    Value value = Value::number(static_cast<double>(number));
    if (!Range::contains_own(number)) detail::require_integer(value, Range::lowest, Range::highest);
    return value;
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
    detail::Copying copying(value);
    for (uint32_t i = 0; i < length; i++)
      items.push_back(copying.count(value.get(i), sizeof(T)).template as<T>());
    return items;
  }
  static Value to_script(const Context& context, const std::vector<T>& items) {
    std::vector<Value> values;
    values.reserve(items.size());
    for (const T& item : items) values.push_back(context.make(item));
    return context.make_array(values);
  }
};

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
      map.emplace(key, copying.count(value.get(key), node_bytes + key.size())
                           .template as<typename Map::mapped_type>());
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
template <typename T>
struct Converter<std::span<T>> {
  static std::span<T> from_script(const Value& value) {
    using Element = std::remove_const_t<T>;
    static_assert(std::is_arithmetic_v<Element> ? !std::is_same_v<Element, bool>
                                                : std::is_same_v<Element, std::byte>);
    std::span<uint8_t> bytes = detail::require_elements(value, detail::typed_array_of<Element>());
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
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
        detail::require_bound_object(value, &detail::type_key<std::remove_cv_t<T>>));
  }
  static Value to_script(const Context& context, std::shared_ptr<T> object) {
    return detail::make_bound_object(context, detail::ObjectReference(std::move(object)));
  }
};

template <typename T>
Value Context::make(T&& value, std::string_view function_name) const {
  using Plain = std::conditional_t<std::is_array_v<std::remove_reference_t<T>>, std::string_view,
                                   std::decay_t<T>>;
  if constexpr (requires { Converter<Plain>::to_script(*this, value); }) {
    return Converter<Plain>::to_script(*this, value);
  } else if constexpr (detail::BoundClass<Plain>) {
    return make(std::make_shared<Plain>(std::forward<T>(value)));
  } else {
    static_assert(detail::Callable<Plain>, "There is no hunch::Converter to make a value of this");
    return detail::make_callable<Plain>(*this, function_name, std::forward<T>(value));
  }
}

template <typename T>
T Value::as() const {
  if constexpr (detail::BoundClass<T>) {
    return *as<std::shared_ptr<T>>();
  } else {
    return Converter<T>::from_script(*this);
  }
}

template <typename T>
void Value::set(std::string_view key, T&& value) const {
  set_value(key, context().make(std::forward<T>(value), key));
}

template <typename... Arguments>
Value Value::operator()(Arguments&&... arguments) const {
  // Numbers need no context.
  [[maybe_unused]] auto convert = [this]<typename T>(T&& argument) {
    using Plain = std::remove_cvref_t<T>;
    if constexpr (std::same_as<Plain, int> || std::same_as<Plain, double>) {
      return Value(detail::box(argument));
    } else {
      return this->context().make(std::forward<T>(argument));
    }
  };
  std::array<Value, sizeof...(Arguments)> values = {convert(std::forward<Arguments>(arguments))...};
  return call(Value(), values);
}

}  // namespace hunch
