// Conversions between UTF-8 and UTF-16, through ICU.
#include "base/utf.h"

#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>

#include "base/assert.h"
#include "base/vector/utf8.h"
#include "platform/filling.h"

namespace hunch::internal {

namespace {

constexpr UChar32 replacement_character = 0xFFFD;

// False if some byte is not ASCII. The inner loop has a fixed count, so that it is vectorized.
bool widen_ascii(std::string_view text, char16_t* __restrict units) {
  constexpr size_t block = 64;
  const auto* __restrict bytes = reinterpret_cast<const uint8_t*>(text.data());
  uint8_t all = 0;
  size_t done = 0;
  for (; done + block <= text.size() && all < 0x80; done += block) {
    for (size_t i = 0; i < block; i++) all |= units[done + i] = bytes[done + i];
  }
  for (; done < text.size() && all < 0x80; done++) all |= units[done] = bytes[done];
  return all < 0x80;
}

}  // namespace

std::u16string utf8_to_utf16(std::string_view text) {
  HUNCH_CHECK(text.size() <= INT32_MAX);
  std::u16string result;
  result.reserve(text.size());
  platform::prepare_to_fill(result.data(), text.size() * sizeof(char16_t));
  result.resize(text.size());
  if (widen_ascii(text, result.data())) return result;
  auto size = static_cast<int32_t>(text.size());
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(result.data(), size, &length, text.data(), size, replacement_character,
                       nullptr, &status);
  HUNCH_CHECK(U_SUCCESS(status));
  result.resize(length);
  return result;
}

std::string utf16_to_utf8(std::u16string_view text) {
  std::span units(text);
  std::string bytes(length_in_utf8(units), '\0');
  encode_as_utf8(units, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()});
  return bytes;
}

}  // namespace hunch::internal
