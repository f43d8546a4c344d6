// The backtracking program that a pattern compiles to. The interpreter runs it, and the native
// compiler translates it.
//
// The machine has a position, 32-bit registers and a backtrack stack. To fail is to pop the top
// entry and resume the instruction that pushed it. Group g is held in registers 2g and 2g + 1.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "regexp/code_point_set.h"
#include "regexp/tree.h"

namespace hunch::internal::regexp {

struct CharacterClass {
  std::array<uint64_t, 4> latin1{};
  std::vector<Range> beyond_latin1;

  static CharacterClass from(std::span<const Range> ranges);
  bool contains(char32_t character) const {
    if (character > max_latin1) return ranges_contain(beyond_latin1, character);
    return (latin1[character / 64] >> (character % 64) & 1) != 0;
  }
  std::vector<Range> latin1_ranges() const;

  bool operator==(const CharacterClass&) const = default;
  std::strong_ordering operator<=>(const CharacterClass&) const = default;
};

// Only `Loop` jumps backward. So between two of those no instruction pushes twice, and one test
// there keeps the stack from overflowing.
enum class Op : uint8_t {
  Text,             // a code unit for each of `count` classes, listed in `text` from `operand`
  CodePoint,        // a code point of class `operand`, which may be a surrogate pair
  CharacterBehind,  // a character of class `operand`, read backward
  Repeat,           // between `count` and `max_count` characters of class `operand`, greedily
  Assert,
  BackReference,  // to group `operand`

  Split,  // goes on, and to `target` if that fails
  Jump,
  Loop,
  JumpIfBelow,  // if register `operand` is less than `count`

  SavePosition,     // in register `operand`
  Clear,            // sets `count` registers from `operand` to -1
  Increment,        // register `operand`
  RequireProgress,  // fails if the position equals register `operand`

  // Saves the position and the stack's depth in register `operand` and the next. The body follows,
  // and what comes after the lookaround is at `target`.
  EnterLookaround,
  // These restore the stack of the `EnterLookaround` at `target`, and then go on or fail.
  AcceptLookaround,
  RejectLookaround,

  Match,
};

// Says cheaply that the way on will fail, judging by the next code unit.
struct Guard {
  static constexpr uint32_t none = UINT32_MAX;

  uint32_t character_class = none;
  bool accepts_end = true;

  bool exists() const { return character_class != none; }
};

struct Instruction {
  Op op;
  // Whether it leaves an entry on the stack: a choice to try later, or old values of registers.
  bool pushes = false;
  bool reads_code_points = false;
  bool is_backward = false;
  // Of a `Repeat`: if the attempt fails, so will all that start in the run that it consumed.
  bool skips_attempts = false;
  // Of a `Repeat` at the head of a lazy loop over one class: see `add_guards`.
  bool leads_lazy_loop = false;
  Assertion assertion{};
  CaseMode case_mode{};
  uint32_t operand = 0;
  uint32_t target = 0;
  uint32_t count = 0;
  uint32_t max_count = 0;
  Guard guard;  // of the next instruction, in a `Split` or `Repeat`

  // The 32-bit words of its entry. The top one says who pushed it.
  uint32_t entry_size() const {
    if (!pushes) return 0;
    if (op == Op::Clear) return count + 1;
    return op == Op::Repeat ? 3 : 2;
  }
};

// Every match has a code unit of this class at this distance from its start.
struct Landmark {
  uint32_t offset;
  uint32_t character_class;
  uint32_t commonness;  // a guess at how often text has such a unit, in percent
};

struct Program {
  static constexpr size_t max_instructions = size_t{1} << 20;

  std::vector<Instruction> instructions;
  std::vector<CharacterClass> classes;
  std::vector<uint32_t> text;
  std::vector<Landmark> landmarks;  // at most two, the rarer first, and within `min_length`
  // No attempt can succeed at a Latin-1 character whose bit is clear.
  std::array<uint64_t, 4> first_units = {~0ULL, ~0ULL, ~0ULL, ~0ULL};
  // The class of the code units at which no attempt can succeed, unless it is at the subject's
  // start. It is only worked out where there are no landmarks.
  std::optional<uint32_t> hopeless_units;
  uint32_t group_count = 0;
  uint32_t register_count = 0;
  size_t stack_margin = 0;  // the words that can be pushed without passing a `Loop`
  uint32_t min_length = 0;
  uint32_t max_length = 0;
  bool is_unicode = false;
  bool is_single_attempt = false;  // sticky, or anchored at the start
  bool is_anchored_at_end = false;

  size_t size_in_bytes() const;
};

}  // namespace hunch::internal::regexp
