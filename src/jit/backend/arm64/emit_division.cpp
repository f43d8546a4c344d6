// Code for integer quotients and remainders, on AArch64. The operands are the dividend, the divisor
// and, for a cheap one that needs it, its reciprocal. None shares a register with the output.
#include "jit/backend/arm64/code_generator.h"
#include "jit/backend/lowering.h"

namespace hunch::internal::jit {

void Arm64CodeGenerator::emit_division() {
  bool is_checked = node()->has_trait(MayDeoptimize);
  bool is_cheap = has_cheap_divisor(node());
  if (is_checked && !is_cheap) {
    masm_.branch32(general(1), Condition::Equal, 0, deoptimization_exit(DeoptReason::NotInt32));
  }
  if (!is_remainder_op(node()->op)) {
    emit_quotient(output());
    if (is_checked) check_quotient(output());
    return;
  }
  if (is_cheap && std::has_single_bit(node()->inputs[1]->payload<uint32_t>())) {
    return emit_remainder_by_power_of_two(node()->inputs[1]->payload<uint32_t>());
  }
  emit_quotient(output());
  masm_.accumulate(IntegerOperation::Subtract, output(), general(0), output(), operand(1));
  if (is_checked) return fail_if_negative_zero_remainder();
  if (is_cheap) return;
  // Dividing by zero has left the dividend.
  masm_.compare32(general(1), 0);
  masm_.select(Condition::Equal, Width::Bits32, output(), 0, output());
}

void Arm64CodeGenerator::emit_quotient(Register quotient) {
  Register dividend = general(0);
  bool is_unsigned = is_unsigned_division(node()->op);
  if (!has_cheap_divisor(node())) {
    return is_unsigned ? masm_.divide_unsigned(quotient, dividend, general(1))
                       : masm_.divide_signed(quotient, dividend, general(1));
  }
  auto divisor = node()->inputs[1]->payload<uint32_t>();
  if (is_unsigned) {
    return masm_.shift(Width::Bits32, quotient,
                       {dividend, Shift::Right, std::countr_zero(divisor)});
  }
  masm_.sign_extend(Width::Bits32, Width::Bits64, quotient, dividend);
  masm_.multiply(Width::Bits64, quotient, quotient, operand(2));
  masm_.shift(Shift::RightArithmetic, Width::Bits64, quotient, Reciprocal(divisor).shift);
  masm_.operate(IntegerOperation::Add, quotient, quotient,
                ShiftedRegister{dividend, Shift::Right, 31});
}

void Arm64CodeGenerator::check_quotient(Register quotient) {
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  masm_.accumulate(IntegerOperation::Subtract, scratch_register, general(0), quotient, operand(1));
  masm_.branch32(scratch_register, Condition::NotEqual, 0, failed);
  if (has_cheap_divisor(node())) return;
  // A negative divisor leaves a dividend as it was only for negative zero, and for an overflow.
  Label done = masm_.new_label();
  masm_.branch32(general(1), Condition::Less, 0, defer([=, this] {
                   masm_.branch32(quotient, Condition::NotEqual, general(0), done);
                   masm_.jump(failed);
                 }));
  masm_.bind(done);
}

void Arm64CodeGenerator::emit_remainder_by_power_of_two(uint32_t divisor) {
  Label done = masm_.new_label();
  if (!is_unsigned_division(node()->op)) {
    masm_.branch32(general(0), Condition::Less, 0, defer([=, this] {
                     masm_.operate(IntegerOperation::Subtract, output(), 0, general(0));
                     masm_.and32(output(), divisor - 1);
                     masm_.operate(IntegerOperation::Subtract, output(), 0, output());
                     if (node()->has_trait(MayDeoptimize)) {
                       masm_.branch32(output(), Condition::Equal, 0,
                                      deoptimization_exit(DeoptReason::NotInt32));
                     }
                     masm_.jump(done);
                   }));
  }
  masm_.operate(IntegerOperation::And, output(), general(0), divisor - 1);
  masm_.bind(done);
}

// A remainder has the sign of the dividend, even if it is zero.
void Arm64CodeGenerator::fail_if_negative_zero_remainder() {
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  Label done = masm_.new_label();
  masm_.branch32(general(0), Condition::Less, 0, defer([=, this] {
                   masm_.branch32(output(), Condition::NotEqual, 0, done);
                   masm_.jump(failed);
                 }));
  masm_.bind(done);
}

}  // namespace hunch::internal::jit
