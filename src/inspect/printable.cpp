#include "inspect/printable.h"

#include <algorithm>

#include "base/utf.h"

namespace hunch::internal::inspect {

namespace {

bool is_obeyed(char16_t unit) {
  bool is_control = unit < ' ' || (unit >= 0x7f && unit <= 0x9f);
  bool breaks_line = unit == 0x2028 || unit == 0x2029;
  bool reorders_line = (unit >= 0x202a && unit <= 0x202e) || (unit >= 0x2066 && unit <= 0x2069);
  return is_control || breaks_line || reorders_line;
}

}  // namespace

std::string printable(std::string_view text) {
  std::u16string units = utf8_to_utf16(text);
  std::ranges::replace_if(units, is_obeyed, u' ');
  return utf16_to_utf8(units);
}

}  // namespace hunch::internal::inspect
