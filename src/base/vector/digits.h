// Base64 and hexadecimal in whole blocks. Each function does as much of the start as suits it, and
// returns how many groups that was: of three bytes and four digits, or of one byte and two.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::internal {

// The two digits after "9". A reader may take either of two for each.
struct LastDigits {
  uint8_t for_62[2];
  uint8_t for_63[2];
};

size_t encode_base64_blocks(const uint8_t* bytes, size_t groups, uint8_t* text, LastDigits last);
// It writes nothing of a block that has anything but digits.
size_t decode_base64_blocks(const uint8_t* text, size_t groups, uint8_t* bytes, LastDigits last);

size_t encode_hex_blocks(const uint8_t* bytes, size_t groups, uint8_t* text);
size_t decode_hex_blocks(const uint8_t* text, size_t groups, uint8_t* bytes);

}  // namespace hunch::internal
