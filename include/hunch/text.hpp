// The type of the interface's text parameters.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

#include "hunch/export.hpp"

namespace hunch {

// A view of UTF-8, as `std::string_view` is. Unlike that, it can be made from a null pointer, which
// the member that it is passed to then refuses with an `Error`.
class HUNCH_EXPORT Text {
 public:
  Text() = default;
  Text(const char* text) : view_(text != nullptr ? text : ""), is_null_(text == nullptr) {}
  Text(const char* text, size_t size) : view_(text, size), is_null_(text == nullptr && size != 0) {}
  template <typename T>
    requires std::is_class_v<T> &&
             (!std::same_as<T, Text>) && std::convertible_to<const T&, std::string_view>
  Text(const T& text) : view_(text) {}

  operator std::string_view() const {
    if (is_null_) refuse_null();
    return view_;
  }

 private:
  [[noreturn]] static void refuse_null();

  std::string_view view_;
  bool is_null_ = false;
};

}  // namespace hunch
