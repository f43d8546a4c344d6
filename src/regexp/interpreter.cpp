// Runs a program without machine code: for cold patterns, and where there can be none.
#include <unicode/utf16.h>

#include <algorithm>

#include "base/limits.h"
#include "regexp/characters.h"
#include "regexp/machine.h"

namespace hunch::internal::regexp {
namespace {

template <typename Unit>
class Reader {
 public:
  explicit Reader(Subject subject)
      : units_(static_cast<const Unit*>(subject.characters)),
        length_(static_cast<int32_t>(subject.length)) {}

  const Unit* units() const { return units_; }
  int32_t length() const { return length_; }
  char32_t operator[](int32_t index) const { return units_[index]; }

  bool splits_pair(int32_t index) const {
    return sizeof(Unit) == 2 && index > 0 && index < length_ && U16_IS_TRAIL(units_[index]) &&
           U16_IS_LEAD(units_[index - 1]);
  }
  char32_t read(int32_t& index, bool reads_code_points) const {
    char32_t unit = units_[index++];
    if (!reads_code_points || !splits_pair(index)) return unit;
    return U16_GET_SUPPLEMENTARY(unit, units_[index++]);
  }
  char32_t read_backward(int32_t& index, bool reads_code_points) const {
    char32_t unit = units_[--index];
    if (!reads_code_points || !splits_pair(index)) return unit;
    return U16_GET_SUPPLEMENTARY(units_[--index], unit);
  }

 private:
  const Unit* units_;
  int32_t length_;
};

// For a loop over the subject, which may step by two units. It polls once in 64K of them.
bool should_stop_at(MatchState& state, int32_t position) {
  return (position & 0xfffe) == 0xfffe && should_stop(state);
}

template <typename Unit>
int32_t match_back_reference(MatchState& state, Reader<Unit> text, const Instruction& instruction,
                             int32_t position) {
  const int32_t* registers = state.registers;
  int32_t start = registers[2 * instruction.operand];
  int32_t end = registers[2 * instruction.operand + 1];
  if (start < 0 || end < 0) return position;
  // Case folding keeps a character in its plane, so the two texts have the same length.
  int32_t length = end - start;
  int32_t from = instruction.is_backward ? position - length : position;
  if (from < 0 || length > text.length() - from) return -1;
  int32_t result = instruction.is_backward ? from : from + length;
  bool reads_code_points = instruction.reads_code_points;
  if (reads_code_points && text.splits_pair(result)) return -1;

  while (start < end) {
    if (should_stop_at(state, start)) return -1;
    char32_t wanted = text.read(start, reads_code_points);
    char32_t found = text.read(from, reads_code_points);
    if (wanted != found &&
        canonicalize(wanted, instruction.case_mode) != canonicalize(found, instruction.case_mode)) {
      return -1;
    }
  }
  return result;
}

template <typename Unit>
class Interpreter {
 public:
  Interpreter(const Program& program, MatchState& state)
      : program_(program), classes_(program.classes.data()), state_(state), text_(state.subject) {}

  MatchResult search() {
    std::fill_n(state_.registers, 2 * program_.group_count, -1);
    auto last = static_cast<int32_t>(state_.last_attempt);
    for (attempt_ = static_cast<int32_t>(state_.first_attempt);; attempt_++) {
      if (!program_.landmarks.empty()) skip_to_landmarks(last);
      if (attempt_ > last) return MatchResult::NoMatch;
      if (program_.is_unicode && text_.splits_pair(attempt_)) continue;
      if (MatchResult result = run(); result != MatchResult::NoMatch) return result;
    }
  }

 private:
  void skip_to_landmarks(int32_t last) {
    Landmark rarer = program_.landmarks.front();
    Landmark other = program_.landmarks.back();
    const CharacterClass& rarer_class = classes_[rarer.character_class];
    const CharacterClass& other_class = classes_[other.character_class];
    const Unit* rarer_units = text_.units() + rarer.offset;
    const Unit* other_units = text_.units() + other.offset;
    int32_t start = attempt_;
    while (start <= last && !(rarer_class.contains(rarer_units[start]) &&
                              other_class.contains(other_units[start]))) {
      if (should_stop_at(state_, start)) break;
      start++;
    }
    attempt_ = start;
  }

  bool passes(Guard guard, int32_t position) const {
    if (!guard.exists()) return true;
    if (position == text_.length()) return guard.accepts_end;
    return classes_[guard.character_class].contains(text_[position]);
  }

  bool matches_text(const Instruction& text, int32_t position) const {
    if (text.count > static_cast<uint32_t>(text_.length() - position)) return false;
    const uint32_t* wanted = &program_.text[text.operand];
    for (uint32_t i = 0; i < text.count; i++) {
      if (!classes_[wanted[i]].contains(text_.units()[position + i])) return false;
    }
    return true;
  }

  int32_t end_of_run(const Instruction& repeat, int32_t position) const {
    const CharacterClass& wanted = classes_[repeat.operand];
    int32_t limit = std::min(text_.length(), position + static_cast<int32_t>(repeat.max_count));
    for (int32_t next = position; next < limit; position = next) {
      if (should_stop_at(state_, next)) break;
      if (!wanted.contains(text_.read(next, repeat.reads_code_points))) break;
    }
    return position;
  }

  // The last place from `position` down to `floor` that is worth going on from, or less than that.
  int32_t give_back(const Instruction& repeat, int32_t position, int32_t floor) const {
    while (position >= floor && (!passes(repeat.guard, position) ||
                                 (repeat.reads_code_points && text_.splits_pair(position)))) {
      if (should_stop_at(state_, position)) break;
      position--;
    }
    return position;
  }

  bool is_at(std::span<const Range> ranges, int32_t index) const {
    return index >= 0 && index < text_.length() && ranges_contain(ranges, text_[index]);
  }

  bool holds(const Instruction& instruction, int32_t position) const {
    switch (instruction.assertion) {
      case Assertion::InputStart:
        return position == 0;
      case Assertion::InputEnd:
        return position == text_.length();
      case Assertion::LineStart:
        return position == 0 || is_at(line_terminator_ranges, position - 1);
      case Assertion::LineEnd:
        return position == text_.length() || is_at(line_terminator_ranges, position);
      case Assertion::WordBoundary:
      case Assertion::NotWordBoundary:
        break;
    }
    std::span<const Range> word = word_ranges_for(instruction.case_mode);
    bool is_boundary = is_at(word, position - 1) != is_at(word, position);
    return is_boundary == (instruction.assertion == Assertion::WordBoundary);
  }

  MatchResult run();
  bool backtrack(const Instruction*& next, int32_t& position, int32_t*& top);

  const Program& program_;
  const CharacterClass* classes_;
  MatchState& state_;
  Reader<Unit> text_;
  int32_t attempt_ = 0;
};

// One attempt. In the switch, `continue` goes on and `break` fails. A loop over the subject ends
// early if the search should stop, so both a failure and a match have to poll.
template <typename Unit>
MatchResult Interpreter<Unit>::run() {
  const Instruction* code = program_.instructions.data();
  const Instruction* next = code;
  int32_t* registers = state_.registers;
  int32_t* top = state_.stack;
  int32_t position = attempt_;
  registers[0] = position;

  for (;;) {
    const Instruction& instruction = *next++;
    uint32_t operand = instruction.operand;
    auto push = [&](int32_t value) {
      *top++ = value;
      *top++ = static_cast<int32_t>(&instruction - code);
    };
    switch (instruction.op) {
      case Op::Text:
        if (!matches_text(instruction, position)) break;
        position += static_cast<int32_t>(instruction.count);
        continue;
      case Op::CodePoint:
        if (position == text_.length()) break;
        if (classes_[operand].contains(text_.read(position, true))) continue;
        break;
      case Op::CharacterBehind:
        if (position == 0) break;
        if (classes_[operand].contains(
                text_.read_backward(position, instruction.reads_code_points)))
          continue;
        break;
      case Op::Repeat: {
        int32_t floor = position + static_cast<int32_t>(instruction.count);
        position = end_of_run(instruction, position);
        if (instruction.skips_attempts) attempt_ = position;
        if (instruction.pushes) position = give_back(instruction, position, floor);
        if (position < floor) break;
        if (instruction.pushes) {
          *top++ = floor;
          push(position);
        }
        continue;
      }
      case Op::Assert:
        if (holds(instruction, position)) continue;
        break;
      case Op::BackReference:
        position = match_back_reference(state_, text_, instruction, position);
        if (position >= 0) continue;
        break;
      case Op::Split:
        if (!passes(instruction.guard, position)) {
          next = code + instruction.target;
        } else if (instruction.pushes) {
          push(position);
        }
        continue;
      case Op::Loop:
        if (should_stop(state_)) return MatchResult::Interrupted;
        if (top >= state_.stack_limit) top = grow_stack(state_, top);
        if (top == nullptr) return state_.failure;
        [[fallthrough]];
      case Op::Jump:
        next = code + instruction.target;
        continue;
      case Op::JumpIfBelow:
        if (registers[operand] < static_cast<int32_t>(instruction.count)) {
          next = code + instruction.target;
        }
        continue;
      case Op::SavePosition:
        if (instruction.pushes) push(registers[operand]);
        registers[operand] = position;
        continue;
      case Op::Clear:
        for (uint32_t i = 0; i < instruction.count; i++) {
          *top++ = std::exchange(registers[operand + i], -1);
        }
        *top++ = static_cast<int32_t>(&instruction - code);
        continue;
      case Op::Increment:
        push(registers[operand]++);
        continue;
      case Op::RequireProgress:
        if (registers[operand] != position) continue;
        break;
      case Op::EnterLookaround:
        registers[operand] = position;
        registers[operand + 1] = static_cast<int32_t>(top - state_.stack);
        continue;
      case Op::AcceptLookaround:
      case Op::RejectLookaround:
        if (should_stop(state_)) return MatchResult::Interrupted;
        position = registers[operand];
        top = state_.stack + registers[operand + 1];
        if (instruction.op == Op::AcceptLookaround) continue;
        break;
      case Op::Match:
        if (should_stop(state_)) return MatchResult::Interrupted;
        registers[1] = position;
        return MatchResult::Match;
    }
    if (should_stop(state_)) return MatchResult::Interrupted;
    if (!backtrack(next, position, top)) return MatchResult::NoMatch;
  }
}

// Pops entries until one offers another way. False if none does.
template <typename Unit>
inline bool Interpreter<Unit>::backtrack(const Instruction*& next, int32_t& position,
                                         int32_t*& top) {
  while (top != state_.stack) {
    const Instruction& owner = program_.instructions[top[-1]];
    int32_t* entry = top - owner.entry_size();
    if (owner.op == Op::Repeat) {
      position = give_back(owner, entry[1] - 1, entry[0]);
      if (position >= entry[0]) {
        entry[1] = position;
        next = &owner + 1;
        return true;
      }
    } else if (owner.op == Op::Split) {
      position = entry[0];
      next = &program_.instructions[owner.target];
      top = entry;
      return true;
    } else if (owner.op == Op::Clear) {
      std::copy_n(entry, owner.count, state_.registers + owner.operand);
    } else {
      state_.registers[owner.operand] = entry[0];
    }
    top = entry;
  }
  return false;
}

}  // namespace

int32_t match_back_reference(MatchState& state, const Instruction& instruction, int32_t position) {
  if (state.subject.is_latin1) {
    return match_back_reference(state, Reader<uint8_t>(state.subject), instruction, position);
  }
  return match_back_reference(state, Reader<char16_t>(state.subject), instruction, position);
}

MatchResult interpret(const Program& program, MatchState& state) {
  if (state.subject.is_latin1) return Interpreter<uint8_t>(program, state).search();
  return Interpreter<char16_t>(program, state).search();
}

}  // namespace hunch::internal::regexp
