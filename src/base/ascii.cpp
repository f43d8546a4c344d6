#include "base/ascii.h"

namespace hunch::internal {

std::string to_lower_ascii(std::string_view text) {
  std::string result(text);
  for (char& byte : result) byte |= is_ascii_letter(byte) ? 0x20 : 0;
  return result;
}

std::string to_upper_ascii(std::string_view text) {
  std::string result(text);
  for (char& byte : result) byte &= is_ascii_letter(byte) ? ~0x20 : ~0;
  return result;
}

}  // namespace hunch::internal
