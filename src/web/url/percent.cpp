#include "web/url/percent.h"

#include <algorithm>
#include <charconv>

namespace hunch::internal::web {

void append_encoded(std::string& output, std::string_view text, const ByteSet& set) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  while (true) {
    size_t plain =
        std::ranges::find_if(text, [&](char byte) { return set.contains(byte); }) - text.begin();
    output += text.substr(0, plain);
    if (plain == text.size()) return;
    auto byte = static_cast<unsigned char>(text[plain]);
    output += {'%', digits[byte >> 4], digits[byte & 15]};
    text.remove_prefix(plain + 1);
  }
}

std::string percent_encode(std::string_view text, const ByteSet& set) {
  std::string output;
  append_encoded(output, text, set);
  return output;
}

std::string percent_decode(std::string_view text) {
  std::string output;
  output.reserve(text.size());
  for (size_t i = 0; i < text.size(); i++) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%' && i + 2 < text.size()) {
      const char* end = text.data() + i + 3;
      unsigned char decoded = 0;
      if (std::from_chars(end - 2, end, decoded, 16).ptr == end) {
        byte = decoded;
        i += 2;
      }
    }
    output += static_cast<char>(byte);
  }
  return output;
}

}  // namespace hunch::internal::web
