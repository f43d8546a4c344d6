// The outcome of anything that can throw a script exception. The exception itself waits in the
// runtime; no C++ exception crosses the engine.
#pragma once

#include <concepts>
#include <type_traits>

#include "runtime/values/value.h"

namespace hunch::internal {

// Says that an exception is pending. It converts to any result.
struct [[nodiscard]] Exception {};

template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(value), threw_(false) {}
  Result(Exception) {}

  bool threw() const { return threw_; }
  T value() const {
    HUNCH_ASSERT(!threw());
    return value_;
  }

 private:
  T value_ = {};
  bool threw_ = true;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Exception) : threw_(true) {}

  bool threw() const { return threw_; }
  void value() const { HUNCH_ASSERT(!threw()); }

 private:
  bool threw_ = false;
};

// Never null. Like `Result<Value>` it is one word, zero for an exception, which is what generated
// code tests.
template <typename T>
class [[nodiscard]] Result<T*> {
 public:
  Result(T* pointer) : pointer_(pointer) { HUNCH_ASSERT(pointer != nullptr); }
  template <std::derived_from<T> U>
  Result(Result<U*> other) : pointer_(other.threw() ? nullptr : other.value()) {}
  Result(Exception) {}

  bool threw() const { return pointer_ == nullptr; }
  T* value() const {
    HUNCH_ASSERT(!threw());
    return pointer_;
  }

 private:
  T* pointer_ = nullptr;
};

template <>
class [[nodiscard]] Result<Value> {
 public:
  Result(Value value) : bits_(value.bits()) {}
  Result(const Cell* cell) : bits_(Value(cell).bits()) {}
  template <typename U>
  Result(Result<U*> other) : bits_(other.threw() ? 0 : Value(other.value()).bits()) {}
  Result(Exception) {}

  bool threw() const { return bits_ == 0; }
  Value value() const {
    HUNCH_ASSERT(!threw());
    return Value::from_bits(bits_);
  }

 private:
  uint64_t bits_ = 0;
};

}  // namespace hunch::internal

// The value of a result, or else a return from the enclosing function with its exception.
#define TRY(...)                                                                     \
  ({                                                                                 \
    auto tried_result = (__VA_ARGS__);                                               \
    if (HUNCH_UNLIKELY(tried_result.threw())) return ::hunch::internal::Exception{}; \
    tried_result.value();                                                            \
  })
