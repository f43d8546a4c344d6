// Compiled regular expressions, and the matcher that runs them on text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "regexp/regexp.h"

namespace hunch::internal {
class ExecutableMemory;
}

namespace hunch::internal::regexp {

struct GroupName;

struct Subject {
  const void* characters;  // bytes if Latin-1, else UTF-16 code units
  uint32_t length;         // less than 2^30
  bool is_latin1;
};

enum class MatchResult : int32_t {
  NoMatch,
  Match,
  Interrupted,     // poll, and try again if the script may go on
  BacktrackLimit,  // the stack would pass `Matcher::max_stack_bytes`
  OutOfMemory,
};

// Native code reads this directly.
struct MatchState {
  Subject subject;
  uint32_t first_attempt;  // where a match may start, inclusive
  uint32_t last_attempt;
  int32_t* registers;
  int32_t* stack;
  int32_t* stack_limit;  // `stack_margin` words short of the end
  size_t stack_size;
  size_t stack_margin;
  Limits* limits;
  MatchResult failure;
  // While there is room here, native code may put a match that is not empty in it, and search on.
  int32_t* batch_next;
  int32_t* batch_end;
  // Where native code keeps the bounds of a run during a poll.
  int32_t saved_floor;
  int32_t saved_end;
};

// Its owner charges `size_in_bytes` to the budget. It must not outlive the executable memory of a
// matcher that ran it.
class Pattern {
 public:
  struct Compiled {
    std::unique_ptr<Pattern> pattern;
    const char* error = nullptr;  // what is wrong with the source, if there is no pattern
  };
  static Compiled compile(std::u16string_view source, Flags flags, Limits& limits);
  ~Pattern();

  Flags flags() const { return flags_; }
  // Counts the whole match, which is group 0.
  uint32_t group_count() const { return group_count_; }
  bool has_named_groups() const { return has_named_groups_; }
  std::span<const GroupName> group_names() const;
  size_t size_in_bytes() const;
  bool has_native_code() const;
  // Empty if it has none for such subjects.
  std::span<const uint8_t> native_code(bool is_latin1) const;

 private:
  friend class Matcher;
  struct Code;

  Pattern(std::unique_ptr<Code> code, Flags flags);

  // A lexer tries one anchored pattern after another, and most of them fail at once.
  bool cannot_match_at(Subject subject, uint32_t start) const {
    if (!is_single_attempt_ || start == subject.length) return false;
    uint32_t unit = subject.is_latin1 ? static_cast<const uint8_t*>(subject.characters)[start]
                                      : static_cast<const char16_t*>(subject.characters)[start];
    return unit <= 0xff && (first_units_[unit / 64] >> unit % 64 & 1) == 0;
  }

  std::unique_ptr<Code> code_;
  Flags flags_;
  bool has_named_groups_;
  bool is_single_attempt_;
  uint32_t group_count_;
  std::array<uint64_t, 4> first_units_;
};

// One per runtime. It keeps the backtrack stack and the captures between searches.
class Matcher {
 public:
  static constexpr size_t max_stack_bytes = size_t{256} << 20;
  static constexpr size_t default_native_threshold = 4096;

  // Without executable memory, every pattern is interpreted. With it, a pattern is compiled once
  // it has been given about `native_threshold` characters.
  explicit Matcher(Limits& limits, ExecutableMemory* executable_memory = nullptr,
                   size_t native_threshold = default_native_threshold);
  Matcher(const Matcher&) = delete;
  Matcher& operator=(const Matcher&) = delete;
  ~Matcher();

  // Finds the first match at or after `start`, or only at `start` if the pattern is sticky.
  MatchResult match(Pattern& pattern, Subject subject, uint32_t start) {
    if (pattern.cannot_match_at(subject, start)) return MatchResult::NoMatch;
    state_.subject.characters = subject.characters;
    state_.subject.length = subject.length;
    state_.subject.is_latin1 = subject.is_latin1;
    return search(*pattern.code_, start);
  }

  // The same, but it may pass over matches that are not empty, going on from the end of each. Their
  // captures fill the start of `batch`, which is cut down to them.
  MatchResult match_many(Pattern& pattern, Subject subject, uint32_t start,
                         std::span<int32_t>& batch) {
    size_t bound_count = size_t{2} * pattern.group_count();
    state_.batch_next = batch.data();
    state_.batch_end = batch.data() + (batch.size() < bound_count ? 0 : batch.size() - bound_count);
    MatchResult result = match(pattern, subject, start);
    batch = {batch.data(), state_.batch_next};
    state_.batch_next = state_.batch_end = nullptr;
    return result;
  }

  // After a match and until the next search: the start and end of each group, or -1 twice.
  const int32_t* captures() const { return state_.registers; }

 private:
  bool reserve_registers(size_t count);
  void release_stack();
  MatchResult search(Pattern::Code& code, uint32_t start);
  MatchResult prepare_and_search(Pattern::Code& code);
  void warm_up(Pattern::Code& code);

  MatchState state_{};
  size_t register_capacity_ = 0;
  ExecutableMemory* executable_memory_;
  size_t native_threshold_;
};

}  // namespace hunch::internal::regexp
