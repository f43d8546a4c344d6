// Arithmetic for AArch64.
#include "jit/backend/arm64/code_generator.h"

namespace hunch::internal::jit {

namespace {

Shift shift_of(Op op) {
  if (op == Op::Int32ShiftLeft) return Shift::Left;
  return op == Op::Int32ShiftRight ? Shift::RightArithmetic : Shift::Right;
}

int count_of(Operand immediate) { return static_cast<int>(immediate.as_immediate() & 31); }

}  // namespace

MachineCode generate_code(Program& program, const Stubs& stubs, bool takes_notes) {
  return Arm64CodeGenerator(program, stubs, takes_notes).generate();
}

void Arm64CodeGenerator::emit_integer(IntegerOperation operation) {
  const Node* folded = instruction_->folded;
  if (folded == nullptr) return masm_.operate(operation, output(), operand(0), operand(1));
  if (folded->op == Op::Int32Multiply) {
    return masm_.accumulate(operation, output(), general(0), operand(1), operand(2));
  }
  masm_.operate(operation, output(), operand(0),
                ShiftedRegister{general(1), shift_of(folded->op), count_of(operand(2))});
}

void Arm64CodeGenerator::emit_checked_integer(IntegerOperation operation) {
  masm_.operate_and_test(operation, output(), operand(0), operand(1));
  if (!overwrites_state()) {
    return masm_.jump_if(Condition::Overflow, deoptimization_exit(DeoptReason::NotInt32));
  }
  // The operand that was overwritten follows from the result and the other.
  masm_.jump_if(Condition::Overflow, defer([=, this] {
                  using enum IntegerOperation;
                  if (operand(0).is(output())) {
                    masm_.operate(operation == Add ? Subtract : Add, output(), output(),
                                  operand(1));
                  } else if (operation == Add) {
                    masm_.operate(Subtract, output(), output(), operand(0));
                  } else {
                    masm_.operate(Subtract, output(), operand(0), output());
                  }
                  deoptimize_here(DeoptReason::NotInt32);
                }));
}

void Arm64CodeGenerator::emit_multiply() {
  if (!operand(1).is_immediate()) {
    return masm_.multiply(Width::Bits32, output(), operand(0), operand(1));
  }
  // A power of two, or one more.
  auto factor = static_cast<uint32_t>(operand(1).as_immediate());
  ShiftedRegister shifted = {general(0), Shift::Left, static_cast<int>(std::bit_width(factor)) - 1};
  if (std::has_single_bit(factor)) return masm_.shift(Width::Bits32, output(), shifted);
  masm_.operate(IntegerOperation::Add, output(), general(0), shifted);
}

void Arm64CodeGenerator::emit_checked_multiply() {
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  masm_.jump_if(masm_.multiply_and_test(scratch_register, operand(0), operand(1)), failed);
  fail_if_negative_zero_product(scratch_register, failed);
  masm_.move32(output(), scratch_register);
}

void Arm64CodeGenerator::emit_shift(Shift shift) {
  if (operand(1).is_immediate()) {
    return masm_.shift(Width::Bits32, output(), {general(0), shift, count_of(operand(1))});
  }
  masm_.shift(shift, Width::Bits32, output(), general(0), general(1));
}

void Arm64CodeGenerator::emit_truncate(FloatRegister number) {
  if (!masm_.features().has_javascript_conversion) return truncate_by_conversion(number);
  masm_.convert_as_javascript(output(), number);
}

void Arm64CodeGenerator::emit_float64_to_int32() {
  if (!masm_.features().has_javascript_conversion ||
      node()->payload<NegativeZero>() == NegativeZero::Ignore) {
    return convert_and_compare_to_int32();
  }
  Condition is_inexact = masm_.convert_as_javascript(output(), floating(0));
  masm_.jump_if(is_inexact, deoptimization_exit(DeoptReason::NotInt32));
}

// A reference to a cell takes two instructions to make, at each level of the tree. The cells of one
// switch lie close together and are aligned, so their distances from a base mostly fit a
// comparison. Rotating, unlike shifting, keeps every other value apart from them.
Register Arm64CodeGenerator::renumber_cases(Register value, std::span<SwitchCases::Case> cases) {
  constexpr int32_t one_move = 0xffff;
  if (cases.size() < 3) return value;
  int32_t base = cases.front().low & ~one_move;
  int64_t distance = int64_t{cases.back().high} - base;
  uint32_t low_bits = one_move + 1;
  for (const SwitchCases::Case& range : cases) low_bits |= range.low == range.high ? range.low : 1;
  int alignment = std::countr_zero(low_bits);
  bool is_small_already = cases.front().low >= -one_move && cases.back().high <= one_move;
  if (is_small_already || distance > INT32_MAX || distance >> alignment > one_move) return value;
  masm_.operate(IntegerOperation::Subtract, scratch_register, value, base);
  if (alignment != 0) masm_.rotate_right(scratch_register, alignment);
  for (SwitchCases::Case& range : cases) {
    range.low = (range.low - base) >> alignment;
    range.high = (range.high - base) >> alignment;
  }
  return scratch_register;
}

}  // namespace hunch::internal::jit
