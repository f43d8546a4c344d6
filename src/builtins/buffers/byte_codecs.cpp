// Converts between bytes and base64 or hexadecimal text.
#include "builtins/buffers/byte_codecs.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/vector/digits.h"

namespace hunch::internal::builtins {
namespace {

constexpr std::string_view standard_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view url_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr std::string_view hex_digits = "0123456789abcdef";

class DigitValues {
 public:
  constexpr explicit DigitValues(std::string_view digits, std::string_view synonyms = {}) {
    values_.fill(-1);
    for (std::string_view set : {digits, synonyms}) {
      for (size_t i = 0; i < set.size(); i++) values_[set[i]] = static_cast<int8_t>(i);
    }
    if (digits.size() != standard_digits.size()) return;
    std::string_view others = synonyms.empty() ? digits : synonyms;
    last_digits = {{static_cast<uint8_t>(digits[62]), static_cast<uint8_t>(others[62])},
                   {static_cast<uint8_t>(digits[63]), static_cast<uint8_t>(others[63])}};
  }

  // Negative if it is no digit.
  int operator[](char16_t unit) const { return unit < values_.size() ? values_[unit] : -1; }

  LastDigits last_digits = {};  // of base64

 private:
  std::array<int8_t, 256> values_ = {};
};

constexpr DigitValues standard_values(standard_digits);
constexpr DigitValues url_values(url_digits);
constexpr DigitValues hex_values(hex_digits, "0123456789ABCDEF");
constexpr DigitValues either_values(standard_digits, url_digits);

// Decodes chunks of four digits for as long as nothing else comes and they fit, up to a number that
// takes well under a millisecond.
void decode_whole_chunks(Characters text, std::span<uint8_t> output, const DigitValues& values,
                         Decoded& done) {
  size_t count = std::min(
      {(text.length() - done.read) / 4, (output.size() - done.written) / 3, size_t{1} << 16});
  // Text that is wrapped into short lines has no whole block.
  constexpr size_t longest_line = 78;  // with its CR and LF
  size_t first = 0;
  if (!text.is_wide() && count * 4 > longest_line &&
      std::memchr(text.narrow() + done.read, '\n', longest_line) == nullptr) {
    first = decode_base64_blocks(text.narrow() + done.read, count, output.data() + done.written,
                                 values.last_digits);
  }
  size_t decoded = text.visit([&](auto* units) {
    units += done.read + first * 4;
    uint8_t* bytes = output.data() + done.written + first * 3;
    for (size_t i = first; i < count; i++, units += 4, bytes += 3) {
      int bits = values[units[0]] << 18 | values[units[1]] << 12 | values[units[2]] << 6 |
                 values[units[3]];
      if (bits < 0) return i;
      bytes[0] = bits >> 16;
      bytes[1] = bits >> 8;
      bytes[2] = bits;
    }
    return count;
  });
  done.read += decoded * 4;
  done.written += decoded * 3;
}

// The two digits for each twelve bits.
using DigitPairs = std::array<std::array<char, 2>, 4096>;
constexpr DigitPairs pairs_of(std::string_view digits) {
  DigitPairs pairs = {};
  for (size_t i = 0; i < pairs.size(); i++) pairs[i] = {digits[i >> 6], digits[i & 63]};
  return pairs;
}
constexpr DigitPairs standard_pairs = pairs_of(standard_digits);
constexpr DigitPairs url_pairs = pairs_of(url_digits);

class Base64Decoder {
 public:
  Base64Decoder(const Limits& limits, Characters text, std::span<uint8_t> output,
                LastChunk last_chunk)
      : limits_(limits), text_(text), output_(output), last_chunk_(last_chunk) {}

  Decoded decode(const DigitValues& values) {
    while (result_.written < output_.size()) {
      if (index_ == result_.read) {
        decode_whole_chunks(text_, output_, values, result_);
        index_ = result_.read;
        if (result_.written == output_.size()) break;
      }
      if (at_end()) return finish_unpadded();
      char16_t unit = text_[index_++];
      int digit = values[unit];
      if (digit < 0) return unit == '=' ? finish_padded() : fail("a character is not a digit");
      // With this digit, the chunk makes as many bytes as it had digits.
      if (digit_count_ > output_.size() - result_.written) break;
      bits_ = bits_ << 6 | digit;
      if (++digit_count_ == 4) write_chunk();
    }
    return result_;
  }

 private:
  // Skips white space. For a script that must stop, the text ends at once.
  bool at_end() {
    for (; index_ < text_.length() && !limits_.must_stop(); index_++) {
      char16_t unit = text_[index_];
      if (unit > ' ' || std::u16string_view(u" \t\n\f\r").find(unit) == std::string_view::npos) {
        return false;
      }
    }
    return true;
  }

  void write_chunk() {
    uint32_t bits = bits_ << 6 * (4 - digit_count_);
    for (uint32_t i = 1; i < digit_count_; i++) output_[result_.written++] = bits >> (24 - 8 * i);
    result_.read = index_;
    bits_ = 0;
    digit_count_ = 0;
  }

  Decoded finish_unpadded() {
    if (digit_count_ != 0) {
      if (last_chunk_ == LastChunk::StopBeforePartial) return result_;
      if (last_chunk_ == LastChunk::Strict) return fail("padding is missing");
      if (digit_count_ == 1) return fail("the last chunk has only one digit");
    }
    write_chunk();
    return result_;
  }

  Decoded finish_padded() {
    if (digit_count_ < 2) return fail("padding comes too early");
    if (digit_count_ == 2) {
      if (at_end()) {
        return last_chunk_ == LastChunk::StopBeforePartial ? result_
                                                           : fail("padding is incomplete");
      }
      if (text_[index_] == '=') index_++;
    }
    if (!at_end()) return fail("a character follows the padding");
    uint32_t spare_bits = bits_ & (digit_count_ == 2 ? 0xf : 0x3);
    if (last_chunk_ == LastChunk::Strict && spare_bits != 0) {
      return fail("the last digit has bits left over");
    }
    write_chunk();
    return result_;
  }

  Decoded fail(const char* fault) const { return {result_.read, result_.written, fault}; }

  const Limits& limits_;
  Characters text_;
  std::span<uint8_t> output_;
  LastChunk last_chunk_;
  uint32_t index_ = 0;
  uint32_t bits_ = 0;
  uint32_t digit_count_ = 0;
  Decoded result_;
};

}  // namespace

Decoded decode_base64(const Limits& limits, Characters text, std::span<uint8_t> output,
                      Base64Alphabet alphabet, LastChunk last_chunk) {
  return Base64Decoder(limits, text, output, last_chunk)
      .decode(alphabet == Base64Alphabet::Url ? url_values : standard_values);
}

size_t decode_lenient_base64(const Limits& limits, Characters text, std::span<uint8_t> output) {
  Decoded done;
  uint32_t bits = 0;
  uint32_t bit_count = 0;
  while (!limits.must_stop()) {
    if (bit_count == 0) decode_whole_chunks(text, output, either_values, done);
    if (done.read == text.length() || done.written == output.size()) break;
    char16_t unit = text[done.read++];
    if (unit == '=') break;
    if (either_values[unit] < 0) continue;
    bits = bits << 6 | either_values[unit];
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    output[done.written++] = bits >> bit_count;
  }
  return done.written;
}

Decoded decode_hex(const Limits& limits, Characters text, std::span<uint8_t> output) {
  if (text.length() % 2 != 0) return {.fault = "its length is odd"};
  size_t count = std::min<size_t>(text.length() / 2, output.size());
  size_t i = 0;
  for (constexpr size_t piece = 1 << 16; !text.is_wide() && !limits.must_stop();) {
    size_t done =
        decode_hex_blocks(text.narrow() + 2 * i, std::min(count - i, piece), output.data() + i);
    i += done;
    if (done < piece) break;
  }
  for (; i < count && !limits.must_stop(); i++) {
    int high = hex_values[text[2 * i]];
    int low = hex_values[text[2 * i + 1]];
    if (high < 0 || low < 0) return {2 * i, i, "a character is not a digit"};
    output[i] = high << 4 | low;
  }
  return {2 * count, count};
}

void encode_base64(std::span<const uint8_t> bytes, std::span<uint8_t> text,
                   Base64Alphabet alphabet) {
  const DigitPairs& pairs = alphabet == Base64Alphabet::Url ? url_pairs : standard_pairs;
  const DigitValues& values = alphabet == Base64Alphabet::Url ? url_values : standard_values;
  size_t done =
      encode_base64_blocks(bytes.data(), bytes.size() / 3, text.data(), values.last_digits);
  bytes = bytes.subspan(done * 3);
  uint8_t* next = text.data() + done * 4;
  auto write = [&](uint32_t bits, size_t digit_count) {
    std::memcpy(next, &pairs[bits >> 12], 2);
    std::memcpy(next + 2, &pairs[bits & 0xfff], digit_count - 2);
    next += digit_count;
  };
  for (; bytes.size() >= 3; bytes = bytes.subspan(3)) {
    write(bytes[0] << 16 | bytes[1] << 8 | bytes[2], 4);
  }
  if (bytes.size() == 2) write(bytes[0] << 16 | bytes[1] << 8, 3);
  if (bytes.size() == 1) write(bytes[0] << 16, 2);
  std::fill(next, text.data() + text.size(), '=');
}

void encode_hex(std::span<const uint8_t> bytes, uint8_t* text) {
  size_t done = encode_hex_blocks(bytes.data(), bytes.size(), text);
  text += done * 2;
  for (uint8_t byte : bytes.subspan(done)) {
    *text++ = hex_digits[byte >> 4];
    *text++ = hex_digits[byte & 15];
  }
}

}  // namespace hunch::internal::builtins
