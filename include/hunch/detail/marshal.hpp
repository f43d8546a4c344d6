// How each type passes into a bound function, and out of it.
#pragma once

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

// Holds one argument for the length of a call. `load` takes `Bits`, or the `Raw` type that compiled
// code passes. All are loaded, from left to right, before `get` is called on any.
template <typename T>
struct Parameter {
  static_assert(has_exceptions<T>,
                "Without exceptions, a parameter is a number, bool, string, Value or bound object");
  using Raw = Bits;
  bool load(const Binding& binding, Bits bits) {
    value.emplace(binding.wrap(bits).template as<T>());
    return true;
  }
  T&& get() { return std::move(*value); }
  std::optional<T> value;
};

template <>
struct Parameter<bool> {
  using Raw = bool;
  bool load(const Binding&, bool truth) {
    value = truth;
    return true;
  }
  bool load(const Binding& binding, Bits bits) {
    value = bits == Bits::True;
    if (value || bits == Bits::False) return true;
    binding.reject(bits, Value::Type::Boolean);
    return false;
  }
  bool get() const { return value; }
  bool value = false;
};

template <std::integral T>
struct Parameter<T> {
  using Range = IntegerRange<T>;
  using Raw = std::conditional_t<Range::fits_int32, int32_t, Bits>;
  bool load(const Binding& binding, int32_t number) { return load(binding, box(number)); }
  bool load(const Binding& binding, Bits bits) {
    if (is_int32(bits) && Range::contains(unbox_int32(bits))) [[likely]] {
      value = static_cast<T>(unbox_int32(bits));
      return true;
    }
    int64_t wide = 0;
    bool fits = binding.load_integer(bits, Range::lowest, Range::highest, wide);
    value = static_cast<T>(wide);
    return fits;
  }
  T get() const { return value; }
  T value = 0;
};

template <std::floating_point T>
struct Parameter<T> {
  using Raw = double;
  bool load(const Binding&, double number) {
    value = static_cast<T>(number);
    return true;
  }
  bool load(const Binding& binding, Bits bits) {
    if (is_number(bits)) return load(binding, unbox_number(bits));
    binding.reject(bits, Value::Type::Number);
    return false;
  }
  T get() const { return value; }
  T value = 0;
};

template <typename T>
  requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct Parameter<T> {
  using Raw = Bits;
  bool load(const Binding& binding, Bits bits) { return binding.load_string(bits, value); }
  std::string&& get() { return std::move(value); }
  std::string value;
};

template <>
struct Parameter<Value> {
  using Raw = Bits;
  bool load(const Binding& binding, Bits bits) {
    value = binding.wrap(bits);
    return true;
  }
  const Value& get() const { return value; }
  Value value;
};

// Loading a later argument may run script that detaches the buffer, so its address is taken last.
template <typename T>
struct Parameter<std::span<T>> : Parameter<Value> {
  static_assert(has_exceptions<T>, "Without exceptions, take a Value");
  std::span<T> get() const { return value.as<std::span<T>>(); }
};
template <typename T>
struct Parameter<std::optional<std::span<T>>> : Parameter<std::span<T>> {
  auto get() const { return this->value.template as<std::optional<std::span<T>>>(); }
};

template <BoundClass T>
struct Parameter<T> {
  using Raw = Bits;
  ~Parameter() { keep_alive(owner); }
  bool load(const Binding& binding, Bits bits) {
    owner = bits;
    object = static_cast<T*>(binding.load_object(bits, &type_key<T>));
    return object != nullptr;
  }
  T& get() const { return *object; }
  Bits owner = Bits::Undefined;
  T* object = nullptr;
};

template <typename T>
struct Parameter<std::shared_ptr<T>> {
  using Raw = Bits;
  bool load(const Binding& binding, Bits bits) {
    object =
        std::static_pointer_cast<T>(binding.share_object(bits, &type_key<std::remove_cv_t<T>>));
    return object != nullptr;
  }
  std::shared_ptr<T>&& get() { return std::move(object); }
  std::shared_ptr<T> object;
};

// What a constructor is given as its `this`, and what it returns.
struct NewTarget {
  Bits bits;
};
struct Constructed {
  ObjectReference object;
  NewTarget new_target;
};

template <>
struct Parameter<NewTarget> {
  using Raw = Bits;
  bool load(const Binding&, Bits bits) {
    value.bits = bits;
    return true;
  }
  NewTarget get() const { return value; }
  NewTarget value = {};
};

template <typename T, template <typename> typename Template>
inline constexpr bool is_instance = false;
template <typename T, template <typename> typename Template>
inline constexpr bool is_instance<Template<T>, Template> = true;

// See `Binding::Signature`.
template <typename T>
constexpr char letter_of() {
  if constexpr (std::is_void_v<T>) {
    return 'n';
  } else if constexpr (std::same_as<T, bool>) {
    return 'b';
  } else if constexpr (std::integral<T>) {
    return IntegerRange<T>::fits_int32 ? 'i' : 'd';
  } else {
    return std::floating_point<T> ? 'd' : 't';
  }
}

template <typename Returned>
Bits give(const Binding& binding, Returned&& result) {
  using T = std::remove_cvref_t<Returned>;
  if constexpr (std::same_as<T, bool>) {
    return box(result);
  } else if constexpr (letter_of<T>() == 'i') {
    return box(static_cast<int32_t>(result));
  } else if constexpr (std::integral<T>) {
    using Range = IntegerRange<T>;
    Bits bits = box(static_cast<double>(result));
    int64_t unused = 0;
    bool fits = Range::contains_own(result) ||
                binding.load_integer(bits, Range::lowest, Range::highest, unused);
    return fits ? bits : Bits::Thrown;
  } else if constexpr (std::floating_point<T>) {
    return box(static_cast<double>(result));
  } else if constexpr (std::same_as<T, Value>) {
    return binding.give(result);
  } else if constexpr (std::same_as<T, std::nullptr_t>) {
    return Bits::Null;
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return binding.give_string(result);
  } else if constexpr (std::same_as<T, Result<void>>) {
    return result ? Bits::Undefined : binding.give_error(result.error());
  } else if constexpr (is_instance<T, Result>) {
    return result ? give(binding, std::move(*result)) : binding.give_error(result.error());
  } else if constexpr (std::same_as<T, Constructed>) {
    return binding.give_object(std::move(result.object), result.new_target.bits);
  } else if constexpr (is_instance<T, std::shared_ptr>) {
    return binding.give_object(ObjectReference(std::forward<Returned>(result)));
  } else if constexpr (BoundClass<T>) {
    static_assert(!std::is_lvalue_reference_v<Returned>,
                  "A script could outlive this reference: return a copy or a std::shared_ptr");
    return give(binding, std::make_shared<T>(std::forward<Returned>(result)));
  } else {
    static_assert(has_exceptions<T>,
                  "Without exceptions, a result is a number, bool, string, Value or bound object");
    return binding.give(binding.context().make(std::forward<Returned>(result)));
  }
}

}  // namespace hunch::detail
