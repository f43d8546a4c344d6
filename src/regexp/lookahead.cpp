// Flow analyses of the characters that a program reads next.
#include "regexp/lookahead.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "regexp/characters.h"

namespace hunch::internal::regexp {
namespace {

// Code units, with all those beyond Latin-1 lumped together, and the end of the subject.
struct UnitSet {
  std::array<uint64_t, 4> latin1{};
  bool has_beyond_latin1 = false;
  bool has_end = false;

  static UnitSet of(const CharacterClass& source) {
    return {source.latin1, !source.beyond_latin1.empty()};
  }
  static UnitSet everything() { return {{~0ULL, ~0ULL, ~0ULL, ~0ULL}, true, true}; }

  UnitSet operator|(UnitSet other) const {
    for (size_t i = 0; i < latin1.size(); i++) other.latin1[i] |= latin1[i];
    return {other.latin1, has_beyond_latin1 || other.has_beyond_latin1, has_end || other.has_end};
  }
  UnitSet operator&(UnitSet other) const {
    for (size_t i = 0; i < latin1.size(); i++) other.latin1[i] &= latin1[i];
    return {other.latin1, has_beyond_latin1 && other.has_beyond_latin1, has_end && other.has_end};
  }
  bool is_empty() const { return *this == UnitSet(); }
  bool operator==(const UnitSet&) const = default;
  std::strong_ordering operator<=>(const UnitSet&) const = default;
};

uint32_t add_class(Program& program, const UnitSet& set) {
  CharacterClass& added = program.classes.emplace_back(CharacterClass{set.latin1});
  if (set.has_beyond_latin1) added.beyond_latin1.push_back({max_latin1 + 1, max_code_point});
  return static_cast<uint32_t>(program.classes.size() - 1);
}

UnitSet units_allowed_by(Assertion assertion) {
  if (assertion == Assertion::InputEnd) return {.has_end = true};
  if (assertion != Assertion::LineEnd) return UnitSet::everything();
  return UnitSet::of(CharacterClass::from(line_terminator_ranges)) | UnitSet{.has_end = true};
}

// If the next unit is not in `starts[address]`, running from there can only end by resuming the
// entry that is now on top. Whatever moves backward or cuts the stack therefore allows everything.
UnitSet starts_of(const Program& program, const std::vector<UnitSet>& starts, size_t address) {
  const Instruction& instruction = program.instructions[address];
  switch (instruction.op) {
    case Op::Text:
      return UnitSet::of(program.classes[program.text[instruction.operand]]);
    case Op::CodePoint:
      return UnitSet::of(program.classes[instruction.operand]);
    case Op::Repeat:
      return UnitSet::of(program.classes[instruction.operand]) |
             (instruction.count == 0 ? starts[address + 1] : UnitSet());
    case Op::Assert:
      return starts[address + 1] & units_allowed_by(instruction.assertion);
    case Op::Split:
    case Op::JumpIfBelow:
      return starts[address + 1] | starts[instruction.target];
    case Op::Jump:
    case Op::Loop:
      return starts[instruction.target];
    case Op::SavePosition:
    case Op::Clear:
    case Op::Increment:
    case Op::RequireProgress:
    case Op::EnterLookaround:
      return starts[address + 1];
    case Op::CharacterBehind:
    case Op::BackReference:
    case Op::AcceptLookaround:
    case Op::RejectLookaround:
    case Op::Match:
      return UnitSet::everything();
  }
  HUNCH_UNREACHABLE();
}

// Each level of nested loops may take another pass, so deep nests are given up on.
std::optional<std::vector<UnitSet>> compute_starts(const Program& program,
                                                   bool is_past_start = false) {
  constexpr int max_passes = 8;
  std::vector<UnitSet> starts(program.instructions.size());
  for (int pass = 0; pass < max_passes; pass++) {
    bool has_changed = false;
    for (size_t address = starts.size(); address-- > 0;) {
      const Instruction& instruction = program.instructions[address];
      bool must_fail = is_past_start && instruction.op == Op::Assert &&
                       instruction.assertion == Assertion::InputStart;
      UnitSet updated = must_fail ? UnitSet() : starts_of(program, starts, address);
      has_changed |= std::exchange(starts[address], updated) != updated;
    }
    if (!has_changed) return starts;
  }
  return std::nullopt;
}

// The loop's `Split` follows, whose first way leaves and whose target is the `Text` of its class.
void fill_lazy_run(Program& program, const std::vector<UnitSet>& starts, size_t address) {
  const Instruction& body = program.instructions[program.instructions[address + 1].target];
  const UnitSet& exits = starts[address + 2];
  CharacterClass passed = program.classes[program.text[body.operand]];
  for (size_t i = 0; i < passed.latin1.size(); i++) passed.latin1[i] &= ~exits.latin1[i];
  if (exits.has_beyond_latin1) passed.beyond_latin1.clear();
  program.instructions[address].operand = static_cast<uint32_t>(program.classes.size());
  program.classes.push_back(std::move(passed));
}

// Collects, for each of the first few offsets of a match, the units that can stand there.
class PrefixWalk {
 public:
  static constexpr uint32_t max_length = 8;

  explicit PrefixWalk(const Program& program)
      : program_(program),
        length_(std::min(program.min_length, max_length)),
        visited_offsets_(program.instructions.size()) {}

  std::span<const UnitSet> run() {
    reach(0, 0);
    while (!pending_.empty()) {
      auto [address, offset] = pending_.back();
      pending_.pop_back();
      step(address, offset);
    }
    return std::span(units_).first(length_);
  }

 private:
  void reach(uint32_t address, uint32_t offset) {
    if (offset >= length_ || (visited_offsets_[address] >> offset & 1) != 0) return;
    visited_offsets_[address] |= 1 << offset;
    pending_.emplace_back(address, offset);
  }

  void add(uint32_t offset, uint32_t character_class) {
    if (offset >= length_) return;
    units_[offset] = units_[offset] | UnitSet::of(program_.classes[character_class]);
  }

  void step(uint32_t address, uint32_t offset) {
    const Instruction& instruction = program_.instructions[address];
    switch (instruction.op) {
      case Op::Text:
        for (uint32_t i = 0; i < std::min(instruction.count, max_length); i++) {
          add(offset + i, program_.text[instruction.operand + i]);
        }
        return reach(address + 1, offset + instruction.count);
      case Op::CodePoint:
        add(offset, instruction.operand);
        length_ = std::min(length_, offset + 1);
        return;
      case Op::Repeat:
        for (uint32_t count = 0; count <= std::min(instruction.max_count, max_length); count++) {
          if (count < instruction.max_count) add(offset + count, instruction.operand);
          if (count >= instruction.count) reach(address + 1, offset + count);
        }
        return;
      case Op::Split:
      case Op::JumpIfBelow:
        reach(instruction.target, offset);
        return reach(address + 1, offset);
      case Op::Jump:
      case Op::Loop:
      case Op::EnterLookaround:
        return reach(instruction.target, offset);
      case Op::Assert:
      case Op::SavePosition:
      case Op::Clear:
      case Op::Increment:
      case Op::RequireProgress:
        return reach(address + 1, offset);
      case Op::CharacterBehind:
      case Op::BackReference:
      case Op::AcceptLookaround:
      case Op::RejectLookaround:
      case Op::Match:
        length_ = std::min(length_, offset);
        return;
    }
  }

  const Program& program_;
  uint32_t length_;
  std::array<UnitSet, max_length> units_;
  std::vector<uint8_t> visited_offsets_;
  std::vector<std::pair<uint32_t, uint32_t>> pending_;
};

// Text is mostly lowercase letters and spaces.
uint32_t commonness(const UnitSet& set) {
  constexpr uint64_t space = uint64_t{1} << ' ';
  constexpr uint64_t lowercase = ((uint64_t{1} << 26) - 1) << ('a' - 64);
  uint32_t permille = set.has_beyond_latin1 ? 20 : 0;
  for (uint64_t word : set.latin1) permille += 2 * std::popcount(word);
  permille += 100 * std::popcount(set.latin1[0] & space);
  permille += 20 * std::popcount(set.latin1[1] & lowercase);
  return permille / 10;
}

}  // namespace

void add_guards(Program& program) {
  std::optional<std::vector<UnitSet>> starts = compute_starts(program);
  if (!starts) return;
  program.first_units = (*starts)[0].latin1;
  std::map<UnitSet, uint32_t> class_indices;
  for (size_t address = 0; address < program.instructions.size(); address++) {
    Instruction& choice = program.instructions[address];
    if (choice.leads_lazy_loop) fill_lazy_run(program, *starts, address);
    if ((choice.op != Op::Split && choice.op != Op::Repeat) || !choice.pushes) continue;
    const UnitSet& next = (*starts)[address + 1];
    if (next == UnitSet::everything()) continue;
    UnitSet other = choice.op == Op::Split ? (*starts)[choice.target]
                                           : UnitSet::of(program.classes[choice.operand]);
    choice.pushes = !(next & other).is_empty();
    auto [entry, is_new] = class_indices.try_emplace(next);
    if (is_new) entry->second = add_class(program, next);
    choice.guard = {entry->second, next.has_end};
  }
}

void find_landmarks(Program& program) {
  constexpr uint32_t useless_commonness = 90;
  PrefixWalk walk(program);
  std::span<const UnitSet> units = walk.run();
  std::vector<std::pair<uint32_t, uint32_t>> ranked;
  for (uint32_t offset = 0; offset < units.size(); offset++) {
    ranked.emplace_back(commonness(units[offset]), offset);
  }
  std::ranges::sort(ranked);
  for (auto [score, offset] : ranked) {
    if (score >= useless_commonness || program.landmarks.size() == 2) break;
    program.landmarks.push_back({offset, add_class(program, units[offset]), score});
  }
}

void find_hopeless_units(Program& program) {
  std::optional<std::vector<UnitSet>> starts = compute_starts(program, /*is_past_start=*/true);
  if (!starts) return;
  UnitSet hopeless = {.has_beyond_latin1 = !(*starts)[0].has_beyond_latin1};
  for (size_t i = 0; i < hopeless.latin1.size(); i++) hopeless.latin1[i] = ~(*starts)[0].latin1[i];
  if (!hopeless.is_empty()) program.hopeless_units = add_class(program, hopeless);
}

void mark_leading_repeat(Program& program) {
  std::vector<Instruction>& code = program.instructions;
  auto first = std::ranges::find_if(
      code, [](const Instruction& each) { return each.op != Op::SavePosition || each.pushes; });
  auto returns_to_first = [&](const Instruction& each) {
    return each.op == Op::Loop && each.target == first - code.begin();
  };
  first->skips_attempts = first->op == Op::Repeat && first->max_count == unbounded &&
                          std::ranges::none_of(code, returns_to_first);
}

}  // namespace hunch::internal::regexp
