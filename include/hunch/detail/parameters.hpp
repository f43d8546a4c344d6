// How each type passes into a bound function.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstring>
#include <optional>
#include <span>

#include "hunch/convert.hpp"
#include "hunch/detail/binding.hpp"
#include "hunch/result.hpp"

namespace hunch::detail {

template <typename>
inline constexpr bool has_exceptions =
#ifdef __cpp_exceptions
    true;
#else
    false;
#endif

// Shows the collector that the value is in use up to here.
inline void keep_alive(Bits bits) { asm volatile("" : : "r"(bits) : "memory"); }

// Of the overloads that can take the arguments, the one with the narrowest parameters is called.
inline constexpr int loose_fit = 1;
inline constexpr int plain_fit = 2;
inline constexpr int narrow_items_fit = 3;
inline constexpr int narrow_fit = 4;

// Whether it is an integer, or an optional or a container of those. A type may be its own item.
template <typename T, int depth = 4>
constexpr bool has_integers() {
  if constexpr (depth == 0 || std::convertible_to<T, std::string_view>) {
    return false;
  } else if constexpr (requires { typename T::mapped_type; }) {
    return has_integers<typename T::mapped_type, depth - 1>();
  } else if constexpr (requires { typename T::value_type; }) {
    return has_integers<typename T::value_type, depth - 1>();
  } else {
    return std::integral<T> && !std::same_as<T, bool>;
  }
}

// What an optional pointer to an object points to; otherwise void.
template <typename T>
struct OptionalObject : std::type_identity<void> {};
template <typename T>
struct OptionalObject<std::optional<std::shared_ptr<T>>> : std::type_identity<T> {};

// Holds one argument for the length of a call. `load` takes `Bits`, or the `Raw` type that compiled
// code passes. All are loaded, from left to right, before `get` is called on any.
template <typename T>
struct Parameter {
  static_assert(has_exceptions<T>,
                "Without exceptions, a parameter is a number, bool, string, Value or bound object");
  using Raw = Bits;
  static constexpr bool may_run_code = true;
#ifdef __cpp_exceptions
  static int fit(const Binding& binding, Bits bits) {
    binding.wrap(bits).template as<T>();
    using Object = typename OptionalObject<T>::type;
    if constexpr (!std::is_void_v<Object>) {
      return std::max(plain_fit, Binding::fit_of_object(bits, Access::to<Object>()));
    }
    return has_integers<T>() ? narrow_items_fit : plain_fit;
  }
  bool load(const Binding& binding, Place place, Bits bits) {
    try {
      value.emplace(binding.wrap(bits).template as<T>());
    } catch (const Error&) {
      binding.give_caught_exception(place);
    }
    return value.has_value();
  }
#endif
  T&& get() { return std::move(*value); }
  std::optional<T> value;
};

template <>
struct Parameter<bool> {
  using Raw = bool;
  static int fit(const Binding&, Bits bits) {
    return bits == Bits::True || bits == Bits::False ? plain_fit : 0;
  }
  bool load(const Binding&, Place, bool truth) {
    value = truth;
    return true;
  }
  bool load(const Binding& binding, Place place, Bits bits) {
    value = bits == Bits::True;
    if (value || bits == Bits::False) return true;
    binding.reject(place, bits, Value::Type::Boolean);
    return false;
  }
  bool get() const { return value; }
  bool value = false;
};

template <std::integral T>
struct Parameter<T> {
  using Range = IntegerRange<T>;
  using Raw = std::conditional_t<Range::fits_int32, int32_t, Bits>;
  static int fit(const Binding&, Bits bits) { return Binding::fit_of_integer(bits, Range::limits); }
  bool load(const Binding& binding, Place place, int32_t number) {
    return load(binding, place, box(number));
  }
  bool load(const Binding& binding, Place place, Bits bits) {
    if (is_int32(bits) && Range::contains(unbox_int32(bits))) [[likely]] {
      value = static_cast<T>(unbox_int32(bits));
      return true;
    }
    uint64_t wide = 0;
    bool fits = binding.load_integer(place, bits, Range::limits, wide);
    value = Range::from_bits(wide);
    return fits;
  }
  T get() const { return value; }
  T value = 0;
};

template <PlainEnum T>
struct Parameter<T> : Parameter<std::underlying_type_t<T>> {
  T get() const { return static_cast<T>(this->value); }
};

// Types that no call could tell apart share one `fit`, which is how two such overloads are found.
struct NumberParameter {
  static int fit(const Binding&, Bits bits) { return is_number(bits) ? plain_fit : 0; }
};
struct StringParameter {
  static int fit(const Binding& binding, Bits bits) {
    return Binding::fit_of_string(binding, bits);
  }
};

template <std::floating_point T>
struct Parameter<T> : NumberParameter {
  using Raw = double;
  bool load(const Binding&, Place, double number) {
    value = static_cast<T>(number);
    return true;
  }
  bool load(const Binding& binding, Place place, Bits bits) {
    if (is_number(bits)) return load(binding, place, unbox_number(bits));
    binding.reject(place, bits, Value::Type::Number);
    return false;
  }
  T get() const { return value; }
  T value = 0;
};

template <typename T>
  requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct Parameter<T> : StringParameter {
  using Raw = Bits;
  static constexpr bool may_run_code = true;  // flattening a rope may collect
  bool load(const Binding& binding, Place place, Bits bits) {
    return binding.load_string(place, bits, value);
  }
  std::string&& get() { return std::move(value); }
  std::string value;
};

// For what takes any value, and looks at it later.
struct AnyParameter {
  using Raw = Bits;
  static int fit(const Binding&, Bits) { return loose_fit; }
  bool load(const Binding&, Place, Bits argument) {
    bits = argument;
    return true;
  }
  Bits bits = Bits::Undefined;
};

template <>
struct Parameter<Value> {
  using Raw = Bits;
  static int fit(const Binding&, Bits) { return loose_fit; }
  bool load(const Binding& binding, Place, Bits bits) {
    value = binding.wrap(bits);
    return true;
  }
  const Value& get() const { return value; }
  Value value;
};

template <>
struct Parameter<Call> : AnyParameter {
  Call get() const { return Binding::wrap_call(bits); }
};

template <typename Span>
struct ElementOf : std::type_identity<typename Span::value_type> {};
template <typename Span>
struct ElementOf<std::optional<Span>> : ElementOf<Span> {};

// Loading a later argument may run script that detaches the buffer, so its address is taken last.
template <typename T>
  requires is_span<T>
struct Parameter<T> : Parameter<Value> {
  static_assert(has_exceptions<T>, "Without exceptions, take a Value");
#ifdef __cpp_exceptions
  static int fit(const Binding& binding, Bits bits) {
    Value given = binding.wrap(bits);
    if (!attempt([&] { given.template as<T>(); })) return 0;
    // A span of bytes takes any buffer or view.
    bool is_exact = given.builtin_class() == typed_array_of<typename ElementOf<T>::type>();
    return is_exact ? narrow_items_fit : plain_fit;
  }
#endif
  Parameter() = default;
  Parameter(const Parameter&) = delete;
  ~Parameter() {
    if (pin_count != nullptr) --*pin_count;
  }
  T get() {
    T span = value.template as<T>();
    if (!value.is_object()) return span;
    pin_count = &pin_count_of(value);
    ++*pin_count;
    return span;
  }
  uint32_t* pin_count = nullptr;
};

// `T` is const unless the function may change the object.
template <typename T>
struct ObjectParameter {
  using Raw = Bits;
  ~ObjectParameter() { keep_alive(owner); }
  static int fit(const Binding&, Bits bits) {
    return Binding::fit_of_object(bits, Access::to<T>());
  }
  bool load(const Binding& binding, Place place, Bits bits) {
    owner = bits;
    object = static_cast<T*>(binding.load_object(place, bits, Access::to<T>()));
    return object != nullptr;
  }
  bool reload(const Binding& binding, Place place) { return load(binding, place, owner); }
  T& get() const { return *object; }
  Bits owner = Bits::Undefined;
  T* object = nullptr;
};

template <typename T>
struct Parameter<std::shared_ptr<T>> {
  using Raw = Bits;
  static int fit(const Binding&, Bits bits) {
    return Binding::fit_of_object(bits, Access::to<T>());
  }
  bool load(const Binding& binding, Place place, Bits bits) {
    object = std::static_pointer_cast<T>(binding.share_object(place, bits, Access::to<T>()));
    return object != nullptr;
  }
  std::shared_ptr<T>&& get() { return std::move(object); }
  std::shared_ptr<T> object;
};

// What the setter of a pointer or a function takes: null makes it empty.
template <typename T>
struct Nullable {
  T value;
};
template <typename T>
struct Parameter<Nullable<T>> : Parameter<T> {
  bool load(const Binding& binding, Place place, Bits bits) {
    is_null = bits == Bits::Null || bits == Bits::Undefined;
    return is_null || Parameter<T>::load(binding, place, bits);
  }
  Nullable<T> get() { return {is_null ? T() : Parameter<T>::get()}; }
  bool is_null = false;
};

// What the getter of a member is given as its `this`: the object, and what stands for it.
template <typename T>
struct Whole {
  const T& object;
  Bits bits;
};
template <typename T>
struct Parameter<Whole<T>> : ObjectParameter<const T> {
  Whole<T> get() const { return {*this->object, this->owner}; }
};

// What a constructor is given as its `this`.
struct NewTarget {
  Bits bits;
};
template <>
struct Parameter<NewTarget> : AnyParameter {
  NewTarget get() const { return {bits}; }
};

template <typename Held>
concept RunsCode = Held::may_run_code;

// A script or a destructor that has run for a later argument may have ended the loan of an object.
template <typename Held>
bool is_still_usable(Held& held, const Binding& binding, Place place) {
  if constexpr (requires { held.reload(binding, place); }) {
    return held.reload(binding, place);
  } else {
    return true;
  }
}

template <typename T>
inline constexpr bool is_call = std::same_as<std::remove_cvref_t<T>, Call>;

template <typename T>
concept BoundParameter = BoundClass<T> && !is_call<T> && !std::same_as<T, NewTarget> &&
                         !is_instance<T, Whole> && !is_instance<T, Nullable>;

template <typename Declared, typename T = std::remove_cvref_t<Declared>>
inline constexpr bool is_reference_to_copy = std::same_as<Declared, T&> && !BoundParameter<T>;

template <typename Declared, typename T = std::remove_cvref_t<Declared>>
using ParameterFor =
    std::conditional_t<BoundParameter<T>,
                       ObjectParameter<std::conditional_t<std::same_as<Declared, T&>, T, const T>>,
                       Parameter<T>>;

}  // namespace hunch::detail
