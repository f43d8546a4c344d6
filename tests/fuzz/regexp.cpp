// Takes "flags/pattern/subject", or else choices for a RegExpMaker, and checks that all ways of
// searching agree: interpreted and native, in Latin-1 and in UTF-16, and as a search or as a sticky
// attempt at each position.
#include <sys/mman.h>
#include <sys/time.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <csignal>
#include <optional>
#include <string>
#include <vector>

#include "assembler/executable_memory.h"
#include "base/assert.h"
#include "base/utf.h"
#include "fuzzing.h"
#include "regexp/parser.h"
#include "regexp/pattern.h"
#include "regexp_maker.h"

namespace hunch::fuzz {
namespace {

using namespace internal;
using namespace internal::regexp;

// No sanitizer sees what native code reads, so subjects lie against pages that cannot be read.
class FencedPage {
 public:
  static constexpr size_t size = 4096;

  FencedPage() {
    void* pages = mmap(nullptr, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    page_ = static_cast<char*>(pages) + size;
    HUNCH_CHECK(pages != MAP_FAILED && mprotect(page_, size, PROT_READ | PROT_WRITE) == 0);
  }

  template <typename Char>
  Subject place(std::u16string_view text, bool is_at_end) {
    auto* first =
        reinterpret_cast<Char*>(page_ + (is_at_end ? size - text.size() * sizeof(Char) : 0));
    std::ranges::copy(text, first);
    return {first, static_cast<uint32_t>(text.size()), sizeof(Char) == 1};
  }

 private:
  char* page_;
};

// Empty for no match. Nothing if the search was stopped, or ran out of memory.
using Captures = std::optional<std::vector<int32_t>>;

void check_same(const Captures& left, const Captures& right) {
  HUNCH_CHECK(!left || !right || *left == *right);
}

class Checker {
 public:
  static Checker& instance() {
    static Checker checker;
    return checker;
  }

  void run(Flags flags, std::u16string_view source, std::u16string_view text) {
    limit_stack(limits_);
    limits_.take_interrupts();
    stop_after(4000);
    check_pattern(flags, source, text);
    stop_after(0);
  }

 private:
  Checker() {
    limits_.set_memory_limit(64 << 20);
    std::signal(SIGVTALRM, [](int) { instance().limits_.interrupt(Interrupt::TimeLimit); });
  }

  // Backtracking may take exponential time.
  static void stop_after(suseconds_t microseconds) {
    itimerval timer = {.it_value = {.tv_usec = microseconds}};
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
  }

  void check_pattern(Flags flags, std::u16string_view source, std::u16string_view text) {
    Arena arena(limits_);
    bool is_valid = Parser(source, flags, Parser::Goal::Errors, arena, limits_).parse().has_value();
    auto [pattern, error] = Pattern::compile(source, flags, limits_);
    if (limits_.should_stop()) return;
    if (pattern == nullptr && std::string_view(error) == too_large_message) return;
    HUNCH_CHECK(is_valid == (pattern != nullptr));
    if (!is_valid) return;
    std::unique_ptr<Pattern> twin = Pattern::compile(source, flags, limits_).pattern;
    flags.add(Flag::Sticky);
    std::unique_ptr<Pattern> sticky = Pattern::compile(source, flags, limits_).pattern;
    if (limits_.should_stop()) return;

    // Its own source is more likely to match than what the fuzzer makes up.
    for (std::u16string_view subject : {text, source}) {
      subject = subject.substr(0, FencedPage::size / 2);
      Captures found = search_in_every_way(*pattern, *twin, subject, 0);
      if (!pattern->flags().has(Flag::Sticky)) check_same(found, attempt_in_turn(*sticky, subject));
      search_in_every_way(*pattern, *twin, subject, (subject.size() + 1) / 2);
    }
  }

  // Any matcher runs the native code that a pattern has, so the native matcher gets a twin.
  Captures search_in_every_way(Pattern& pattern, Pattern& twin, std::u16string_view text,
                               uint32_t start) {
    Captures expected = search(interpreter_, pattern, page_.place<char16_t>(text, true), start);
    bool is_latin1 = std::ranges::all_of(text, [](char16_t unit) { return unit <= 0xFF; });
    for (bool is_at_end : {false, true}) {
      check_same(expected, search(native_, twin, page_.place<char16_t>(text, is_at_end), start));
      if (!is_latin1) continue;
      Subject narrow = page_.place<uint8_t>(text, is_at_end);
      check_same(expected, search(native_, twin, narrow, start));
      check_same(expected, search(interpreter_, pattern, narrow, start));
    }
    return expected;
  }

  Captures attempt_in_turn(Pattern& sticky, std::u16string_view text) {
    Subject subject = page_.place<char16_t>(text, true);
    for (size_t start = 0;; start++) {
      Captures found = search(interpreter_, sticky, subject, start);
      if (!found || !found->empty() || start == text.size()) return found;
      bool is_pair =
          start + 1 < text.size() && U16_IS_LEAD(text[start]) && U16_IS_TRAIL(text[start + 1]);
      if (is_pair && sticky.flags().is_unicode()) start++;
    }
  }

  static Captures search(Matcher& matcher, Pattern& pattern, Subject subject, uint32_t start) {
    MatchResult result = matcher.match(pattern, subject, start);
    if (result == MatchResult::NoMatch) return std::vector<int32_t>();
    if (result != MatchResult::Match) return std::nullopt;
    std::vector groups(matcher.captures(), matcher.captures() + 2 * pattern.group_count());
    for (size_t i = 0; i < groups.size(); i += 2) {
      HUNCH_CHECK(groups[i] <= groups[i + 1] && groups[i + 1] <= int64_t{subject.length});
      HUNCH_CHECK((groups[i] < 0) == (groups[i + 1] < 0));
    }
    return groups;
  }

  Limits limits_;
  ExecutableMemory memory_{limits_};
  Matcher interpreter_{limits_};
  Matcher native_{limits_, &memory_, 0};
  FencedPage page_;
};

// As UTF-8, but U+E000 and the 2,047 after it stand for the surrogates, which UTF-8 cannot hold.
std::u16string decode(std::string_view bytes) {
  std::u16string text = utf8_to_utf16(bytes);
  for (char16_t& unit : text) {
    if (unit >= 0xE000 && unit < 0xE800) unit -= 0x800;
  }
  return text;
}

}  // namespace

void check_input(std::string_view input) {
  size_t first = input.find('/');
  size_t last = input.rfind('/');
  if (first == last) {
    RegExpMaker maker(input);
    Flags flags = *Flags::parse(maker.flags());
    std::u16string source = maker.pattern();
    return Checker::instance().run(flags, source, maker.subject());
  }
  std::optional<Flags> flags = Flags::parse(decode(input.substr(0, first)));
  if (!flags) return;
  Checker::instance().run(*flags, decode(input.substr(first + 1, last - first - 1)),
                          decode(input.substr(last + 1)));
}

}  // namespace hunch::fuzz
