// Compiling a pattern, choosing how to run it, and the memory that running needs.
#include "regexp/pattern.h"

#include <unicode/utf16.h>

#include <algorithm>
#include <cstdlib>

#include "base/charged.h"
#include "base/limits.h"
#include "regexp/compiler.h"
#include "regexp/machine.h"
#include "regexp/native_code.h"
#include "regexp/parser.h"

namespace hunch::internal::regexp {
namespace {

constexpr size_t initial_stack_words = 1024;
constexpr size_t retained_stack_words = 64 * 1024;
// What starting the interpreter costs, in characters.
constexpr size_t heat_per_search = 128;

bool splits_surrogate_pair(const Subject& subject, uint32_t index) {
  if (subject.is_latin1 || index == 0 || index >= subject.length) return false;
  const auto* units = static_cast<const char16_t*>(subject.characters);
  return U16_IS_TRAIL(units[index]) && U16_IS_LEAD(units[index - 1]);
}

bool resize_words(int32_t*& words, size_t old_count, size_t new_count, Limits& limits) {
  size_t added_bytes = (new_count - old_count) * sizeof(int32_t);
  if (!limits.try_charge(added_bytes)) return false;
  void* resized = std::realloc(words, new_count * sizeof(int32_t));
  if (resized == nullptr) {
    limits.release(added_bytes);
    return false;
  }
  words = static_cast<int32_t*>(resized);
  return true;
}

size_t size_of(const std::vector<GroupName>& names) {
  size_t bytes = malloc_footprint(names);
  for (const auto& [name, groups] : names) {
    bytes += malloc_footprint(name.capacity() * sizeof(char16_t)) + malloc_footprint(groups);
  }
  return bytes;
}

}  // namespace

struct Pattern::Code {
  // There is one of these for Latin-1 subjects and one for UTF-16.
  struct Tier {
    NativeCode native;
    size_t heat = 0;
    bool has_tried_to_compile = false;
  };

  Program program;
  std::vector<GroupName> names;
  size_t size_in_bytes = 0;
  Tier tiers[2];
};

Pattern::Compiled Pattern::compile(std::u16string_view source, Flags flags, Limits& limits) {
  Arena arena(limits);
  Parser parser(source, flags, Parser::Goal::Tree, arena, limits);
  std::optional<Tree> tree = parser.parse();
  if (!tree) return {.error = parser.error()};
  Program program;
  if (const char* error = compile_program(*tree, flags, limits, program)) return {.error = error};
  auto code = std::make_unique<Code>();
  code->program = program;  // a copy has no spare capacity
  code->names = std::move(tree->names);
  code->size_in_bytes = malloc_footprint(sizeof(Pattern)) + malloc_footprint(sizeof(Code)) +
                        code->program.size_in_bytes() + size_of(code->names);
  return {std::unique_ptr<Pattern>(new Pattern(std::move(code), flags))};
}

Pattern::Pattern(std::unique_ptr<Code> code, Flags flags)
    : code_(std::move(code)),
      flags_(flags),
      has_named_groups_(!code_->names.empty()),
      is_single_attempt_(code_->program.is_single_attempt),
      group_count_(code_->program.group_count),
      first_units_(code_->program.first_units) {}

Pattern::~Pattern() = default;

std::span<const GroupName> Pattern::group_names() const { return code_->names; }

size_t Pattern::size_in_bytes() const { return code_->size_in_bytes; }

bool Pattern::has_native_code() const { return code_->tiers[0].native || code_->tiers[1].native; }

std::span<const uint8_t> Pattern::native_code(bool is_latin1) const {
  return code_->tiers[is_latin1].native.bytes();
}

int32_t* grow_stack(MatchState& state, int32_t* top) {
  constexpr size_t max_words = Matcher::max_stack_bytes / sizeof(int32_t);
  size_t depth = top - state.stack;
  size_t needed = depth + state.stack_margin + 1;
  size_t size = std::min(std::max(2 * needed, initial_stack_words), max_words);
  if (needed > size || !resize_words(state.stack, state.stack_size, size, *state.limits)) {
    state.failure = needed > size ? MatchResult::BacktrackLimit : MatchResult::OutOfMemory;
    return nullptr;
  }
  state.stack_size = size;
  state.stack_limit = state.stack + size - state.stack_margin;
  return state.stack + depth;
}

Matcher::Matcher(Limits& limits, ExecutableMemory* executable_memory, size_t native_threshold)
    : executable_memory_(executable_memory), native_threshold_(native_threshold) {
  state_.limits = &limits;
}

Matcher::~Matcher() {
  release_stack();
  std::free(state_.registers);
  state_.limits->release(register_capacity_ * sizeof(int32_t));
}

[[gnu::noinline]] void Matcher::release_stack() {
  std::free(std::exchange(state_.stack, nullptr));
  state_.limits->release(std::exchange(state_.stack_size, 0) * sizeof(int32_t));
}

bool Matcher::reserve_registers(size_t count) {
  if (!resize_words(state_.registers, register_capacity_, count, *state_.limits)) return false;
  register_capacity_ = count;
  return true;
}

void Matcher::warm_up(Pattern::Code& code) {
  const Subject& subject = state_.subject;
  Pattern::Code::Tier& tier = code.tiers[subject.is_latin1];
  if (executable_memory_ == nullptr || tier.has_tried_to_compile) return;
  tier.heat += heat_per_search + subject.length - state_.first_attempt;
  if (tier.heat < native_threshold_) return;
  tier.has_tried_to_compile = true;
  tier.native = NativeCode::compile(code.program, subject.is_latin1, *executable_memory_);
}

MatchResult Matcher::search(Pattern::Code& code, uint32_t start) {
  const Subject& subject = state_.subject;
  HUNCH_ASSERT(subject.length < unbounded && start <= subject.length);
  const Program& program = code.program;
  if (program.is_anchored_at_end && !program.is_single_attempt &&
      subject.length - start > program.max_length) {
    start = subject.length - program.max_length;
  }
  if (program.is_unicode && splits_surrogate_pair(subject, start)) start--;
  if (subject.length - start < program.min_length) return MatchResult::NoMatch;
  state_.first_attempt = start;
  state_.last_attempt = program.is_single_attempt ? start : subject.length - program.min_length;
  state_.stack_margin = program.stack_margin;

  const NativeCode& native = code.tiers[subject.is_latin1].native;
  if (HUNCH_UNLIKELY(!native || program.register_count > register_capacity_ ||
                     state_.stack_size <= program.stack_margin)) {
    return prepare_and_search(code);
  }
  state_.stack_limit = state_.stack + state_.stack_size - program.stack_margin;
  MatchResult result = native.run(state_);
  if (HUNCH_UNLIKELY(state_.stack_size > retained_stack_words)) release_stack();
  return result;
}

[[gnu::noinline]] MatchResult Matcher::prepare_and_search(Pattern::Code& code) {
  const Program& program = code.program;
  if (program.register_count > register_capacity_ && !reserve_registers(program.register_count)) {
    return MatchResult::OutOfMemory;
  }
  if (state_.stack_size <= program.stack_margin && grow_stack(state_, state_.stack) == nullptr) {
    return state_.failure;
  }
  state_.stack_limit = state_.stack + state_.stack_size - program.stack_margin;
  const NativeCode& native = code.tiers[state_.subject.is_latin1].native;
  if (!native) warm_up(code);
  MatchResult result = native ? native.run(state_) : interpret(program, state_);
  if (state_.stack_size > retained_stack_words) release_stack();
  return result;
}

}  // namespace hunch::internal::regexp
