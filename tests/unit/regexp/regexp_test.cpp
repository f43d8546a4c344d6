// Patterns against subjects, in the interpreter and in native code, in both character widths.
#include "regexp/regexp.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "assembler/executable_memory.h"
#include "base/limits.h"
#include "base/utf.h"
#include "regexp/pattern.h"

namespace hunch::internal::regexp {
namespace {

using Text = std::u16string;

Text repeated(const Text& piece, size_t count) {
  Text result;
  while (count-- > 0) result += piece;
  return result;
}

class RegExpTest : public testing::Test {
 protected:
  RegExpTest() {
    limits_.set_stack_limit(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - (1 << 20));
  }

  // The start of the match and then its groups, as in "2:ab,a,~", where ~ is an unset group.
  static Text describe(Matcher& matcher, Pattern& pattern, const Text& text, bool is_latin1) {
    std::vector<uint8_t> bytes(text.begin(), text.end());
    Subject subject{is_latin1 ? static_cast<const void*>(bytes.data()) : text.data(),
                    static_cast<uint32_t>(text.size()), is_latin1};
    MatchResult result = matcher.match(pattern, subject, 0);
    if (result == MatchResult::NoMatch) return u"none";
    if (result == MatchResult::Interrupted) return u"interrupted";
    if (result != MatchResult::Match) return u"exhausted";
    const int32_t* group = matcher.captures();
    Text description = utf8_to_utf16(std::to_string(group[0]));
    for (uint32_t i = 0; i < pattern.group_count(); i++, group += 2) {
      description += i == 0 ? u':' : u',';
      description += group[0] < 0 ? u"~" : text.substr(group[0], group[1] - group[0]);
    }
    return description;
  }

  // Checks that every way of running the pattern agrees.
  Text run(const Text& source, const Text& flags, const Text& text) {
    SCOPED_TRACE(utf16_to_utf8(u"/" + source + u"/" + flags + u" on " + text.substr(0, 80)));
    auto [pattern, error] = Pattern::compile(source, *Flags::parse(flags), limits_);
    if (pattern == nullptr) return utf8_to_utf16(error);
    Text result = describe(interpreter_, *pattern, text, false);
    if (std::ranges::all_of(text, [](char16_t unit) { return unit <= 0xFF; })) {
      EXPECT_TRUE(describe(interpreter_, *pattern, text, true) == result);
      EXPECT_TRUE(describe(native_, *pattern, text, true) == result);
    }
    EXPECT_TRUE(describe(native_, *pattern, text, false) == result);
    return result;
  }

  Limits limits_;
  ExecutableMemory memory_{limits_};
  Matcher interpreter_{limits_};
  Matcher native_{limits_, &memory_, 0};
};

struct Case {
  const char16_t* source;
  const char16_t* flags;
  const char16_t* subject;
  const char16_t* expected;
};

constexpr Case cases[] = {
    {u"", u"", u"", u"0:"},
    {u"needle", u"", u"a haystack that is long, with one needle in it, somewhere", u"34:needle"},
    {u"a|ab", u"", u"abc", u"0:a"},
    {u"((a)|(ab))((c)|(bc))", u"", u"abc", u"0:abc,a,a,~,bc,~,bc"},
    {u"a[a-z]{2,4}", u"", u"abcdefghi", u"0:abcde"},
    {u"a[a-z]{2,4}?", u"", u"abcdefghi", u"0:abc"},
    {u"(z)((a+)?(b+)?(c))*", u"", u"zaacbbbcac", u"0:zaacbbbcac,z,ac,a,~,c"},
    {u"(a*)*", u"", u"b", u"0:,~"},
    {u"(a*)+", u"", u"b", u"0:,"},
    {u"(?:a*?){2,}b", u"", u"aab", u"0:aab"},
    {u"(a*)b\\1+", u"", u"baaaac", u"0:b,"},
    {u"(?=(a+))a*b\\1", u"", u"baaabac", u"3:aba,a"},
    {u"(?!(a)b)a(c)", u"", u"abac", u"2:ac,~,c"},
    {u"(?:(?=(a))ab|ac)", u"", u"ac", u"0:ac,~"},
    {u"(?<=(\\d+)(\\d+))$", u"", u"1053", u"4:,1,053"},
    {u"(?<=\\1(a))b", u"", u"abaab", u"4:b,a"},
    {u"(?<!a)b", u"", u"abb", u"2:b"},
    {u"\\w+@", u"", u"one two@", u"4:two@"},
    {u"\\s*$", u"", u"a b  ", u"3:  "},
    {u"\\.js$", u"", u"a.js.js", u"4:.js"},
    {u"^b$", u"m", u"a\u2028b\nc", u"2:b"},
    {u"^b", u"", u"a\nb", u"none"},
    {u"b", u"y", u"ab", u"none"},
    {u"\\bb\\B", u"", u"ab b bc", u"5:b"},
    {u"a.b", u"", u"a\nb", u"none"},
    {u"a.b", u"s", u"a\nb", u"0:a\nb"},
    {u"(?:(?<x>a)|(?<x>b))\\k<x>", u"", u"abb", u"1:bb,~,b"},
    {u"(?i:a)b(?-i:c)", u"", u"ABc Abc", u"4:Abc"},
    // The legacy syntax.
    {u"\\8\\101\\c{]\\k", u"", u"8A\\c{]k", u"0:8A\\c{]k"},
    {u"[\\d-a\\c1]+", u"", u"b1-a\x11", u"1:1-a\x11"},
    {u"(?=a)*a{,", u"", u"a{,", u"0:a{,"},
    // Case.
    {u"stra\u00DFe", u"i", u"STRASSE STRA\u00DFE", u"8:STRA\u00DFE"},
    {u"k", u"i", u"\u212A", u"none"},
    {u"k", u"iu", u"\u212A", u"0:\u212A"},
    {u"\u03BC\u0178", u"i", u"\u00B5\u00FF", u"0:\u00B5\u00FF"},
    {u"(\u03C3)\\1", u"i", u"\u03A3\u03C2", u"0:\u03A3\u03C2,\u03A3"},
    {u"\\W", u"iu", u"sS\u017F", u"none"},
    {u"a\\b", u"iu", u"a\u017F", u"none"},
    {u"\\P{Lu}", u"iu", u"A", u"0:A"},
    {u"\\P{Lu}", u"iv", u"Aa", u"none"},
    {u"\U00010400", u"iu", u"\U00010428", u"0:\U00010428"},
    // Code points.
    {u"^.$", u"", u"\U0001F600", u"none"},
    {u"^.$", u"u", u"\U0001F600", u"0:\U0001F600"},
    {u"\\ude00", u"u", u"\U0001F600", u"none"},
    {u"(.+)(.)", u"u", u"a\U0001F600", u"0:a\U0001F600,a,\U0001F600"},
    {u"(?<=^(.))a", u"u", u"\U0001F600a", u"2:a,\U0001F600"},
    {u"\\p{Script=Greek}+", u"u", u"a\u03B1\u03B2", u"1:\u03B1\u03B2"},
    {u"[\\p{L}--[a-z]]", u"v", u"a1\u00E9", u"2:\u00E9"},
    {u"[\\w&&[^\\d]]", u"v", u"1_", u"1:_"},
    {u"[\\q{a|abc|ab|}]", u"v", u"abc", u"0:abc"},
    {u"\\p{Emoji_Keycap_Sequence}", u"v", u"11\uFE0F\u20E3", u"1:1\uFE0F\u20E3"},
};

TEST_F(RegExpTest, MatchesAsTheStandardSays) {
  for (const Case& each : cases) {
    EXPECT_EQ(utf16_to_utf8(run(each.source, each.flags, each.subject)),
              utf16_to_utf8(each.expected))
        << utf16_to_utf8(each.source);
  }
}

TEST_F(RegExpTest, RejectsBadSyntax) {
  constexpr std::pair<const char16_t*, const char16_t*> bad[] = {{u"(", u""},
                                                                 {u")", u""},
                                                                 {u"[", u""},
                                                                 {u"\\", u""},
                                                                 {u"a**", u""},
                                                                 {u"{1}", u""},
                                                                 {u"a{2,1}", u""},
                                                                 {u"[b-a]", u""},
                                                                 {u"(?<=a)*", u""},
                                                                 {u"(?<1>a)", u""},
                                                                 {u"(?<a>)\\k<b>", u""},
                                                                 {u"(?<a>)(?<a>)", u""},
                                                                 {u"(?ii:)", u""},
                                                                 {u"(?-:)", u""},
                                                                 {u"\\a", u"u"},
                                                                 {u"\\1", u"u"},
                                                                 {u"{", u"u"},
                                                                 {u"[\\d-a]", u"u"},
                                                                 {u"\\p{lu}", u"u"},
                                                                 {u"\\p{RGI_Emoji}", u"u"},
                                                                 {u"[(]", u"v"},
                                                                 {u"[a&&b--c]", u"v"},
                                                                 {u"[^\\q{ab}]", u"v"},
                                                                 {u"a", u"gg"},
                                                                 {u"a", u"uv"},
                                                                 {u"(?:(?<a>)|b)(?<a>)", u""}};
  for (auto [source, flags] : bad) {
    EXPECT_TRUE(check_syntax(source, flags, limits_)) << utf16_to_utf8(source);
  }
  for (const Case& each : cases) EXPECT_FALSE(check_syntax(each.source, each.flags, limits_));
}

// The analyses cannot see past a back reference, so a pattern with one around every term is a
// reference for the optimized one.
TEST_F(RegExpTest, OptimizationsChangeNoResult) {
  std::mt19937 random(1);
  auto pick = [&](std::initializer_list<const char16_t*> choices) {
    return Text(choices.begin()[random() % choices.size()]);
  };
  // A # stands where the unoptimized twin has a reference to its last group, which is never set.
  auto generate = [&](auto& self, int depth) -> Text {
    Text source;
    for (size_t terms = 1 + random() % 3; terms > 0; terms--) {
      source += u'#';
      source += depth > 0 && random() % 3 == 0
                    ? pick({u"(", u"(?:", u"(?:", u"(?=", u"(?!"}) + self(self, depth - 1) + u")"
                    : pick({u"a", u"b", u"c", u".", u"[ab]", u"[^a]", u"\\w", u"\u0100"});
      source += pick({u"", u"", u"", u"*", u"+", u"?", u"*?", u"+?", u"{2}", u"{1,3}"});
      source += u'#' + pick({u"", u"", u"", u"", u"", u"", u"|", u"|", u"$", u"\\b"});
    }
    return source;
  };
  for (int round = 0; round < 300; round++) {
    Text plain;
    Text opaque;
    for (char16_t unit : generate(generate, 2)) {
      plain += unit == '#' ? u"" : Text(1, unit);
      opaque += unit == '#' ? u"\\k<unset>" : Text(1, unit);
    }
    Text text;
    for (size_t length = random() % 8; length > 0; length--) text += pick({u"a", u"b", u"c", u" "});
    if (round % 4 == 0) text.insert(0, u"\u0100");
    EXPECT_TRUE(run(plain + u"(){0}", u"", text) == run(opaque + u"(?<unset>){0}", u"", text))
        << utf16_to_utf8(plain + u" on " + text);
  }
}

TEST_F(RegExpTest, FindsAMatchAtEveryDistance) {
  for (size_t distance = 0; distance < 70; distance++) {
    Text prefix = repeated(u"q", distance);
    Text index = utf8_to_utf16(std::to_string(distance));
    EXPECT_TRUE(run(u"q[X-Z]\\d", u"", prefix + u"qY7") == index + u":qY7");
    EXPECT_TRUE(run(u"[^<]*", u"", prefix + u"<" + prefix) == u"0:" + prefix);
    EXPECT_TRUE(run(u"qY7", u"", prefix + u"qY") == u"none");
  }
}

TEST_F(RegExpTest, CompilesOnlyHotPatterns) {
  if (!memory_.is_available()) GTEST_SKIP();
  Matcher matcher(limits_, &memory_);
  std::unique_ptr<Pattern> pattern = Pattern::compile(u"a+", Flags(), limits_).pattern;
  describe(matcher, *pattern, u"aa", true);
  EXPECT_FALSE(pattern->has_native_code());
  for (int i = 0; i < 100; i++) describe(matcher, *pattern, u"aa", true);
  EXPECT_TRUE(pattern->has_native_code());
}

TEST_F(RegExpTest, StaysWithinLimits) {
  Text deep = repeated(u"(?:", 200000) + repeated(u")", 200000);
  EXPECT_TRUE(run(deep, u"", u"") == u"Regular expression nested too deeply");
  EXPECT_TRUE(run(repeated(u"()", 70000), u"", u"") == u"Too many captures");

  Text text = repeated(u"ab", 50000);
  EXPECT_TRUE(run(u"(?:(a)|.b?)*", u"", text) == u"0:" + text + u",~");
  limits_.set_memory_limit(limits_.memory_used() + 100000);
  EXPECT_TRUE(run(u"(?:(a)|.b?)*", u"", text) == u"exhausted");

  limits_.interrupt(Interrupt::CodeReady);
  EXPECT_TRUE(run(u"(?:a+)+b", u"", u"aaaa") == u"none");
  auto [pattern, error] = Pattern::compile(u"(?:a+)+b", *Flags::parse(u""), limits_);
  limits_.interrupt(Interrupt::Terminate);
  EXPECT_TRUE(describe(interpreter_, *pattern, repeated(u"a", 100), true) == u"interrupted");
  EXPECT_TRUE(describe(native_, *pattern, repeated(u"a", 100), true) == u"interrupted");
  EXPECT_TRUE(run(u"(?:a+)+b", u"", u"") == u"Interrupted");
}

// None of these patterns loops or backtracks, and each ends in a match.
TEST_F(RegExpTest, PollsDuringLongSteps) {
  static int poll_count = 0;
  limits_.set_poll([](Limits& limits) {
    poll_count++;
    limits.interrupt(Interrupt::Poll);
    return false;
  });
  Text text = u"-" + repeated(u"ж", 200000) + repeated(u"Ж", 200000) + u"!";
  const std::pair<Text, Text> patterns[] = {{u"^-\\p{L}{1,}!", u"u"},
                                            {u"^-[жЖ一]{400000}", u""},
                                            {u"^.*-ж", u"s"},
                                            {u"^-(.{200000})\\1!", u"is"},
                                            {u"^(?=[^!]*!)(?=[^!]*!)(?=[^!]*!)-", u""},
                                            {u"[!一あ]", u""}};
  for (const auto& [source, flags] : patterns) {
    SCOPED_TRACE(utf16_to_utf8(source));
    limits_.clear_interrupt(Interrupt::Poll);
    Text expected = run(source, flags, text);
    auto [pattern, error] = Pattern::compile(source, *Flags::parse(flags), limits_);
    for (Matcher* matcher : {&interpreter_, &native_}) {
      poll_count = 0;
      limits_.interrupt(Interrupt::Poll);
      EXPECT_TRUE(describe(*matcher, *pattern, text, false) == expected);
      EXPECT_GE(poll_count, 3);
    }
  }
}

TEST_F(RegExpTest, ExecutableMemoryIsChargedAndReused) {
  if (!memory_.is_available()) GTEST_SKIP();
  CodeBlock first = memory_.allocate(5000);
  CodeBlock second = memory_.allocate(5000);
  CodeBlock third = memory_.allocate(100);
  const uint8_t* start = first.address();
  ASSERT_TRUE(third.write({{1, 2, 3}}));
  EXPECT_GE(limits_.memory_used(), 10100u);
  first = {};
  second = {};
  EXPECT_EQ(memory_.allocate(10000).address(), start);
  EXPECT_EQ(third.address()[2], 3);
  third = {};
  EXPECT_EQ(limits_.memory_used(), 0u);
  limits_.set_memory_limit(1000);
  EXPECT_FALSE(memory_.allocate(2000));
}

}  // namespace
}  // namespace hunch::internal::regexp
