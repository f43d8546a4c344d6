// Conversions of enums, and of the standard library's containers, tuples, variants and times.
#pragma once

#include <chrono>
#include <cmath>
#include <memory>
#include <tuple>
#include <variant>

#include "hunch/detail/conversion.hpp"
#include "hunch/result.hpp"

namespace hunch::detail {

// How a number that is a plain element becomes a `T`. False if that needs a closer look.
template <typename T>
bool unbox_as(Bits bits, T& number) {
  if constexpr (std::floating_point<T>) {
    if (!is_number(bits)) return false;
    number = static_cast<T>(unbox_number(bits));
  } else {
    if (!is_int32(bits) || !IntegerRange<T>::contains(unbox_int32(bits))) return false;
    number = static_cast<T>(unbox_int32(bits));
  }
  return true;
}

// Returns how many of the elements, from the first on, it could copy.
template <typename Items>
uint32_t copy_numbers(std::span<const Bits> elements, Items& items) {
  uint32_t index = 0;
  items.resize(elements.size());
  while (index < elements.size() && unbox_as(elements[index], items[index])) index++;
  items.resize(index);
  return index;
}

template <typename Items>
struct ArrayConverter {
  using Item = typename Items::value_type;
  static constexpr bool holds_numbers = std::is_arithmetic_v<Item> && !std::same_as<Item, bool>;
  static constexpr bool is_number_vector =
      holds_numbers && requires(Items items) { items.reserve(0); };

  // This needs no call into the runtime, which would take longer than the copy. Floats do: they
  // are rounded, and the host's floating-point mode must not decide how.
  static std::optional<Items> from_few_numbers(const Value& value)
    requires(is_number_vector && !std::same_as<Item, float>)
  {
    Items items;
    std::span<const Bits> elements = few_plain_elements(value);
    if (elements.empty() || copy_numbers(elements, items) != elements.size()) return std::nullopt;
    return items;
  }
  static Items from_script(const Value& value) {
    Items items;
    uint32_t length = require_array(value);
    Copying copying(value);
    uint32_t index = 0;
    if constexpr (is_number_vector) {
      copying.count(Value(), plain_elements(value).size() * sizeof(Item));
      index = copy_numbers(plain_elements(value), items);
    } else if constexpr (std::same_as<Items, std::vector<std::string>>) {
      copying.copy_plain_strings(items);
      index = static_cast<uint32_t>(items.size());
    }
    for (; index < length; index++) {
      items.push_back(item_as<Item>(copying.count(value.get(index), sizeof(Item))));
    }
    return items;
  }
  static Value to_script(const Context& context, const Items& items) {
    if constexpr (holds_numbers && (std::floating_point<Item> || sizeof(Item) <= 4)) {
      std::vector<Bits> numbers;
      numbers.reserve(items.size());
      for (Item item : items) numbers.push_back(box(static_cast<double>(item)));
      return make_number_array(context, numbers);
    } else if constexpr (std::same_as<Items, std::vector<std::string>>) {
      return make_string_array(context, items);
    } else {
      Value array = context.make_array({});
      for (const Item& item : items) append(array, context.make(item));
      return array;
    }
  }
};

template <typename T>
  requires std::is_enum_v<T>
struct Standard<T> {
  using Number = std::underlying_type_t<T>;
  static T from_script(const Value& value) { return static_cast<T>(value.as<Number>()); }
  static Value to_script(const Context& context, T item) {
    return context.make(static_cast<Number>(item));
  }
};

// A class that only looks like a container, or derives from one, can be bound instead.
template <typename T>
inline constexpr bool is_sequence = false;
template <template <typename, typename> typename Sequence, typename Item, typename Allocator>
  requires std::same_as<typename Sequence<Item, Allocator>::allocator_type, Allocator> &&
               requires(Sequence<Item, Allocator> items) { items.pop_back(); }
inline constexpr bool is_sequence<Sequence<Item, Allocator>> = true;

template <typename T>
inline constexpr bool is_keyed = false;
template <template <typename...> typename Keyed, typename Key, typename... Rest>
  requires std::same_as<typename Keyed<Key, Rest...>::key_type, Key> &&
               requires { typename Keyed<Key, Rest...>::insert_return_type; }
inline constexpr bool is_keyed<Keyed<Key, Rest...>> = true;

template <typename T>
inline constexpr bool has_allocator = false;
template <template <typename...> typename Container, typename... Arguments>
  requires(std::same_as<typename Container<Arguments...>::allocator_type, Arguments> || ...)
inline constexpr bool has_allocator<Container<Arguments...>> = true;

// These have no conversion. They are no bound classes either, so that using one is a compile error:
// wide strings, multimaps and the other containers, the times of other clocks, and the handles.
template <typename T>
  requires((has_allocator<T> && !is_sequence<T> && !is_keyed<T>) ||
           is_instance<T, std::basic_string_view> || is_instance<T, std::weak_ptr> ||
           is_instance<T, Result> || std::same_as<T, Context> || std::same_as<T, Weak> ||
           std::same_as<T, Error>)
struct Standard<T> {};
template <typename Clock, typename Duration>
struct Standard<std::chrono::time_point<Clock, Duration>> {};

template <>
struct Standard<std::nullopt_t> {
  static Value to_script(const Context&, std::nullopt_t) { return {}; }
};

// std::deque, std::list and their like are arrays.
template <typename Items>
  requires is_sequence<Items>
struct Standard<Items> : ArrayConverter<Items> {};

// A set is a Set, and a map whose keys are not strings a Map.
template <typename Items>
  requires is_keyed<Items>
struct Standard<Items> {
  using Key = typename Items::key_type;
  static constexpr bool is_map = requires { typename Items::mapped_type; };

  static Items from_script(const Value& value) {
    constexpr size_t node_bytes = sizeof(typename Items::value_type) + 4 * sizeof(void*);
    Value flat = require_collection(value, is_map);
    Copying copying(flat);
    Items items;
    for (uint32_t index = 0, length = require_array(flat); index < length;) {
      Key key = item_as<Key>(copying.count(flat.get(index++), node_bytes));
      if constexpr (is_map) {
        items.emplace(std::move(key),
                      item_as<typename Items::mapped_type>(copying.count(flat.get(index++), 0)));
      } else {
        items.insert(std::move(key));
      }
    }
    return items;
  }
  static Value to_script(const Context& context, const Items& items) {
    Value flat = context.make_array({});
    for (const auto& item : items) {
      if constexpr (is_map) {
        append(flat, context.make(item.first));
        append(flat, context.make(item.second));
      } else {
        append(flat, context.make(item));
      }
    }
    return make_collection(flat, is_map);
  }
};

template <typename Tuple>
  requires is_instance<Tuple, std::pair> || is_instance<Tuple, std::tuple>
struct Standard<Tuple> {
  static Tuple from_script(const Value& value) {
    require_length(value, std::tuple_size_v<Tuple>);
    Copying copying(value);
    return [&]<size_t... index>(std::index_sequence<index...>) {
      return Tuple{item_as<std::remove_const_t<std::tuple_element_t<index, Tuple>>>(
          copying.count(value.get(index), 0))...};
    }(std::make_index_sequence<std::tuple_size_v<Tuple>>());
  }
  static Value to_script(const Context& context, const Tuple& tuple) {
    Value array = context.make_array({});
    std::apply([&](const auto&... items) { (append(array, context.make(items)), ...); }, tuple);
    return array;
  }
};

template <typename T, size_t size>
struct Standard<std::array<T, size>> : ArrayConverter<std::array<T, size>> {
  static std::array<T, size> from_script(const Value& value) {
    require_length(value, size);
    Copying copying(value);
    std::array<T, size> items = {};
    for (size_t i = 0; i < size; i++) items[i] = item_as<T>(copying.count(value.get(i), 0));
    return items;
  }
};

template <>
struct Standard<std::monostate> {
  static std::monostate from_script(const Value& value) {
    if (!value.is_undefined() && !value.is_null()) refuse(value, "null or undefined");
    return {};
  }
  static Value to_script(const Context&, std::monostate) { return {}; }
};

// From a script, it is the first alternative that the value converts to.
template <typename... Alternatives>
struct Standard<std::variant<Alternatives...>> {
  using Variant = std::variant<Alternatives...>;

#ifdef __cpp_exceptions
  template <size_t index = 0>
  static Variant from_script(const Value& value) {
    if constexpr (index == sizeof...(Alternatives)) {
      refuse(value, "of any of the types that are allowed here");
    } else {
      using Alternative = std::variant_alternative_t<index, Variant>;
      try {
        return Variant(std::in_place_index<index>, item_as<Alternative>(value));
      } catch (const Error& error) {
        // What a getter throws, and a limit, say nothing of the type.
        if (error.has_value() || error.kind() != Error::Kind::Exception) throw;
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // A host's own converter may refuse the value in this way.
      }
      return from_script<index + 1>(value);
    }
  }
#endif
  static Value to_script(const Context& context, const Variant& variant) {
    return std::visit([&](const auto& item) { return context.make(item); }, variant);
  }
};

// Scripts take the object over.
template <typename T, typename Deleter>
struct Standard<std::unique_ptr<T, Deleter>> {
  static Value to_script(const Context& context, std::unique_ptr<T, Deleter>&& object) {
    return context.make(std::shared_ptr<T>(std::move(object)));
  }
};

using Milliseconds = std::chrono::duration<double, std::milli>;

// A number of milliseconds.
template <typename Count, typename Period>
struct Standard<std::chrono::duration<Count, Period>> {
  using Duration = std::chrono::duration<Count, Period>;

  static Duration from_milliseconds(const Value& value, double milliseconds) {
    if constexpr (std::floating_point<Count>) {
      return Milliseconds(milliseconds);
    } else {
      // A long double has room for all the digits of a time in nanoseconds.
      std::chrono::duration<long double, std::milli> exact(milliseconds);
      bool fits = exact > Duration::min() && exact < Duration::max();
      if (!fits && milliseconds != 0) refuse(value, "a time that its C++ type can hold");
      return std::chrono::round<Duration>(exact);
    }
  }
  static Duration from_script(const Value& value) {
    return from_milliseconds(value, value.as<double>());
  }
  static Value to_script(const Context&, Duration duration) {
    return Value::number(Milliseconds(duration).count());
  }
};

template <typename Duration>
struct Standard<std::chrono::sys_time<Duration>> {
  using Time = std::chrono::sys_time<Duration>;

  static Time from_script(const Value& value) {
    return Time(Standard<Duration>::from_milliseconds(value, require_date(value)));
  }
  static Value to_script(const Context& context, Time time) {
    // In whole milliseconds, `Time::max()` could overflow.
    std::chrono::duration<long double, std::milli> exact = time.time_since_epoch();
    return make_date(context, static_cast<double>(std::floor(exact.count())));
  }
};

}  // namespace hunch::detail
