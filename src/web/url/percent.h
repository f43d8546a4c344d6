// Percent-encoding, with the sets of the URL Standard. Text is UTF-8.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace hunch::internal::web {

class ByteSet {
 public:
  constexpr ByteSet with(std::string_view bytes) const {
    ByteSet larger = *this;
    for (char byte : bytes) larger.members_[static_cast<unsigned char>(byte)] = true;
    return larger;
  }
  constexpr ByteSet with_range(int first, int last) const {
    ByteSet larger = *this;
    for (int byte = first; byte <= last; byte++) larger.members_[byte] = true;
    return larger;
  }
  constexpr bool contains(char byte) const { return members_[static_cast<unsigned char>(byte)]; }

 private:
  std::array<bool, 256> members_ = {};
};

inline constexpr ByteSet control_set = ByteSet().with_range(0, 0x1f).with_range(0x7f, 0xff);
inline constexpr ByteSet fragment_set = control_set.with(" \"<>`");
inline constexpr ByteSet query_set = control_set.with(" \"#<>");
inline constexpr ByteSet special_query_set = query_set.with("'");
inline constexpr ByteSet path_set = query_set.with("?^`{}");
inline constexpr ByteSet userinfo_set = path_set.with("/:;=@[\\]|");
inline constexpr ByteSet form_set = userinfo_set.with("$%&+,!'()~");

void append_encoded(std::string& output, std::string_view text, const ByteSet& set);
std::string percent_encode(std::string_view text, const ByteSet& set);
// The result need not be UTF-8.
std::string percent_decode(std::string_view text);

}  // namespace hunch::internal::web
