// Conversions between UTF-8 and UTF-16. Ill-formed input becomes U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace hunch::internal {

// The input must be shorter than 2^31 code units, and so must the result.
std::u16string utf8_to_utf16(std::string_view text);
std::string utf16_to_utf8(std::u16string_view text);

}  // namespace hunch::internal
