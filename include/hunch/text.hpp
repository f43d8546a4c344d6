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
  Text(const char* text)
      : data_(text), size_(text != nullptr ? std::string_view(text).size() : 1) {}
  Text(const char* text, size_t size) : data_(text), size_(size) {}
  template <typename T>
    requires std::is_class_v<T> &&
             (!std::same_as<T, Text>) && std::convertible_to<const T&, std::string_view>
  Text(const T& text) {
    std::string_view view = text;
    data_ = view.data();
    size_ = view.size();
  }

  operator std::string_view() const {
    if (data_ == nullptr && size_ != 0) refuse_null();
    return {data_, size_};
  }

 private:
  [[noreturn]] static void refuse_null();

  // Two words are passed in registers. A null pointer is told from an empty text by its size.
  const char* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace hunch
