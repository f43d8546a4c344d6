// Code for entering and leaving a function, and for branches.
#include "bytecode/ops.h"
#include "jit/backend/code_generator.h"

namespace hunch::internal::jit {

namespace {

// The stack limit leaves far more room than this below itself.
constexpr uint32_t unchecked_frame_size = 256;

}  // namespace

void CodeGenerator::emit_prologue() {
  auto frame_size = static_cast<int32_t>(program_.frame_size);
  bool is_large = program_.frame_size > unchecked_frame_size;
  // Only calls can recurse.
  if (!graph_.is_loop_entry && (program_.may_run_script || is_large)) {
    Register wanted = is_large ? scratch_register : stack_pointer;
    if (is_large) masm_.load_address(wanted, Address(stack_pointer, -frame_size));
    masm_.branch64(wanted, Condition::Below, stack_limit_address,
                   defer([this] { hand_call_to_interpreter(); }));
  }
  if (!program_.is_frameless) masm_.enter_frame(frame_size);
  if (graph_.is_loop_entry || !graph_.reads_actual_arguments) return;
  masm_.move64(Address(stack_pointer, frame_size - word_size), count_register);
  for (uint32_t i = 0; i < register_argument_count; i++) {
    masm_.move64(incoming_argument(i), argument_registers[i]);
  }
}

// The interpreter handles an interrupt and calls again or, if the stack is short, runs the function
// itself. It needs the registers that a caller who knew this code may have left out.
void CodeGenerator::hand_call_to_interpreter() {
  for (Register unread : {this_register, new_target_register}) {
    if (!program_.reads_on_entry(unread)) masm_.move32(unread, Value::undefined_bits);
  }
  if (program_.omits_callee()) masm_.move64(callee_register, program_.constant_self->payload_bits);
  if (!needs_count(graph_.parameter_count, graph_.reads_actual_arguments)) {
    masm_.move32(count_register, graph_.parameter_count);
  }
  masm_.jump_to_address(stubs_.generic_entry);
}

Address CodeGenerator::incoming_argument(uint32_t index) const {
  uint32_t below = program_.is_frameless ? 0 : program_.frame_size + word_size;
  return Address(stack_pointer, static_cast<int32_t>(below + index * word_size));
}

// One that does not arrive in a register.
void CodeGenerator::emit_parameter() {
  auto index = node()->payload<uint32_t>();
  if (graph_.is_loop_entry) {
    return masm_.move64(output(), Address(general(0), sizeof(Frame) + index * word_size));
  }
  index -= bytecode::first_parameter_register;
  Label done = masm_.new_label();
  masm_.branch32(operand(0), Condition::BelowOrEqual, index, defer([=, this] {
                   masm_.move32(output(), Value::undefined_bits);
                   masm_.jump(done);
                 }));
  masm_.move64(output(), incoming_argument(index));
  masm_.bind(done);
}

void CodeGenerator::emit_actual_arguments() {
  if (node()->op == Op::ArgumentCount) {
    masm_.move32(output(), Address(general(0), offsetof(Frame, argument_count)));
  } else if (graph_.is_loop_entry) {
    masm_.move64(output(), Address(general(0), offsetof(Frame, arguments)));
  } else {
    HUNCH_ASSERT(graph_.reads_actual_arguments);
    masm_.load_address(output(), incoming_argument(0));
  }
}

void CodeGenerator::emit_return() {
  masm_.move64(result_register, operand(0));
  leave_frame();
}

void CodeGenerator::leave_frame() {
  if (!program_.is_frameless) masm_.leave_frame(program_.frame_size);
  masm_.ret();
}

// Without a continuation, it falls through.
void CodeGenerator::emit_poll(Label continuation) {
  Label resume = continuation ? continuation : masm_.new_label();
  Label interrupted = defer([=, this] {
    publish_realm();
    call_slow_path(SlowPath::Poll);
    masm_.branch64(scratch_register, Condition::NotEqual, 0, resume);
    masm_.clear(result_register);
    leave_frame();
  });
  masm_.compare64(stack_pointer, stack_limit_address);
  if (continuation) {
    masm_.jump_if(Condition::AboveOrEqual, continuation);
    masm_.jump(interrupted);
  } else {
    masm_.jump_if(Condition::Below, interrupted);
    masm_.bind(resume);
  }
}

void CodeGenerator::jump_to(Label target) {
  if (target != next_block_) masm_.jump(target);
}

void CodeGenerator::emit_jump() {
  mover_.emit_parallel(program_.lowered(block_->block).final_moves);
  const Block* successor = block_->block->successors[0];
  const LoweredBlock& target = program_.lowered(successor);
  const Instruction& first = target.instructions[0];
  bool is_loop_test = successor->order <= block_->block->order && first.node->op == Op::Branch &&
                      first.test.node != nullptr && first.test.node->op == Op::Int32Compare;
  if (!is_loop_test) return jump_to(label_of(successor));
  // Repeating the loop's test saves the jump back to it.
  block_ = &target;
  for (const Phi& phi : target.phis) save_at_definition(phi.variable, phi.location);
  emit_instruction(first);
}

void CodeGenerator::emit_branch() {
  const Block* if_true = block_->block->successors[0];
  const Block* if_false = block_->block->successors[1];
  Outcomes outcomes = {{label_of(if_false), label_of(if_true)}};
  Predicate condition = emit_condition(outcomes);
  if (label_of(if_true) == next_block_) {
    std::swap(if_true, if_false);
    condition = inverse(condition);
  }
  masm_.jump_if(condition, label_of(if_true));
  jump_to(label_of(if_false));
}

// A tree of comparisons, whose branches are predicted better than one indirect jump.
void CodeGenerator::emit_switch() {
  std::span<const SwitchCases::Case> table = node()->pointed_payload<SwitchCases>().cases;
  std::vector<SwitchCases::Case> cases(table.begin(), table.end());
  emit_cases(renumber_cases(general(0), cases), cases, INT32_MIN, INT32_MAX);
}

// The value is known to lie between the bounds.
void CodeGenerator::emit_cases(Register value, std::span<const SwitchCases::Case> cases,
                               int64_t lowest, int64_t highest) {
  auto target = [&](uint32_t successor) { return label_of(block_->block->successors[successor]); };
  // Where a side goes if it needs no further comparison.
  auto only_target = [&](std::span<const SwitchCases::Case> side, int64_t low, int64_t high) {
    if (side.empty()) return target(0);
    bool covers_all = side[0].low <= low && side[0].high >= high;
    return covers_all ? target(side[0].successor) : Label();
  };
  if (Label label = only_target(cases, lowest, highest)) {
    // The last of all may fall through.
    return highest == INT32_MAX ? jump_to(label) : masm_.jump(label);
  }
  size_t middle = cases.size() / 2;
  const SwitchCases::Case& pivot = cases[middle];
  auto below = cases.first(middle);
  auto above = cases.subspan(middle + 1);
  bool has_below = lowest < pivot.low;
  bool has_above = highest > pivot.high;
  Label above_label = has_above ? only_target(above, pivot.high + int64_t{1}, highest) : Label();
  bool above_needs_code = has_above && !above_label;
  if (above_needs_code) above_label = masm_.new_label();

  if (has_above) {
    masm_.compare32(value, pivot.high);
    masm_.jump_if(Condition::Greater, above_label);
  }
  if (has_below) {
    if (!has_above || pivot.low != pivot.high) masm_.compare32(value, pivot.low);
    masm_.jump_if(Condition::GreaterOrEqual, target(pivot.successor));
    emit_cases(value, below, lowest, pivot.low - int64_t{1});
  } else {
    masm_.jump(target(pivot.successor));
  }
  if (!above_needs_code) return;
  masm_.bind(above_label);
  emit_cases(value, above, pivot.high + int64_t{1}, highest);
}

void CodeGenerator::count_down(uintptr_t counter, DeoptReason reason) {
  masm_.move64(scratch_register, static_cast<intptr_t>(counter));
  masm_.decrement_and_test(Address(scratch_register));
  masm_.jump_if(Condition::Negative, deoptimization_exit(reason));
}

void CodeGenerator::emit_guard() {
  if (graph_.stress_deopt)
    count_down(reinterpret_cast<uintptr_t>(stubs_.stress_counter), DeoptReason::Stress);
  auto [reason, expected] = node()->payload<GuardInfo>();
  emit_check(expected, deoptimization_exit(reason));
}

void CodeGenerator::emit_verify() {
  emit_check(true, defer([this] {
               call_slow_path(SlowPath::FalseClaim, node()->payload<int32_t>());
               masm_.trap();
             }));
}

void CodeGenerator::emit_check(bool expected, Label failed) {
  Outcomes outcomes;
  outcomes.labels[!expected] = failed;
  Predicate condition = emit_condition(outcomes);
  masm_.jump_if(expected ? inverse(condition) : condition, failed);
  if (Label passed = outcomes.labels[expected]) masm_.bind(passed);
}

void CodeGenerator::emit_select() {
  size_t count = instruction_->uses.size();
  std::array<Operand, 2> choices = {operand(count - 1), operand(count - 2)};
  Outcomes outcomes;
  Condition condition = masm_.evaluate(emit_condition(outcomes));
  masm_.select(condition, Width::Bits64, output(), choices[true], choices[false]);
  finish_early_outcomes(outcomes, choices);
}

void CodeGenerator::emit_boolean() {
  Outcomes outcomes;
  masm_.set_if(masm_.evaluate(emit_condition(outcomes)), output());
  finish_early_outcomes(outcomes, {0, 1});
}

// Gives the output its value where a test has jumped out early.
void CodeGenerator::finish_early_outcomes(const Outcomes& outcomes,
                                          const std::array<Operand, 2>& values) {
  Label done = masm_.new_label();
  for (bool truth : {false, true}) {
    if (!outcomes.labels[truth]) continue;
    masm_.jump(done);
    masm_.bind(outcomes.labels[truth]);
    masm_.move64(output(), values[truth]);
  }
  masm_.bind(done);
}

}  // namespace hunch::internal::jit
