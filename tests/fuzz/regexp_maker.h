// Reads bytes as the choices that make a valid pattern, and a subject of the same few characters.
// Mutated text seldom parses and more seldom matches, so it alone would leave the matchers idle.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace hunch::fuzz {

class RegExpMaker {
 public:
  explicit RegExpMaker(std::string_view choices) : choices_(choices) {}

  std::u16string flags() { return pick({u"", u"", u"i", u"m", u"s", u"u", u"iu", u"v", u"y"}); }

  std::u16string pattern(int depth = 3) {
    std::u16string source;
    for (size_t terms = 1 + choose(4); terms > 0; terms--) {
      bool is_group = depth > 0 && choose(4) == 3;
      if (is_group && choose(3) == 2) {
        source += pick({u"(?=", u"(?!", u"(?<=", u"(?<!"});
        source += pattern(depth - 1) + u")";
        continue;
      }
      if (is_group) {
        source += pick({u"(", u"(", u"(?:", u"(?:", u"(?i:"});
        source += pattern(depth - 1) + u")";
      } else {
        source +=
            pick({u"a", u"b", u"ab", u"c", u".", u"[ab]", u"[^a]", u"[^]", u"[b-\xe9]", u"\\w",
                  u"\\W", u"\\s", u"\\1", u"aab", u"\u0100", u"\U0001F600", u"\\ud83d"});
      }
      source += pick({u"", u"", u"", u"*", u"+", u"?", u"*?", u"+?", u"??", u"{2}", u"{1,3}",
                      u"{2,}?", u"{9,}"});
      source += pick({u"", u"", u"", u"", u"", u"", u"|", u"|", u"^", u"$", u"\\b", u"\\B"});
    }
    return source;
  }

  // Long runs reach the loops that read many characters at once.
  std::u16string subject() {
    bool is_wide = choose(2) == 1;
    std::u16string text;
    while (!choices_.empty() && text.size() < 60) {
      text += is_wide && choose(4) == 3
                  ? pick({u"\u0100", u"\u0101", u"\U0001F600", u"\xd83d", u"\xde00"})
                  : pick({u"a", u"a", u"b", u"b", u"c", u"A", u" ", u"\n", u"\xe9",
                          u"ccccccccccccccccc"});
    }
    return text;
  }

 private:
  size_t choose(size_t count) {
    if (choices_.empty()) return 0;
    auto choice = static_cast<unsigned char>(choices_[0]);
    choices_.remove_prefix(1);
    return choice % count;
  }
  std::u16string pick(std::initializer_list<const char16_t*> texts) {
    return texts.begin()[choose(texts.size())];
  }

  std::string_view choices_;
};

}  // namespace hunch::fuzz
