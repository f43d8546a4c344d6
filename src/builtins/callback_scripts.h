// The methods with a callback that arrays and typed arrays have in common. They are written in
// JavaScript so that the compiler can inline one together with its callback. Each kind of array
// gets a text of its own, and so its own type feedback.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace hunch::internal::builtins {

// A `Kind` has a `preamble`, which declares `array` and `length`, and says whether it `has_holes`.
// If not, "i in array" in the body becomes "true".
template <typename Kind, size_t body_size>
consteval auto callback_method(const char (&body)[body_size],
                               std::string_view second_parameter = "thisArg") {
  constexpr size_t room_for_the_rest = 128;
  std::array<char, Kind::preamble.size() + body_size + room_for_the_rest> text = {};
  auto end = text.begin();
  for (std::string_view part : std::initializer_list<std::string_view>{
           "function (callback, ", second_parameter, ") {", Kind::preamble,
           "if (typeof callback !== 'function') $requireCallable(callback);", body, "}"}) {
    end = std::ranges::copy(part, end).out;
  }
  constexpr std::string_view test = "i in array";
  constexpr std::string_view truth = "true      ";
  while (!Kind::has_holes && !std::ranges::search(text, test).empty()) {
    std::ranges::copy(truth, std::ranges::search(text, test).begin());
  }
  return text;
}

template <typename Kind>
struct CallbackScripts {
  static constexpr auto for_each = callback_method<Kind>(R"(
    for (let i = 0; i < length; i++) {
      if (i in array) $call(callback, thisArg, array[i], i, array);
    }
  )");

  static constexpr auto some = callback_method<Kind>(R"(
    for (let i = 0; i < length; i++) {
      if (i in array && $call(callback, thisArg, array[i], i, array)) return true;
    }
    return false;
  )");

  static constexpr auto every = callback_method<Kind>(R"(
    for (let i = 0; i < length; i++) {
      if (i in array && !$call(callback, thisArg, array[i], i, array)) return false;
    }
    return true;
  )");

  static constexpr auto find = callback_method<Kind>(R"(
    for (let i = 0; i < length; i++) {
      const value = array[i];
      if ($call(callback, thisArg, value, i, array)) return value;
    }
  )");

  static constexpr auto find_index = callback_method<Kind>(R"(
    for (let i = 0; i < length; i++) {
      if ($call(callback, thisArg, array[i], i, array)) return i;
    }
    return -1;
  )");

  static constexpr auto find_last = callback_method<Kind>(R"(
    for (let i = length - 1; i >= 0; i--) {
      const value = array[i];
      if ($call(callback, thisArg, value, i, array)) return value;
    }
  )");

  static constexpr auto find_last_index = callback_method<Kind>(R"(
    for (let i = length - 1; i >= 0; i--) {
      if ($call(callback, thisArg, array[i], i, array)) return i;
    }
    return -1;
  )");

  static constexpr auto reduce = callback_method<Kind>(R"(
    let i = 0;
    if (arguments.length < 2) {
      while (i < length && !(i in array)) i++;
      if (i >= length) $throwTypeError("Reduce of empty array with no initial value");
      accumulator = array[i++];
    }
    for (; i < length; i++) {
      if (i in array) accumulator = callback(accumulator, array[i], i, array);
    }
    return accumulator;
  )",
                                                       "accumulator");

  static constexpr auto reduce_right = callback_method<Kind>(R"(
    let i = length - 1;
    if (arguments.length < 2) {
      while (i >= 0 && !(i in array)) i--;
      if (i < 0) $throwTypeError("Reduce of empty array with no initial value");
      accumulator = array[i--];
    }
    for (; i >= 0; i--) {
      if (i in array) accumulator = callback(accumulator, array[i], i, array);
    }
    return accumulator;
  )",
                                                             "accumulator");
};

}  // namespace hunch::internal::builtins
