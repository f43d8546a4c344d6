// Base64 and hexadecimal, as Uint8Array reads and writes them.
#pragma once

#include <span>

#include "base/limits.h"
#include "runtime/values/string.h"

namespace hunch::internal::builtins {

enum class Base64Alphabet : uint8_t { Standard, Url };
enum class LastChunk : uint8_t { Loose, Strict, StopBeforePartial };

// What was decoded before a fault stays in the output.
struct Decoded {
  size_t read = 0;
  size_t written = 0;
  const char* fault = nullptr;
};

// These stop before the first chunk that does not fit. They give up once the script must stop,
// so a poll comes before any use of the result.
Decoded decode_base64(const Limits& limits, Characters text, std::span<uint8_t> output,
                      Base64Alphabet alphabet, LastChunk last_chunk);
// As Node's Buffer does: either alphabet will do, what belongs to neither is skipped, and the first
// "=" is the end. Returns how many bytes it wrote.
size_t decode_lenient_base64(const Limits& limits, Characters text, std::span<uint8_t> output);
Decoded decode_hex(const Limits& limits, Characters text, std::span<uint8_t> output);

constexpr size_t base64_length(size_t byte_count, bool is_padded) {
  return is_padded ? (byte_count + 2) / 3 * 4 : (byte_count * 4 + 2) / 3;
}
// Room that is left over in the text is filled with padding.
void encode_base64(std::span<const uint8_t> bytes, std::span<uint8_t> text,
                   Base64Alphabet alphabet);
void encode_hex(std::span<const uint8_t> bytes, uint8_t* text);

}  // namespace hunch::internal::builtins
