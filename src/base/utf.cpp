// Conversions between UTF-8 and UTF-16, through ICU.
#include "base/utf.h"

#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>

#include "base/assert.h"

namespace hunch::internal {

namespace {
constexpr UChar32 replacement_character = 0xFFFD;
}

std::u16string utf8_to_utf16(std::string_view text) {
  HUNCH_CHECK(text.size() <= INT32_MAX);
  std::u16string result(text.size(), u'\0');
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
  HUNCH_CHECK(text.size() <= INT32_MAX);
  std::string result(std::min<size_t>(text.size() * 3, INT32_MAX), '\0');
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strToUTF8WithSub(result.data(), static_cast<int32_t>(result.size()), &length, text.data(),
                     static_cast<int32_t>(text.size()), replacement_character, nullptr, &status);
  HUNCH_CHECK(U_SUCCESS(status));
  result.resize(length);
  return result;
}

}  // namespace hunch::internal
