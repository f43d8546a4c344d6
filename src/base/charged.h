// Memory outside the heap that counts against the budget.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "base/limits.h"

namespace hunch::internal {

// What malloc takes for a block: a word more, in steps of two words, and at least four.
constexpr size_t malloc_footprint(size_t bytes) {
  constexpr size_t word = sizeof(void*);
  return std::max((bytes + 3 * word - 1) / (2 * word) * (2 * word), 4 * word);
}
template <typename T>
size_t malloc_footprint(const std::vector<T>& items) {
  return items.capacity() == 0 ? 0 : malloc_footprint(items.capacity() * sizeof(T));
}

// For a standard container that a script can make large. It cannot fail; see `Limits::charge`.
template <typename T>
class ChargedAllocator {
 public:
  using value_type = T;

  ChargedAllocator(Limits& limits) : limits_(&limits) {}
  template <typename Other>
  ChargedAllocator(const ChargedAllocator<Other>& other) : limits_(&other.limits()) {}
  bool operator==(const ChargedAllocator&) const = default;

  T* allocate(size_t count) {
    limits_->charge(footprint(count));
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* items, size_t count) {
    limits_->release(footprint(count));
    std::allocator<T>().deallocate(items, count);
  }
  Limits& limits() const { return *limits_; }

 private:
  // What malloc adds matters for the nodes of a map. A large array counts twice, since it cannot be
  // refused the copy that it makes when it grows.
  static size_t footprint(size_t count) {
    constexpr size_t large = 64 << 10;
    size_t bytes = count * sizeof(T[1]);
    return bytes < large ? malloc_footprint(bytes) : bytes * 2;
  }

  Limits* limits_;
};

template <typename T>
using ChargedVector = std::vector<T, ChargedAllocator<T>>;

// Stands for memory that something else allocates, for as long as it exists.
class Charge {
 public:
  explicit Charge(Limits& limits, size_t bytes = 0) : limits_(limits) { set(bytes); }
  Charge(const Charge&) = delete;
  ~Charge() { set(0); }

  size_t bytes() const { return bytes_; }
  void set(size_t bytes) {
    if (bytes > bytes_) limits_.charge(bytes - bytes_);
    if (bytes < bytes_) limits_.release(bytes_ - bytes);
    bytes_ = bytes;
  }

 private:
  Limits& limits_;
  size_t bytes_ = 0;
};

}  // namespace hunch::internal
