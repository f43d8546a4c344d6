// Which C++ types hold values, as far as their declarations show.
#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

namespace hunch {
class Context;
class Deferred;
class Tracer;
class Value;
class Weak;
}  // namespace hunch

namespace hunch::detail {

template <typename T, template <typename...> typename Template>
inline constexpr bool is_instance = false;
template <typename... Arguments, template <typename...> typename Template>
inline constexpr bool is_instance<Template<Arguments...>, Template> = true;

template <typename T>
concept Traced = requires(const T& object, Tracer& tracer) { object.trace(tracer); };

template <typename T>
inline constexpr bool is_handle =
    std::same_as<T, Value> || std::same_as<T, Context> || std::same_as<T, Deferred>;
template <typename T>
inline constexpr bool is_handle<std::optional<T>> = is_handle<T>;

// Whether a `Tracer` can visit it. Any shared pointer may be counted, since it may lead to a bound
// object. A type may be its own item.
template <typename Qualified, bool counts_shared = false, int depth = 6>
constexpr bool holds_values() {
  using T = std::remove_cv_t<Qualified>;
  if constexpr (depth == 0) {
    return false;
  } else if constexpr (is_handle<T> || is_instance<T, std::function> || Traced<T> ||
                       (counts_shared && is_instance<T, std::shared_ptr>)) {
    return true;
  } else if constexpr (requires(T pointer) {
                         pointer.reset();
                         pointer.get();
                       }) {
    if constexpr (requires { sizeof(typename T::element_type); }) {
      return holds_values<typename T::element_type, counts_shared, depth - 1>();
    }
    return false;
  } else if constexpr (requires(T map) {
                         typename T::mapped_type;
                         map.begin();
                       }) {
    return holds_values<typename T::mapped_type, counts_shared, depth - 1>();
  } else if constexpr (
      is_instance<T, std::optional> ||
      requires(T items) {
        typename T::allocator_type;
        items.begin();
      } ||
      requires(T items) {
        items.fill(items[0]);
        typename T::value_type;
      }) {
    return holds_values<typename T::value_type, counts_shared, depth - 1>();
  } else {
    return false;
  }
}

// The members of an aggregate show in what it can be initialized from.
struct AnyMember {
  template <typename T>
  operator T() const;
};
struct Nothing {};
struct HidingMember {
  template <typename T>
    requires(holds_values<T>() && !is_handle<T>)
  operator T() const;
};

// Whether it is a plain struct with a member whose values lie elsewhere, and nothing reports them.
template <typename T, typename... Earlier>
constexpr bool hides_values() {
  if constexpr (!std::is_aggregate_v<T> || holds_values<T>() || sizeof...(Earlier) == 32) {
    return false;
  } else if constexpr (requires { T{Earlier()..., HidingMember()}; }) {
    // Unless the member takes anything, as a std::any does.
    return requires { T{Earlier()..., Nothing()}; } ? hides_values<T, Earlier..., AnyMember>()
                                                    : true;
  } else {
    return hides_values<T, Earlier..., AnyMember>();
  }
}

}  // namespace hunch::detail
