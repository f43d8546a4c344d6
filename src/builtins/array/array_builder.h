// Collects the elements of a new array whose length is not known beforehand.
#pragma once

#include "runtime/objects/array.h"

namespace hunch::internal::builtins {

// It must live on the stack, where the first elements wait, so that a short array is allocated
// once.
class ArrayBuilder {
 public:
  explicit ArrayBuilder(Runtime& runtime) : runtime_(runtime) {}

  uint32_t length() const { return length_; }

  Result<void> append(Value value) {
    if (length_ < first_count) {
      first_[length_++] = value.bits();
      return {};
    }
    if (array_ == nullptr) array_ = TRY(finish());
    length_++;
    return array_->append(runtime_, value);
  }

  Result<Array*> finish() {
    if (array_ != nullptr) return array_;
    return Array::create(runtime_, {reinterpret_cast<const Value*>(first_), length_});
  }

 private:
  static constexpr uint32_t first_count = 64;

  Runtime& runtime_;
  Array* array_ = nullptr;
  uint32_t length_ = 0;
  uint64_t first_[first_count];  // not `Value`s, each of which would be initialized
};

}  // namespace hunch::internal::builtins
