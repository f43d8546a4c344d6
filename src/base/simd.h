// Works on sixteen bytes at a time, with the compiler's vector types, which any processor has.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/bytes.h"
#include "platform/top_bits.h"

namespace hunch::internal::simd {

inline constexpr size_t vector_size = 16;

template <size_t size>
struct Lanes;
template <>
struct Lanes<1> {
  using Lane = uint8_t;
  using Vector = uint8_t __attribute__((vector_size(16)));
};
template <>
struct Lanes<2> {
  using Lane = uint16_t;
  using Vector = uint16_t __attribute__((vector_size(16)));
};
template <>
struct Lanes<4> {
  using Lane = uint32_t;
  using Vector = uint32_t __attribute__((vector_size(16)));
};
template <>
struct Lanes<8> {
  using Lane = uint64_t;
  using Vector = uint64_t __attribute__((vector_size(16)));
};

// Unsigned lanes of the size of `T`. Comparing two gives lanes of all ones or all zeros.
template <typename T>
using Vector = typename Lanes<sizeof(T)>::Vector;
template <typename T>
inline constexpr size_t lane_count = vector_size / sizeof(T);

template <typename T>
Vector<T> repeat(T item) {
  return Vector<T>{} + std::bit_cast<typename Lanes<sizeof(T)>::Lane>(item);
}

template <typename T>
Vector<T> load(const T* from) {
  return load_word<Vector<T>>(from);
}

// Fewer items than fill a vector, followed by zeros.
template <typename T>
[[gnu::always_inline]] inline Vector<T> load_partial(const T* from, size_t count) {
  size_t bytes = count * sizeof(T);
  Vector<uint64_t> halves = {};
  if (bytes <= 8) {
    halves[0] = load_partial_word(from, bytes);
  } else {
    halves = Vector<uint64_t>{load_word<uint64_t>(from),
                              load_word<uint64_t>(from, bytes - 8) >> 8 * (vector_size - bytes)};
  }
  return std::bit_cast<Vector<T>>(halves);
}

template <typename T>
void store(T* to, Vector<T> vector) {
  std::memcpy(static_cast<void*>(to), &vector, vector_size);
}

// Bit i is set if byte i of the result of a comparison is.
template <typename Comparison>
uint32_t byte_mask(Comparison lanes) {
  return platform::top_bits_of(std::bit_cast<platform::SixteenBytes>(lanes));
}

// The first item that passes the test, which compares a `Vector<T>`, or else `end`.
template <typename T, typename Test>
[[gnu::always_inline]] inline const T* find(const T* next, const T* end, Test test) {
  for (; static_cast<size_t>(end - next) >= lane_count<T>; next += lane_count<T>) {
    uint32_t mask = byte_mask(test(load(next)));
    if (mask != 0) return next + std::countr_zero(mask) / sizeof(T);
  }
  size_t rest = end - next;
  uint32_t mask = byte_mask(test(load_partial(next, rest))) | 1u << rest * sizeof(T);
  return next + std::countr_zero(mask) / sizeof(T);
}

// Writes each item as `change`, from one `Vector<T>` to another, leaves it. The runs are apart.
template <typename T, typename Change>
void transform(const T* from, size_t count, T* to, Change change) {
  if (count < lane_count<T>) {
    Vector<T> changed = change(load_partial(from, count));
    return copy_bytes(to, &changed, count * sizeof(T));
  }
  size_t last = count - lane_count<T>;
  for (size_t i = 0; i < last; i += lane_count<T>) store(to + i, change(load(from + i)));
  store(to + last, change(load(from + last)));
}

// As `std::fill_n`, for which compilers write a store for each item.
template <typename T>
void fill(T* to, size_t count, T item) {
  Vector<T> items = repeat(item);
  for (; count >= 2 * lane_count<T>; count -= 2 * lane_count<T>, to += 2 * lane_count<T>) {
    store(to, items);
    store(to + lane_count<T>, items);
  }
  for (size_t i = 0; i < 2 * lane_count<T> && i < count; i++) to[i] = item;
}

}  // namespace hunch::internal::simd
