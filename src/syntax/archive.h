// Writes numbers and text as bytes, and reads them back.
//
// The two classes have the same members, so that one function template, which names each field
// once, can do both directions. Only the build that wrote an archive reads it, and only once its
// checksum has passed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/arena.h"
#include "platform/filling.h"

namespace hunch::internal::syntax {

template <typename T>
concept SmallNumber = (std::is_integral_v<T> || std::is_enum_v<T>) && sizeof(T) <= sizeof(uint32_t);

class ArchiveWriter {
 public:
  static constexpr bool is_reader = false;

  // Seven bits to a byte.
  template <SmallNumber... Numbers>
  void operator()(Numbers... numbers) {
    (write(static_cast<uint32_t>(numbers)), ...);
  }
  // For a number that is mostly near the base, on either side.
  void near(uint32_t number, uint32_t base) {
    uint32_t distance = number - base;
    write(distance << 1 ^ (0 - (distance >> 31)));
  }
  void raw(const void* data, size_t size) {
    const auto* start = static_cast<const uint8_t*>(data);
    bytes.insert(bytes.end(), start, start + size);
  }
  void text(std::u16string_view text) {
    bool is_wide = std::ranges::any_of(text, [](char16_t unit) { return unit > UINT8_MAX; });
    write(text.size() * 2 + (is_wide ? 1 : 0));
    if (is_wide) return raw(text.data(), text.size() * sizeof(char16_t));
    bytes.insert(bytes.end(), text.begin(), text.end());
  }
  // The number of items, which the caller goes on to visit.
  template <typename Items>
  const Items& sized(const Items& items) {
    write(items.size());
    return items;
  }

  std::vector<uint8_t> bytes;

 private:
  void write(uint32_t number) {
    for (; number >= 0x80; number >>= 7) bytes.push_back(number | 0x80);
    bytes.push_back(number);
  }
};

class ArchiveReader {
 public:
  static constexpr bool is_reader = true;

  // Texts and arrays are made in the arena.
  ArchiveReader(std::span<const uint8_t> bytes, Arena& arena)
      : next_(bytes.data()), end_(bytes.data() + bytes.size()), arena_(arena) {}

  template <SmallNumber... Numbers>
  void operator()(Numbers&... numbers) {
    ((numbers = static_cast<Numbers>(read())), ...);
  }
  void near(uint32_t& number, uint32_t base) {
    uint32_t folded = read();
    number = base + (folded >> 1 ^ (0 - (folded & 1)));
  }
  void raw(void* data, size_t size) {
    if (size != 0) std::memcpy(data, take(size), size);
  }
  void text(std::u16string_view& text) {
    uint32_t header = read();
    size_t length = header / 2;
    auto* units = static_cast<char16_t*>(arena_.allocate(length * sizeof(char16_t)));
    if (header % 2 != 0) {
      raw(units, length * sizeof(char16_t));
    } else {
      std::copy_n(take(length), length, units);
    }
    text = {units, length};
  }
  template <typename T>
  std::vector<T>& sized(std::vector<T>& items) {
    uint32_t count = read();
    items.reserve(count);
    platform::prepare_to_fill(items.data(), count * sizeof(T));
    items.resize(count);
    return items;
  }
  template <typename T>
  std::span<T> sized(std::span<T>& items) {
    return items = arena_.make_array<T>(read());
  }
  template <typename T>
  ArenaVector<T>& sized(ArenaVector<T>& items) {
    for (uint32_t count = read(); count > 0; count--) items.push_back(arena_, {});
    return items;
  }

  [[gnu::always_inline]] uint32_t read() {
    if (HUNCH_LIKELY(next_ != end_ && *next_ < 0x80)) return *next_++;
    return read_long();
  }

 private:
  uint32_t read_long() {
    uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
      uint32_t byte = *take(1);
      number |= (byte & 0x7f) << shift;
      if (byte < 0x80) return number;
    }
  }
  const uint8_t* take(size_t size) {
    HUNCH_CHECK(size <= static_cast<size_t>(end_ - next_));
    return std::exchange(next_, next_ + size);
  }

  const uint8_t* next_;
  const uint8_t* end_;
  Arena& arena_;
};

}  // namespace hunch::internal::syntax
