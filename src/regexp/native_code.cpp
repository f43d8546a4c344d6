// Lays out a pattern's machine code: the entry, the search for a place to start, the polls and the
// exits.
#include "regexp/native_code.h"

#include <algorithm>

#include "base/limits.h"
#include "regexp/machine.h"
#include "regexp/native_compiler.h"

namespace hunch::internal::regexp {
namespace {

// Larger programs stay in the interpreter.
constexpr size_t max_code_size = size_t{1} << 20;
constexpr uint32_t max_register_count = 4096;
// With more, a call for each match is a small part of the work.
constexpr uint32_t max_batched_groups = 8;
// A vector search for something commoner would stop too often to pay.
constexpr uint32_t max_vector_commonness = 25;

using native::attempt, native::end, native::floor, native::length, native::limits,
    native::next_position, native::position, native::register_at, native::registers, native::result,
    native::stack_word, native::state, native::state_field, native::top, native::word_size;

}  // namespace

CodeBlock NativeCompiler::compile(ExecutableMemory& memory) {
  auto count = static_cast<uint32_t>(program_.instructions.size());
  labels_.resize(count);
  for (Labels& each : labels_) each = {masm_.new_label(), masm_.new_label(), masm_.new_label()};

  is_target_.resize(count);
  for (const Instruction& each : program_.instructions) is_target_[each.target] = true;

  emit_entry();
  emit_search();
  for (uint32_t address = 0; address < count; address++) {
    masm_.bind(labels_[address].start);
    emit_instruction(address);
    if (masm_.approximate_size() > max_code_size) return {};
  }
  emit_exits();

  std::vector<StackTop> candidates = {empty_stack};
  for (uint32_t address = 0; address < count; address++) {
    emit_resume(address);
    if (program_.instructions[address].pushes) candidates.push_back(static_cast<StackTop>(address));
  }
  masm_.bind(dispatch_);
  masm_.move32(result, stack_word(-1));
  emit_dispatch(candidates);
  emit_slow_polls();
  characters_.emit_data();
  return masm_.finish().install(memory);
}

void NativeCompiler::emit_entry() {
  masm_.push_all(native::saved_on_entry);
  masm_.move64(state, c_argument_registers[0]);
  masm_.move64(native::subject, state_field(offsetof(MatchState, subject.characters)));
  masm_.move32(length, state_field(offsetof(MatchState, subject.length)));
  masm_.move32(attempt, state_field(offsetof(MatchState, first_attempt)));
  masm_.move64(registers, state_field(offsetof(MatchState, registers)));
  masm_.move64(limits, state_field(offsetof(MatchState, limits)));
  characters_.emit_setup();

  masm_.bind(next_search_);
  masm_.move64(top, state_field(offsetof(MatchState, stack)));

  masm_.move32(stack_word(0), empty_stack);
  masm_.add64(top, word_size);
  for (uint32_t group = 1; group < program_.group_count; group++) {
    masm_.move64(register_at(2 * group), -1);
  }
}

// Falls into the first instruction for each place where a match could start.
void NativeCompiler::emit_search() {
  if (!program_.is_single_attempt) {
    Label search = masm_.new_label();
    masm_.jump(search);
    masm_.bind(next_attempt_);
    poll();
    masm_.add32(attempt, 1);
    if (program_.hopeless_units) {
      masm_.branch32(attempt, Condition::AboveOrEqual, length, search);
      masm_.move32(position, attempt);
      emit_run_of_units(program_.classes[*program_.hopeless_units], unbounded);
      masm_.move32(attempt, position);
    }
    masm_.bind(search);
    if (program_.landmarks.empty()) {
      masm_.branch32(attempt, Condition::Above, state_field(offsetof(MatchState, last_attempt)),
                     no_match_);
    } else {
      emit_landmark_search();
    }
    if (program_.is_unicode) characters_.branch_if_inside_pair(attempt, length, next_attempt_);
  }
  masm_.move32(position, attempt);
  masm_.move32(register_at(0), attempt);
}

void NativeCompiler::emit_landmark_search() {
  Label found = masm_.new_label();
  masm_.move32(end, state_field(offsetof(MatchState, last_attempt)));
  masm_.add32(end, 1);

  std::vector<CharacterEmitter::VectorTest> tests;
  for (Landmark landmark : program_.landmarks) {
    CodePointSet units = characters_.units_in(program_.classes[landmark.character_class]);
    bool is_worthwhile = !tests.empty() || landmark.commonness <= max_vector_commonness;
    if (is_worthwhile && units.ranges().size() <= CharacterEmitter::max_vector_ranges) {
      tests.push_back({std::move(units), static_cast<int32_t>(landmark.offset)});
    }
  }
  if (!tests.empty()) characters_.emit_vector_search(tests, attempt, end, found);

  masm_.sub32(attempt, 1);
  Label advance = masm_.here();
  masm_.add32(attempt, 1);
  auto is_slow = [&](Landmark landmark) {
    return characters_.is_slow_to_test(program_.classes[landmark.character_class]);
  };
  if (std::ranges::any_of(program_.landmarks, is_slow)) poll();
  masm_.branch32(attempt, Condition::AboveOrEqual, end, no_match_);
  for (Landmark landmark : program_.landmarks) {
    characters_.load_unit(attempt, static_cast<int32_t>(landmark.offset));
    characters_.branch_on_unit(program_.classes[landmark.character_class], false, advance);
  }
  masm_.bind(found);
}

void NativeCompiler::emit_match() {
  masm_.move32(register_at(1), position);
  if (program_.is_single_attempt || program_.group_count > max_batched_groups) return;
  Label done = masm_.new_label();
  Address batch_next = state_field(offsetof(MatchState, batch_next));
  masm_.move64(result, batch_next);
  masm_.branch64(result, Condition::AboveOrEqual, state_field(offsetof(MatchState, batch_end)),
                 done);
  masm_.branch32(position, Condition::Equal, register_at(0), done);
  auto bound_count = static_cast<int32_t>(2 * program_.group_count);
  for (int32_t i = 0; i < bound_count; i++) {
    masm_.move32(next_position, register_at(i));
    masm_.move32(Address(result, i * word_size), next_position);
  }
  masm_.add64(result, int64_t{bound_count} * word_size);
  masm_.move64(batch_next, result);
  masm_.move32(attempt, position);
  masm_.jump(next_search_);
  masm_.bind(done);
}

// `Match`, which is the last instruction, falls into this.
void NativeCompiler::emit_exits() {
  auto leave = [&](Label label, Operand outcome) {
    masm_.bind(label);
    masm_.move32(result, outcome);
    masm_.jump(exit_);
  };
  masm_.move32(result, static_cast<int32_t>(MatchResult::Match));
  masm_.bind(exit_);
  masm_.pop_all(native::saved_on_entry);
  masm_.ret();
  leave(no_match_, static_cast<int32_t>(MatchResult::NoMatch));
  leave(interrupted_, static_cast<int32_t>(MatchResult::Interrupted));
  leave(stack_is_full_, state_field(offsetof(MatchState, failure)));
}

void NativeCompiler::emit_dispatch(std::span<const StackTop> candidates) {
  if (candidates.size() == 1) return masm_.jump(failure(candidates[0]));
  size_t middle = candidates.size() / 2;
  Label lower = middle == 1 ? failure(candidates[0]) : masm_.new_label();
  masm_.branch32(result, Condition::Less, candidates[middle], lower);
  emit_dispatch(candidates.subspan(middle));
  if (middle == 1) return;
  masm_.bind(lower);
  emit_dispatch(candidates.first(middle));
}

Label NativeCompiler::failure(StackTop stack_top) const {
  if (stack_top == varying_top) return dispatch_;
  if (stack_top == empty_stack) return program_.is_single_attempt ? no_match_ : next_attempt_;
  return labels_[stack_top].resume;
}

// Between two polls, the code passes over the subject at most once, and by simple tests.
void NativeCompiler::poll() {
  Poll poll = polls_.emplace_back(Poll{masm_.new_label(), masm_.new_label()});
  masm_.jump_if(Predicate::any_bits(Width::Bits32, Address(limits, Limits::interrupts_offset()),
                                    Limits::urgent_interrupts),
                poll.slow_path);
  masm_.bind(poll.resume);
}

void NativeCompiler::emit_slow_polls() {
  Address saved_floor = state_field(offsetof(MatchState, saved_floor));
  Address saved_end = state_field(offsetof(MatchState, saved_end));
  for (Poll poll : polls_) {
    masm_.bind(poll.slow_path);
    masm_.move32(saved_floor, floor);
    masm_.move32(saved_end, end);
    call_helper(+[](MatchState& match) { return int32_t{should_stop(match)}; });
    masm_.move32(floor, saved_floor);
    masm_.move32(end, saved_end);
    masm_.branch32(result, Condition::Equal, 0, poll.resume);
    masm_.jump(interrupted_);
  }
}

NativeCode NativeCode::compile(const Program& program, bool is_latin1, ExecutableMemory& memory) {
  NativeCode code;
  size_t size = program.text.size() + program.instructions.size();
  for (uint32_t index : program.text) size += program.classes[index].beyond_latin1.size();
  bool is_small = program.register_count <= max_register_count && size <= max_code_size / 16;
  if (is_small && memory.is_available()) {
    code.block_ = NativeCompiler(program, is_latin1).compile(memory);
  }
  return code;
}

}  // namespace hunch::internal::regexp
