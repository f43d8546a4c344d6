// Flags, and the check of a literal's syntax.
#include "regexp/regexp.h"

#include "regexp/parser.h"

namespace hunch::internal::regexp {

std::optional<Flags> Flags::parse(std::u16string_view letters) {
  Flags flags;
  for (char16_t letter : letters) {
    size_t index = letter < 0x80 ? flag_letters.find(static_cast<char>(letter)) : std::string::npos;
    if (index == std::string::npos) return std::nullopt;
    auto flag = static_cast<Flag>(1 << index);
    if (flags.has(flag)) return std::nullopt;
    flags.add(flag);
  }
  if (flags.has(Flag::Unicode) && flags.has(Flag::UnicodeSets)) return std::nullopt;
  return flags;
}

std::optional<std::string> check_syntax(std::u16string_view pattern, std::u16string_view flags,
                                        Limits& limits) {
  std::optional<Flags> parsed_flags = Flags::parse(flags);
  if (!parsed_flags) return "Invalid regular expression flags";
  Arena arena(limits);
  Parser parser(pattern, *parsed_flags, Parser::Goal::Errors, arena, limits);
  if (parser.parse()) return std::nullopt;
  return std::string("Invalid regular expression: ") + parser.error();
}

}  // namespace hunch::internal::regexp
