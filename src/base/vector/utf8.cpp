// Each position of a block works out, from its neighbours alone, what it adds to the output: some
// bytes, a unit or a gap. So the loops have no branches, and `squeeze` then closes the gaps.
#include "base/vector/utf8.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "base/vector/masks.h"
#include "platform/squeeze.h"
#include "platform/vectorized.h"

namespace hunch::internal {

namespace {

static_assert(std::endian::native == std::endian::little, "bytes are put together in words");

constexpr ptrdiff_t block_size = 128;
constexpr ptrdiff_t margin = 3;

// Calls `step(block, count)` for as long as it returns true. All of the block and a margin on each
// side can be read; outside the text they are zeros. Only the first `count` units are the text's.
template <typename Unit, typename Step>
void for_each_block(std::span<const Unit> units, Step step) {
  auto size = static_cast<ptrdiff_t>(units.size());
  for (ptrdiff_t start = 0; start < size; start += block_size) {
    const Unit* block = units.data() + start;
    Unit padded[block_size + 2 * margin];
    if (start == 0 || start + block_size + margin > size) {
      ptrdiff_t before = std::min(start, margin);
      std::ranges::fill(padded, 0);
      std::copy(block - before, block + std::min(size - start, block_size + margin),
                padded + margin - before);
      block = padded + margin;
    }
    if (!step(block, std::min(size - start, block_size))) return;
  }
}

template <typename Unit>
Unit all_bits_of(const Unit* block) {
  Unit bits = 0;
  for (ptrdiff_t i = 0; i < block_size; i++) bits |= block[i];
  return bits;
}

bool is_continuation(uint8_t byte) { return static_cast<int8_t>(byte) < -0x40; }
bool is_lead(char16_t unit) { return static_cast<char16_t>(unit & 0xfc00) == 0xd800; }
bool is_trail(char16_t unit) { return static_cast<char16_t>(unit & 0xfc00) == 0xdc00; }

// With the margin before it, where a character that reaches into the block may start.
uint8_t highest_byte_of(const uint8_t* block) {
  auto higher = [](uint8_t first, uint8_t second) { return first > second ? first : second; };
  uint8_t highest = 0;
  for (ptrdiff_t i = 0; i < block_size; i++) {
    highest = higher(highest, higher(block[i], block[i - margin]));
  }
  return highest;
}

// Calls `step(longest)` with a constant for the size of the characters that start with this byte.
// Most blocks have no long ones, which saves much of the work.
template <typename Step>
void by_longest_character(uint8_t byte, Step step) {
  if (byte < 0x80) return step(std::integral_constant<int, 1>());
  if (byte < 0xe0) return step(std::integral_constant<int, 2>());
  if (byte < 0xf0) return step(std::integral_constant<int, 3>());
  step(std::integral_constant<int, 4>());
}

// Not zero if the byte cannot follow those before it. Bytes above F4 are left to the caller.
template <int longest>
uint8_t fault_at(const uint8_t* at) {
  auto when = [](bool condition) { return mask<uint8_t>(condition); };
  uint8_t last = at[-1];
  uint8_t must_continue = when(last >= 0xc0);
  // The rest is about characters that have a shorter form, or that UTF-16 cannot hold.
  uint8_t fault = when(static_cast<uint8_t>(at[0] & 0xfe) == 0xc0);
  if constexpr (longest >= 3) {
    must_continue |= when(at[-2] >= 0xe0);
    fault |= choose(at[0] < 0xa0, when(last == 0xe0), when(last == 0xed));
  }
  if constexpr (longest == 4) {
    must_continue |= when(at[-3] >= 0xf0);
    fault |= choose(at[0] < 0x90, when(last == 0xf0), when(last == 0xf4));
  }
  return fault | (must_continue ^ when(is_continuation(at[0])));
}

// A character's first byte gives its first unit, and the second byte of four gives the other.
template <int longest>
char16_t unit_at(const uint8_t* at) {
  char16_t byte = at[0];
  char16_t eleven_bits = (byte & 0x1f) << 6 | (at[1] & 0x3f);
  char16_t unit = byte < 0x80 ? byte : char16_t{0xffff};
  unit = byte >= 0xc0 ? eleven_bits : unit;
  if constexpr (longest >= 3) {
    char16_t sixteen_bits = eleven_bits << 6 | (at[2] & 0x3f);
    unit = byte >= 0xe0 ? sixteen_bits : unit;
    if constexpr (longest == 4) {
      unit = choose<char16_t>(byte >= 0xf0, 0xd7c0 + (sixteen_bits >> 4), unit);
      unit = choose<char16_t>(char16_t{at[-1]} >= 0xf0, 0xdc00 | (sixteen_bits & 0x3ff), unit);
    }
  }
  return unit;
}

// For a unit below U+0800. UTF-8 has no byte of all ones, so that can be the gap.
uint16_t two_bytes_of(uint16_t unit) {
  return choose<uint16_t>(unit < 0x80, unit | 0xff00, 0x80c0 | unit >> 6 | (unit & 0x3f) << 8);
}

// The first two bytes of what a position adds, and the last two. A pair's first unit adds all four.
void four_bytes_at(const char16_t* at, uint16_t& front, uint16_t& back) {
  auto pick = [](bool condition, uint16_t yes, uint16_t no) { return choose(condition, yes, no); };
  auto both = [](bool first, bool second) { return (mask<uint16_t>(first) & second) != 0; };
  bool starts_pair = both(is_lead(at[0]), is_trail(at[1]));
  bool ends_pair = both(is_trail(at[0]), is_lead(at[-1]));
  uint16_t unit = pick(static_cast<char16_t>(at[0] & 0xf800) == 0xd800, 0xfffd, at[0]);
  uint16_t plane_and_more = (at[0] & 0x3ff) + 0x40;  // the code point without its last ten bits
  front = pick(unit < 0x800, two_bytes_of(unit), 0x80e0 | unit >> 12 | (unit << 2 & 0x3f00));
  front = pick(starts_pair, 0x80f0 | plane_and_more >> 8 | (plane_and_more << 6 & 0x3f00), front);
  front |= mask<uint16_t>(ends_pair);
  back = mask<uint16_t>(unit < 0x800) | mask<uint16_t>(ends_pair) | 0xff80 | (unit & 0x3f);
  back =
      pick(starts_pair, 0x8080 | (at[0] & 3) << 4 | (at[1] >> 6 & 15) | (at[1] & 0x3f) << 8, back);
}

// Returns how many bytes the whole block makes.
template <typename Unit>
size_t encode_block(const Unit* __restrict block, uint16_t* __restrict words) {
  auto* bytes = reinterpret_cast<uint8_t*>(words);
  Unit bits = all_bits_of(block);
  if (bits < 0x80) {
    for (ptrdiff_t i = 0; i < block_size; i++) bytes[i] = block[i];
    return block_size;
  }
  if constexpr (sizeof(Unit) == 2) {
    if (bits >= 0x800) {
      for (ptrdiff_t i = 0; i < block_size; i++) {
        four_bytes_at(block + i, words[2 * i], words[2 * i + 1]);
      }
      return platform::squeeze(bytes, 4 * block_size);
    }
  }
  for (ptrdiff_t i = 0; i < block_size; i++) words[i] = two_bytes_of(block[i]);
  return platform::squeeze(bytes, 2 * block_size);
}

// How many units the whole characters of valid UTF-8 make.
size_t count_units(std::span<const uint8_t> bytes) {
  size_t count = 0;
  for (uint8_t byte : bytes) count += (is_continuation(byte) ? 0 : 1) + (byte >= 0xf0 ? 1 : 0);
  return count;
}

// For a text so short that a block's work would mostly be wasted.
template <typename Unit>
Utf8Progress encode_one_by_one(std::span<const Unit> units, std::span<uint8_t> output) {
  size_t read = 0;
  size_t written = 0;
  for (size_t next = 0; read < units.size(); read = next) {
    UChar32 code_point = 0;
    U16_NEXT_OR_FFFD(units, next, units.size(), code_point);
    size_t room = output.size() - written;
    if (room < U8_MAX_LENGTH && room < static_cast<size_t>(U8_LENGTH(code_point))) break;
    U8_APPEND_UNSAFE(output, written, code_point);
  }
  return {read, written};
}

}  // namespace

template <typename Unit>
size_t count_ascii(std::span<const Unit> units) {
  size_t count = 0;
  if (units.size() >= block_size) {
    count = platform::vectorized([units] {
      constexpr size_t stride = 4 * block_size;
      auto is_ascii = [&](size_t start, size_t size) {
        Unit bits = 0;
        for (size_t i = 0; i < size; i++) bits |= units[start + i];
        return bits < 0x80;
      };
      size_t done = 0;
      while (done + stride <= units.size() && is_ascii(done, stride)) done += stride;
      while (done + block_size <= units.size() && is_ascii(done, block_size)) done += block_size;
      return done;
    });
  }
  constexpr uint64_t high_bits = sizeof(Unit) == 1 ? 0x8080'8080'8080'8080 : 0xff80'ff80'ff80'ff80;
  constexpr size_t units_in_word = sizeof(uint64_t) / sizeof(Unit);
  for (uint64_t word = 0; count + units_in_word <= units.size(); count += units_in_word) {
    std::memcpy(&word, &units[count], sizeof(word));
    if ((word & high_bits) != 0) break;
  }
  while (count < units.size() && units[count] < 0x80) count++;
  return count;
}

void survey_utf8(std::span<const uint8_t> bytes, Utf8Survey& survey) {
  if (bytes.empty()) return;
  platform::vectorized([&survey, bytes] {
    uint8_t highest = 0;
    uint8_t faults = 0;
    size_t length = bytes.size();
    for_each_block(bytes, [&](const uint8_t* block, ptrdiff_t) {
      uint8_t highest_here = highest_byte_of(block);
      highest = std::max(highest, highest_here);
      by_longest_character(highest_here, [&](auto longest) {
        if (longest == 1) return;
        uint8_t faults_here = 0;
        uint8_t unitless = 0;  // bytes whose position gives no unit
        for (ptrdiff_t i = 0; i < block_size; i++) {
          faults_here |= fault_at<longest>(block + i);
          unitless -= mask<uint8_t>(is_continuation(block[i])) &
                      mask<uint8_t>(longest < 4 || block[i - 1] < 0xf0);
        }
        length -= unitless;
        faults |= faults_here;
      });
      return faults == 0;
    });
    survey.length += length;
    survey.is_valid &= faults == 0 && highest <= 0xf4;
    survey.is_latin1 &= highest < 0xc4;
  });
  // The zeros that show a character to be cut off may lie past the last block.
  for (size_t back = 1; back <= std::min<size_t>(margin, bytes.size()); back++) {
    constexpr uint8_t least_lead[] = {0xc0, 0xe0, 0xf0};
    survey.is_valid &= bytes[bytes.size() - back] < least_lead[back - 1];
  }
}

template <typename Unit>
size_t decode_surveyed_utf8(std::span<const uint8_t> bytes, Unit* units) {
  return platform::vectorized([bytes, units] {
    Unit* next = units;
    for_each_block(bytes, [&](const uint8_t* __restrict block, ptrdiff_t count) {
      by_longest_character(highest_byte_of(block), [&](auto longest) {
        if (longest == 1) {
          next = std::copy_n(block, count, next);
          return;
        }
        char16_t decoded[block_size];
        for (ptrdiff_t i = 0; i < block_size; i++) decoded[i] = unit_at<longest>(block + i);
        next = std::copy_n(decoded, platform::squeeze(decoded, block_size) - (block_size - count),
                           next);
      });
      return true;
    });
    return static_cast<size_t>(next - units);
  });
}

template <typename Unit>
size_t length_in_utf8(std::span<const Unit> units) {
  size_t ascii = count_ascii(units);
  if (ascii == units.size()) return ascii;
  return units.size() + platform::vectorized([rest = units.subspan(ascii)] {
           constexpr size_t most_in_sum = 8192;  // so that narrow lanes can hold it
           size_t extra = 0;
           auto extra_of = [](Unit unit) {
             return uint16_t{unit >= 0x80} + uint16_t{unit >= 0x800};
           };
           for (size_t start = 1; start < rest.size(); start += most_in_sum) {
             uint16_t sum = 0;
             for (size_t i = start; i < std::min(rest.size(), start + most_in_sum); i++) {
               sum += extra_of(rest[i]);
               sum -= mask<uint16_t>(is_lead(rest[i - 1])) & mask<uint16_t>(is_trail(rest[i])) & 2;
             }
             extra += sum;
           }
           return extra + extra_of(rest[0]);
         });
}

template <typename Unit>
Utf8Progress encode_as_utf8(std::span<const Unit> units, std::span<uint8_t> output) {
  size_t ascii = count_ascii(units.first(std::min(units.size(), output.size())));
  if (sizeof(Unit) == 1 && ascii != 0) std::memcpy(output.data(), units.data(), ascii);
  if (sizeof(Unit) != 1) ascii = 0;
  if (ascii == units.size() || ascii == output.size()) return {ascii, ascii};
  if (units.size() <= block_size / 4) return encode_one_by_one(units, output);
  return platform::vectorized([units, output, ascii] {
    Utf8Progress done = {ascii, ascii};
    for_each_block(units.subspan(ascii), [&](const Unit* block, ptrdiff_t count) {
      uint16_t words[2 * block_size];
      const auto* bytes = reinterpret_cast<const uint8_t*>(words);
      size_t size = encode_block(block, words) - (block_size - count);
      bool fits = size <= output.size() - done.written;
      if (fits) {
        done.read += count;
      } else {
        for (size = output.size() - done.written; is_continuation(bytes[size]);) size--;
        // The block before wrote the whole of a pair that ends in this one.
        done.read +=
            count_units({bytes, size}) + (is_lead(block[-1]) && is_trail(block[0]) ? 1 : 0);
      }
      std::copy_n(bytes, size, output.data() + done.written);
      done.written += size;
      return fits;
    });
    return done;
  });
}

template size_t count_ascii(std::span<const uint8_t>);
template size_t count_ascii(std::span<const char16_t>);
template size_t decode_surveyed_utf8(std::span<const uint8_t>, uint8_t*);
template size_t decode_surveyed_utf8(std::span<const uint8_t>, char16_t*);
template size_t length_in_utf8(std::span<const uint8_t>);
template size_t length_in_utf8(std::span<const char16_t>);
template Utf8Progress encode_as_utf8(std::span<const uint8_t>, std::span<uint8_t>);
template Utf8Progress encode_as_utf8(std::span<const char16_t>, std::span<uint8_t>);

}  // namespace hunch::internal
