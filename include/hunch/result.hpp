// A value or an error, for code that is built without exceptions or would rather not catch them.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include "hunch/error.hpp"

namespace hunch {

// A host function may return one too: its error is then thrown in the script.
template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : outcome_(std::move(value)) {}
  Result(Error error) : outcome_(std::move(error)) {}

  explicit operator bool() const { return outcome_.index() == 0; }
  // Each requires that it holds one.
  const T& operator*() const { return std::get<0>(outcome_); }
  const T* operator->() const { return &**this; }
  const Error& error() const { return std::get<1>(outcome_); }

 private:
  std::variant<T, Error> outcome_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  const Error& error() const { return error_.value(); }

 private:
  std::optional<Error> error_;
};

#ifdef __cpp_exceptions
// Makes a result of any use of the interface.
template <typename Action>
Result<std::invoke_result_t<Action>> attempt(Action&& action) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Action>>) {
      std::forward<Action>(action)();
      return {};
    } else {
      return std::forward<Action>(action)();
    }
  } catch (Error& error) {
    return std::move(error);
  }
}
#endif

}  // namespace hunch
