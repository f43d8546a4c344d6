// What the parser of scripts needs to know of regular expressions: their flags, and their errors.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hunch::internal {
class Limits;
}

namespace hunch::internal::regexp {

// Bit i stands for `flag_letters[i]`.
enum class Flag : uint8_t {
  HasIndices = 1,
  Global = 2,
  IgnoreCase = 4,
  Multiline = 8,
  DotAll = 16,
  Unicode = 32,
  UnicodeSets = 64,
  Sticky = 128,
};

inline constexpr std::string_view flag_letters = "dgimsuvy";

class Flags {
 public:
  constexpr Flags() = default;
  constexpr explicit Flags(uint8_t bits) : bits_(bits) {}

  // Empty if a letter is unknown or repeated, or if both `u` and `v` are there.
  static std::optional<Flags> parse(std::u16string_view letters);

  bool has(Flag flag) const { return (bits_ & static_cast<uint8_t>(flag)) != 0; }
  void add(Flag flag) { bits_ |= static_cast<uint8_t>(flag); }
  void remove(Flag flag) { bits_ &= ~static_cast<uint8_t>(flag); }
  // Whether a surrogate pair counts as one character.
  bool is_unicode() const { return has(Flag::Unicode) || has(Flag::UnicodeSets); }
  uint8_t bits() const { return bits_; }
  bool operator==(const Flags&) const = default;

 private:
  uint8_t bits_ = 0;
};

// The message of the SyntaxError that the literal /pattern/flags deserves, if any.
std::optional<std::string> check_syntax(std::u16string_view pattern, std::u16string_view flags,
                                        Limits& limits);

}  // namespace hunch::internal::regexp
