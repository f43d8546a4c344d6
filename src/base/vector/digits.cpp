// Digits are computed by comparisons, since a lookup in a table cannot be vectorized.
#include "base/vector/digits.h"

#include <algorithm>
#include <cstring>

#include "base/vector/masks.h"
#include "platform/vectorized.h"

namespace hunch::internal {

namespace {

constexpr size_t block_size = 64;  // groups
constexpr uint8_t no_digit = 0x80;

using SixteenBytes [[gnu::vector_size(16)]] = uint8_t;

// Calls `step(first group)` until it returns false.
template <typename Step>
size_t in_blocks(size_t groups, Step step) {
  if (groups < block_size) return 0;
  return platform::vectorized([groups, step] {
    size_t done = 0;
    while (done + block_size <= groups && step(done)) done += block_size;
    return done;
  });
}

uint8_t base64_digit(uint8_t value, LastDigits last) {
  auto from = [value](uint8_t least, uint8_t jump) { return mask<uint8_t>(value >= least) & jump; };
  return value + 'A' + from(26, 'a' - 'Z' - 1) + from(52, static_cast<uint8_t>('0' - 'z' - 1)) +
         from(62, last.for_62[0] - '9' - 1) + from(63, last.for_63[0] - last.for_62[0] - 1);
}

// The value of a digit in a run that starts with `first`, or else `otherwise`.
uint8_t value_in_run(uint8_t digit, uint8_t first, uint8_t length, uint8_t first_value,
                     uint8_t otherwise) {
  uint8_t place = digit - first;
  return place < length ? static_cast<uint8_t>(place + first_value) : otherwise;
}

uint8_t base64_value(uint8_t digit, LastDigits last) {
  uint8_t value = value_in_run(digit, 'A', 26, 0, no_digit);
  value = value_in_run(digit, 'a', 26, 26, value);
  value = value_in_run(digit, '0', 10, 52, value);
  for (uint8_t other : last.for_62) value = digit == other ? uint8_t{62} : value;
  for (uint8_t other : last.for_63) value = digit == other ? uint8_t{63} : value;
  return value;
}

uint8_t hex_digit(uint8_t value) { return value + (value < 10 ? uint8_t{'0'} : uint8_t{'a' - 10}); }

uint8_t hex_value(uint8_t digit) {
  return value_in_run(digit, '0', 10, 0, value_in_run(digit | 0x20, 'a', 6, 10, no_digit));
}

// False if one is no digit.
template <size_t count, typename ValueOf>
bool read_values(const uint8_t* text, uint8_t (&values)[count], ValueOf value_of) {
  uint8_t all = 0;
  for (size_t i = 0; i < count; i++) all |= values[i] = value_of(text[i]);
  return all < no_digit;
}

}  // namespace

size_t encode_base64_blocks(const uint8_t* bytes, size_t groups, uint8_t* text, LastDigits last) {
  // A load takes four bytes more than it needs.
  return in_blocks(groups - std::min<size_t>(groups, 2), [=](size_t start) {
    uint32_t words[block_size];
    for (size_t i = 0; i < block_size; i += 4) {
      SixteenBytes four;
      std::memcpy(&four, bytes + (start + i) * 3, sizeof(four));
      four = __builtin_shufflevector(four, four, 2, 1, 0, 0, 5, 4, 3, 3, 8, 7, 6, 6, 11, 10, 9, 9);
      std::memcpy(words + i, &four, sizeof(four));
    }
    for (uint32_t& word : words) {
      word = (word >> 18 & 63) | (word >> 4 & 63 << 8) | (word << 10 & 63 << 16) |
             (word << 24 & 63 << 24);
    }
    const auto* values = reinterpret_cast<const uint8_t*>(words);
    uint8_t* __restrict to = text + start * 4;
    for (size_t i = 0; i < sizeof(words); i++) to[i] = base64_digit(values[i], last);
    return true;
  });
}

size_t decode_base64_blocks(const uint8_t* text, size_t groups, uint8_t* bytes, LastDigits last) {
  return in_blocks(groups, [=](size_t start) {
    uint8_t values[block_size * 4];
    auto value_of = [last](uint8_t digit) { return base64_value(digit, last); };
    if (!read_values(text + start * 4, values, value_of)) return false;
    uint32_t words[block_size];
    std::memcpy(words, values, sizeof(words));
    for (uint32_t& word : words) {
      uint32_t halves = (word & 0x003f'003f) << 6 | (word >> 8 & 0x003f'003f);
      word = halves << 12 | halves >> 16;
    }
    uint8_t* to = bytes + start * 3;
    for (size_t i = 0; i < block_size; i += 4) {
      SixteenBytes four;
      std::memcpy(&four, words + i, sizeof(four));
      four =
          __builtin_shufflevector(four, four, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0);
      // The next store covers the four spare bytes.
      if (i + 4 < block_size) {
        std::memcpy(to + i * 3, &four, sizeof(four));
      } else {
        std::memcpy(to + i * 3, &four, 12);
      }
    }
    return true;
  });
}

size_t encode_hex_blocks(const uint8_t* bytes, size_t groups, uint8_t* text) {
  return in_blocks(groups, [=](size_t start) {
    uint8_t digits[block_size * 2];
    for (size_t i = 0; i < block_size; i++) {
      digits[2 * i] = hex_digit(bytes[start + i] >> 4);
      digits[2 * i + 1] = hex_digit(bytes[start + i] & 15);
    }
    std::memcpy(text + start * 2, digits, sizeof(digits));
    return true;
  });
}

size_t decode_hex_blocks(const uint8_t* text, size_t groups, uint8_t* bytes) {
  return in_blocks(groups, [=](size_t start) {
    uint8_t values[block_size * 2];
    if (!read_values(text + start * 2, values, [](uint8_t digit) { return hex_value(digit); })) {
      return false;
    }
    uint8_t* __restrict to = bytes + start;
    for (size_t i = 0; i < block_size; i++) to[i] = values[2 * i] << 4 | values[2 * i + 1];
    return true;
  });
}

}  // namespace hunch::internal
