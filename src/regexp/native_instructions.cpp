// The machine code for each instruction of a program, and for backtracking into it.
#include <algorithm>

#include "regexp/characters.h"
#include "regexp/machine.h"
#include "regexp/native_compiler.h"

namespace hunch::internal::regexp {
namespace {

using native::attempt, native::end, native::floor, native::length, native::next_position,
    native::position, native::register_at, native::result, native::stack_word, native::state_field,
    native::top, native::word_size;

// Whether a run of this class can be found without decoding surrogate pairs.
bool has_all_surrogates_and_pairs(const CharacterClass& wanted) {
  CodePointSet missing;
  missing.add_range(lead_surrogates.first, trail_surrogates.last);
  missing.add_range(max_code_unit + 1, max_code_point);
  missing.subtract(CodePointSet(wanted.beyond_latin1));
  return missing.ranges().empty();
}

}  // namespace

// The rest of the entry is already written, from `top` up.
void NativeCompiler::finish_push(uint32_t address) {
  auto size = static_cast<int32_t>(program_.instructions[address].entry_size());
  masm_.move32(stack_word(size - 1), address);
  masm_.add64(top, int64_t{size} * word_size);
}

void NativeCompiler::emit_instruction(uint32_t address) {
  const Instruction& instruction = program_.instructions[address];
  Label fail = failure(tops_[address]);
  Label target = labels_[instruction.target].start;
  Address operand = register_at(instruction.operand);
  switch (instruction.op) {
    case Op::Text:
      if (!is_tested_by_split(address)) require_text(instruction, fail);
      return masm_.move32(position, next_position);
    case Op::CodePoint:
    case Op::CharacterBehind:
      return emit_character(instruction, instruction.op == Op::CharacterBehind, fail);
    case Op::Repeat:
      return emit_repeat(address, fail);
    case Op::Assert:
      return emit_assertion(instruction, fail);
    case Op::BackReference:
      return emit_back_reference(instruction, fail);
    case Op::Split:
      return emit_split(address);
    case Op::Jump:
      return masm_.jump(target);
    case Op::Loop:
      poll();
      masm_.branch64(top, Condition::Below, state_field(offsetof(MatchState, stack_limit)), target);
      return masm_.jump(labels_[address].resume);
    case Op::JumpIfBelow:
      return masm_.branch32(operand, Condition::Less, instruction.count, target);
    case Op::SavePosition:
    case Op::Clear:
    case Op::Increment:
      return emit_register_write(address);
    case Op::RequireProgress:
      return masm_.branch32(position, Condition::Equal, operand, fail);
    case Op::EnterLookaround:
      masm_.move32(operand, position);
      masm_.move64(result, top);
      masm_.sub64(result, state_field(offsetof(MatchState, stack)));
      return masm_.move32(operand.plus(word_size), result);
    case Op::AcceptLookaround:
    case Op::RejectLookaround:
      poll();
      masm_.move32(top, operand.plus(word_size));
      masm_.add64(top, state_field(offsetof(MatchState, stack)));
      if (instruction.op == Op::AcceptLookaround) return masm_.move32(position, operand);
      return masm_.jump(failure(tops_[instruction.target]));
    case Op::Match:
      return emit_match();
  }
}

// A way that starts with text is tested before its choice is pushed, since most such ways fail.
bool NativeCompiler::is_tested_by_split(uint32_t address) const {
  if (is_target_[address] || address == 0 || program_.instructions[address].op != Op::Text)
    return false;
  const Instruction& previous = program_.instructions[address - 1];
  return previous.op == Op::Split && previous.pushes;
}

void NativeCompiler::emit_split(uint32_t address) {
  const Instruction& split = program_.instructions[address];
  Label other_way = labels_[split.target].start;
  if (is_tested_by_split(address + 1)) {
    require_text(program_.instructions[address + 1], other_way);
  } else {
    emit_guard(split.guard, other_way);
  }
  if (!split.pushes) return;
  masm_.move32(stack_word(0), position);
  finish_push(address);
}

// Leaves the end of the text in `next_position`.
void NativeCompiler::require_text(const Instruction& text, Label fail) {
  std::vector<const CharacterClass*> classes;
  for (uint32_t index : std::span(program_.text).subspan(text.operand, text.count)) {
    classes.push_back(&program_.classes[index]);
  }
  masm_.load_address(next_position, Address(position, static_cast<int32_t>(text.count)));
  masm_.branch32(next_position, Condition::Above, length, fail);
  characters_.require_text(classes, position, fail);
}

// Leaves the position alone if it fails.
void NativeCompiler::emit_character(const Instruction& instruction, bool is_backward, Label fail) {
  const CharacterClass& wanted = program_.classes[instruction.operand];
  int32_t step = is_backward ? -1 : 1;
  masm_.branch32(position, Condition::Equal, is_backward ? Operand(0) : Operand(length), fail);
  masm_.load_address(next_position, Address(position, step));
  if (!instruction.reads_code_points || characters_.is_latin1()) {
    characters_.load_unit(is_backward ? next_position : position);
    characters_.branch_on_unit(wanted, false, fail);
    return masm_.move32(position, next_position);
  }
  Label pair = masm_.new_label();
  Label loaded = masm_.new_label();
  characters_.branch_if_inside_pair(next_position, length, pair);
  characters_.load_unit(is_backward ? next_position : position);
  masm_.jump(loaded);
  masm_.bind(pair);
  characters_.load_pair(next_position);
  masm_.add32(next_position, step);
  masm_.bind(loaded);
  characters_.branch_on_code_point(wanted, false, fail);
  masm_.move32(position, next_position);
}

void NativeCompiler::emit_repeat(uint32_t address, Label fail) {
  const Instruction& repeat = program_.instructions[address];
  const CharacterClass& wanted = program_.classes[repeat.operand];
  bool has_floor = repeat.pushes || repeat.count > 0;
  if (has_floor) masm_.load_address(floor, Address(position, static_cast<int32_t>(repeat.count)));

  if (!repeat.reads_code_points || characters_.is_latin1() ||
      has_all_surrogates_and_pairs(wanted)) {
    emit_run_of_units(wanted, repeat.max_count);
  } else {
    Label done = masm_.new_label();
    Label again = masm_.here();
    poll();
    emit_character(repeat, false, done);
    masm_.jump(again);
    masm_.bind(done);
  }
  if (repeat.skips_attempts) masm_.move32(attempt, position);

  Label give_back = labels_[address].give_back;
  if (repeat.pushes) {
    masm_.add32(position, 1);
    masm_.bind(give_back);
    poll();
    masm_.sub32(position, 1);
  }
  if (has_floor) {
    masm_.branch32(position, Condition::Less, floor, fail);
  }
  if (!repeat.pushes) return;
  emit_guard(repeat.guard, give_back);
  if (repeat.reads_code_points) characters_.branch_if_inside_pair(position, length, give_back);
  masm_.move32(stack_word(0), floor);
  masm_.move32(stack_word(1), position);
  finish_push(address);
}

void NativeCompiler::emit_run_of_units(const CharacterClass& wanted, uint32_t max_count) {
  Register limit = max_count == unbounded ? length : end;
  if (limit != length) {
    masm_.load_address(limit, Address(position, static_cast<int32_t>(max_count)));
    masm_.compare32(limit, length);
    masm_.select(Condition::Above, Width::Bits32, limit, length, limit);
  }
  CharacterEmitter::VectorTest stop = {characters_.units_in(wanted, true), 0};
  if (stop.units.ranges().empty()) return masm_.move32(position, limit);

  // A class that leaves out only a few characters tends to match long runs.
  Label done = masm_.new_label();
  std::span<const Range> stops = stop.units.ranges();
  auto is_narrow = [](Range range) { return range.last - range.first < 32; };
  if (stops.size() <= CharacterEmitter::max_vector_ranges &&
      std::ranges::all_of(stops, is_narrow)) {
    characters_.emit_vector_search({&stop, 1}, position, limit, done);
  }
  masm_.sub32(position, 1);
  Label advance = masm_.here();
  masm_.add32(position, 1);
  masm_.branch32(position, Condition::AboveOrEqual, limit, done);
  if (characters_.is_slow_to_test(wanted)) poll();
  characters_.load_unit(position);
  characters_.branch_on_unit(wanted, true, advance);
  masm_.bind(done);
}

// On the unit before the position (-1) or after it (0).
void NativeCompiler::branch_on_neighbour(int32_t offset, const CharacterClass& wanted,
                                         bool is_member, Label target, Label if_absent) {
  masm_.branch32(position, Condition::Equal, offset < 0 ? Operand(0) : Operand(length), if_absent);
  characters_.load_unit(position, offset);
  characters_.branch_on_unit(wanted, is_member, target);
}

void NativeCompiler::emit_guard(Guard guard, Label fail) {
  if (!guard.exists()) return;
  Label pass = masm_.new_label();
  branch_on_neighbour(0, program_.classes[guard.character_class], false, fail,
                      guard.accepts_end ? pass : fail);
  masm_.bind(pass);
}

void NativeCompiler::emit_assertion(const Instruction& instruction, Label fail) {
  Assertion assertion = instruction.assertion;
  Label pass = masm_.new_label();
  if (assertion == Assertion::InputStart || assertion == Assertion::InputEnd) {
    masm_.branch32(position, Condition::NotEqual,
                   assertion == Assertion::InputStart ? Operand(0) : Operand(length), fail);
  } else if (assertion == Assertion::LineStart || assertion == Assertion::LineEnd) {
    branch_on_neighbour(assertion == Assertion::LineStart ? -1 : 0,
                        CharacterClass::from(line_terminator_ranges), false, fail, pass);
  } else {
    CharacterClass word = CharacterClass::from(word_ranges_for(instruction.case_mode));
    auto require_next = [&](bool is_word) {
      branch_on_neighbour(0, word, !is_word, fail, is_word ? fail : pass);
    };
    bool wants_boundary = assertion == Assertion::WordBoundary;
    Label after_other = masm_.new_label();
    branch_on_neighbour(-1, word, false, after_other, after_other);
    require_next(!wants_boundary);
    masm_.jump(pass);
    masm_.bind(after_other);
    require_next(wants_boundary);
  }
  masm_.bind(pass);
}

void NativeCompiler::emit_back_reference(const Instruction& instruction, Label fail) {
  if (instruction.case_mode == CaseMode::Exact && !instruction.is_backward &&
      (!instruction.reads_code_points || characters_.is_latin1())) {
    Label done = masm_.new_label();
    masm_.move32(floor, register_at(2 * instruction.operand));
    masm_.move32(end, register_at(2 * instruction.operand + 1));
    // A group that is not set has a bound of -1, and matches the empty text.
    masm_.branch32(floor, Condition::Less, 0, done);
    Label again = masm_.here();
    masm_.branch32(floor, Condition::GreaterOrEqual, end, done);
    masm_.branch32(position, Condition::Equal, length, fail);
    characters_.require_same_units(position, floor, fail);
    masm_.add32(floor, 1);
    masm_.add32(position, 1);
    masm_.jump(again);
    return masm_.bind(done);
  }
  masm_.move64(c_argument_registers[1], reinterpret_cast<intptr_t>(&instruction));
  masm_.move32(c_argument_registers[2], position);
  call_helper(match_back_reference);
  masm_.move32(position, result);
  poll();
  masm_.branch32(position, Condition::Less, 0, fail);
}

void NativeCompiler::emit_register_write(uint32_t address) {
  const Instruction& instruction = program_.instructions[address];
  Address written = register_at(instruction.operand);
  if (!instruction.pushes) return masm_.move32(written, position);
  for (int32_t i = 0; i + 1 < static_cast<int32_t>(instruction.entry_size()); i++) {
    masm_.move32(result, written.plus(i * word_size));
    masm_.move32(stack_word(i), result);
    if (instruction.op == Op::Clear) masm_.move32(written.plus(i * word_size), -1);
  }
  if (instruction.op == Op::SavePosition) masm_.move32(written, position);
  if (instruction.op == Op::Increment) masm_.add32(written, 1);
  finish_push(address);
}

void NativeCompiler::emit_resume(uint32_t address) {
  const Instruction& instruction = program_.instructions[address];
  masm_.bind(labels_[address].resume);
  if (instruction.op == Op::Loop) {
    masm_.move64(c_argument_registers[1], top);
    call_helper(grow_stack);
    masm_.move64(top, result);
    masm_.branch64(top, Condition::Equal, 0, stack_is_full_);
    return masm_.jump(labels_[instruction.target].start);
  }
  if (!instruction.pushes) return;

  auto size = static_cast<int32_t>(instruction.entry_size());
  masm_.sub64(top, int64_t{size} * word_size);
  if (instruction.op == Op::Split) {
    poll();
    masm_.move32(position, stack_word(0));
    return masm_.jump(labels_[instruction.target].start);
  }
  if (instruction.op == Op::Repeat) {
    masm_.move32(floor, stack_word(0));
    masm_.move32(position, stack_word(1));
    return masm_.jump(labels_[address].give_back);
  }
  for (int32_t i = 0; i + 1 < size; i++) {
    masm_.move32(result, stack_word(i));
    masm_.move32(register_at(instruction.operand + i), result);
  }
  masm_.jump(failure(tops_[address]));
}

}  // namespace hunch::internal::regexp
