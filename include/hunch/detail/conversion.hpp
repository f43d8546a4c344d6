// What conversions need of the library, and how a type's converter is chosen.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "hunch/context.hpp"

namespace hunch::detail {

// Each throws an `Error` if the value is not as wanted.
HUNCH_EXPORT const Value& require_type(const Value& value, Value::Type type);
HUNCH_EXPORT std::string require_string(const Value& value);
HUNCH_EXPORT uint64_t require_integer(const Value& value, IntegerLimits limits);
HUNCH_EXPORT uint32_t require_array(const Value& value);  // returns its length
HUNCH_EXPORT void require_length(const Value& array, size_t length);
// The keys of an object that is no array, Map or other built-in.
HUNCH_EXPORT std::vector<std::string> require_record(const Value& value);
// An empty name allows any buffer or view.
HUNCH_EXPORT std::span<uint8_t> require_elements(const Value& value, std::string_view class_name);
// Of a buffer or a view. While it is not zero, scripts cannot take the bytes away.
HUNCH_EXPORT uint32_t& pin_count_of(const Value& value);
// An array of a Set's items, or of a Map's keys and values in turn.
HUNCH_EXPORT Value require_collection(const Value& value, bool is_map);
// In milliseconds, of a valid Date.
HUNCH_EXPORT double require_date(const Value& value);
[[noreturn]] HUNCH_EXPORT void refuse(const Value& value, std::string_view wanted);

// The leading elements of an array that can be read without running script, until any runs.
HUNCH_EXPORT std::span<const Bits> plain_elements(const Value& array);
// The same if they are few, are all that the value has, and belong to no larger conversion: then no
// limit can apply. Otherwise none.
HUNCH_EXPORT std::span<const Bits> few_plain_elements(const Value& value);
HUNCH_EXPORT Value make_number_array(const Context& context, std::span<const Bits> numbers);
HUNCH_EXPORT Value make_string_array(const Context& context, std::span<const std::string> texts);
HUNCH_EXPORT void append(const Value& array, const Value& item);
// From such an array as `require_collection` returns.
HUNCH_EXPORT Value make_collection(const Value& items, bool is_map);
HUNCH_EXPORT Value make_date(const Context& context, double milliseconds);

// Runs the steps of a conversion as one call into the runtime of the value, so that the limits on
// time and on the stack hold for all of them together.
HUNCH_EXPORT void run_as_one_call(const Value& value, void (*steps)(void*), void* state);
template <typename Steps>
auto as_one_call(const Value& value, Steps steps) {
  std::optional<decltype(steps())> result;
  auto keep = [&] { result.emplace(steps()); };
  run_as_one_call(value, [](void* state) { (*static_cast<decltype(keep)*>(state))(); }, &keep);
  return std::move(*result);
}

// Counts what one conversion copies, with those that are nested in it. A script can put one long
// string or array into many places, and so make the copy far larger than anything that it holds.
class HUNCH_EXPORT Copying {
 public:
  explicit Copying(const Value& container);
  Copying(const Copying&) = delete;
  ~Copying();

  // Returns the item. Throws once the copy would exceed the memory limit, or the script must stop.
  const Value& count(const Value& item, size_t own_bytes) const;
  // Copies and counts the leading elements of an array that are short strings.
  void copy_plain_strings(std::vector<std::string>& texts) const;

 private:
  const Value& container_;
  void* engine_;
};

// Surrounds a conversion that may loop over a container of the host's. The destructors of collected
// objects wait meanwhile, since one may take its object out of that container. It must be inside a
// call, whose end runs them.
class HUNCH_EXPORT Walk {
 public:
  explicit Walk(const Context& context);
  Walk(const Walk&) = delete;
  ~Walk();

 private:
  void* engine_;
};

// Notes the arrays and objects that a conversion makes, to make them read-only at its end.
class HUNCH_EXPORT ReadOnlyCopy {
 public:
  explicit ReadOnlyCopy(const Context& context);
  ReadOnlyCopy(const ReadOnlyCopy&) = delete;
  ~ReadOnlyCopy();

  const Value& finish(const Value& copy);

 private:
  friend struct internal::ApiAccess;

  void* engine_;
  const void* activation_;  // what a script makes meanwhile is no part of the copy
  ReadOnlyCopy* outer_;
  std::vector<Value> parts_;
};

// For an assertion that fails, so that the compiler's message has the type beside it.
template <typename T>
inline constexpr bool can_use = false;

// The converter of a standard type that has no `Converter`, so that a host can still write one.
template <typename T>
struct Standard;

template <typename T>
concept HasConverter = requires { sizeof(Converter<T>); };
template <typename T>
using ConverterFor = std::conditional_t<HasConverter<T>, Converter<T>, Standard<T>>;
template <typename T>
concept Convertible = requires { sizeof(ConverterFor<T>); };

template <typename T>
concept Callable = requires(const T& function) { std::function(function); };
// A lambda cannot be assigned, unless it captures nothing, and then it converts to a pointer.
template <typename T>
concept Lambda =
    Callable<T> && (!std::is_move_assignable_v<T> || requires(const T& lambda) { *+lambda; });
// Whether it has been bound shows only when it is used.
template <typename T>
concept BoundClass = std::is_class_v<T> && !Convertible<T> && !Lambda<T>;
template <typename T>
concept PlainEnum = std::is_enum_v<T> && !HasConverter<T>;

template <typename T>
inline constexpr bool is_span = false;
template <typename T, size_t extent>
inline constexpr bool is_span<std::span<T, extent>> = true;
template <typename T>
inline constexpr bool is_span<std::optional<T>> = is_span<T>;

// Whether it takes at most one call into the runtime to convert.
template <typename T>
inline constexpr bool is_simple =
    std::is_scalar_v<T> || std::same_as<T, Value> || std::convertible_to<T, std::string_view> ||
    is_span<T> || is_instance<T, std::shared_ptr> || is_instance<T, std::function>;
template <typename T>
inline constexpr bool is_simple<std::optional<T>> = is_simple<T>;

template <typename T>
T item_as(const Value& item) {
  static_assert(!is_span<T>,
                "A span cannot be in a container: reading the next item may free its bytes. Take "
                "a hunch::Value there, and ask it for the span last");
  return item.as<T>();
}

template <typename T>
bool is_null_text(const T& text) {
  if constexpr (std::is_pointer_v<T>) {
    return text == nullptr;
  } else {
    return false;
  }
}

}  // namespace hunch::detail
