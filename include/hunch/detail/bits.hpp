// How a value is held in one word, so that numbers cross the interface without a call. It is not
// part of the interface, and may change with any minor version.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace hunch::detail {

enum class Bits : uint64_t { Thrown = 0, Null = 2, False = 6, True = 7, Undefined = 10 };

inline constexpr uint64_t number_tag = 0xfffe'0000'0000'0000;

constexpr bool is_cell(Bits bits) { return (static_cast<uint64_t>(bits) & (number_tag | 2)) == 0; }
constexpr bool is_int32(Bits bits) { return static_cast<uint64_t>(bits) >= number_tag; }
constexpr bool is_number(Bits bits) { return (static_cast<uint64_t>(bits) & number_tag) != 0; }
constexpr int32_t unbox_int32(Bits bits) { return static_cast<int32_t>(bits); }
constexpr double unbox_number(Bits bits) {
  if (is_int32(bits)) return unbox_int32(bits);
  return std::bit_cast<double>(static_cast<uint64_t>(bits) + number_tag);
}

constexpr Bits box(bool truth) { return truth ? Bits::True : Bits::False; }
constexpr Bits box(int32_t number) { return Bits{number_tag | static_cast<uint32_t>(number)}; }
// It looks at bits alone, so that the host's -ffast-math cannot let an odd NaN through: one could
// pass for a pointer.
constexpr Bits box(double number) {
  constexpr uint64_t infinity = 0x7ff0'0000'0000'0000;
  constexpr uint64_t quiet_nan = 0x7ff8'0000'0000'0000;
  constexpr uint64_t two_to_the_31 = 0x41e0'0000'0000'0000;
  auto bits = std::bit_cast<uint64_t>(number);
  uint64_t magnitude = bits << 1 >> 1;
  if (magnitude < two_to_the_31) {
    auto whole = static_cast<int32_t>(number);
    if (std::bit_cast<uint64_t>(static_cast<double>(whole)) == bits) return box(whole);
  }
  return Bits{(magnitude > infinity ? quiet_nan : bits) - number_tag};
}

// What a script may give for an integer type. A wide one also takes any BigInt that fits it.
struct IntegerLimits {
  int64_t lowest;
  int64_t highest;

  bool is_wide() const { return highest > UINT32_MAX; }
};

// The integers of a type that a number can hold: beyond 2^53, it no longer tells one from the next.
template <typename T>
struct IntegerRange {
  static constexpr bool is_wide = std::numeric_limits<T>::digits > 53;
  static constexpr int64_t highest =
      is_wide ? (int64_t{1} << 53) - 1 : static_cast<int64_t>(std::numeric_limits<T>::max());
  static constexpr int64_t lowest = !std::numeric_limits<T>::is_signed ? 0
                                    : is_wide                          ? -highest
                                                                       : -highest - 1;
  static constexpr bool fits_int32 = highest <= INT32_MAX;
  static constexpr IntegerLimits limits = {lowest, highest};

  // From two's complement.
  static constexpr T from_bits(uint64_t bits) {
    return lowest == 0 ? static_cast<T>(bits) : static_cast<T>(static_cast<int64_t>(bits));
  }
  static constexpr bool contains(int64_t number) { return number >= lowest && number <= highest; }
  static constexpr bool contains_own(T number) {
    if constexpr (is_wide && lowest == 0) return number <= static_cast<T>(highest);
    return contains(static_cast<int64_t>(number));
  }
};

}  // namespace hunch::detail
