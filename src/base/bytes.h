// Copies, compares and reads runs of bytes that are mostly short. For those, calling the C library
// costs more than the work, and a loop ends where the processor did not expect. Two words that
// overlap cover any length between one word and two. Nothing outside a run is touched.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace hunch::internal {

static_assert(std::endian::native == std::endian::little);

template <typename Word>
[[gnu::always_inline]] inline Word load_word(const void* from, size_t offset = 0) {
  Word word;
  std::memcpy(&word, static_cast<const char*>(from) + offset, sizeof(word));
  return word;
}

// At most eight bytes, followed by zeros.
[[gnu::always_inline]] inline uint64_t load_partial_word(const void* from, size_t count) {
  if (count >= 4) {
    uint64_t last = load_word<uint32_t>(from, count - 4);
    return load_word<uint32_t>(from) | last << 8 * (count - 4);
  }
  if (count == 0) return 0;
  auto in_place = [from](size_t index) {
    return uint64_t{load_word<uint8_t>(from, index)} << 8 * index;
  };
  return in_place(0) | in_place(count / 2) | in_place(count - 1);
}

// As `memcpy`.
inline void copy_bytes(void* to, const void* from, size_t count) {
  auto copy = [=](size_t offset, size_t size) __attribute__((always_inline)) {
    std::memcpy(static_cast<char*>(to) + offset, static_cast<const char*>(from) + offset, size);
  };
  if (count < 4) {
    if (count == 0) return;
    copy(0, 1);
    copy(count / 2, 1);
    copy(count - 1, 1);
  } else if (count <= 16) {
    // Four words of four bytes, so that the commonest lengths all take one way.
    size_t step = count / 8 * 4;
    copy(0, 4);
    copy(step, 4);
    copy(count - 4 - step, 4);
    copy(count - 4, 4);
  } else if (count <= 32) {
    copy(0, 16);
    copy(count - 16, 16);
  } else {
    std::memcpy(to, from, count);
  }
}

inline bool equal_bytes(const void* left, const void* right, size_t count) {
  if (count < 8) return load_partial_word(left, count) == load_partial_word(right, count);
  if (count > 16) return std::memcmp(left, right, count) == 0;
  auto difference = [=](size_t offset) {
    return load_word<uint64_t>(left, offset) ^ load_word<uint64_t>(right, offset);
  };
  return (difference(0) | difference(count - 8)) == 0;
}

}  // namespace hunch::internal
