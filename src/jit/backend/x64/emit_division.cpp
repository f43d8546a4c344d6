// Code for integer quotients and remainders, on x86-64.
#include "jit/backend/lowering.h"
#include "jit/backend/x64/code_generator.h"

namespace hunch::internal::jit {

namespace {

// Where the processor wants them.
constexpr Register dividend_register = Register::Rax;
constexpr Register remainder_register = Register::Rdx;

}  // namespace

void X64CodeGenerator::emit_division() {
  Op op = node()->op;
  bool is_remainder = is_remainder_op(op);
  bool is_checked = node()->has_trait(MayDeoptimize);
  if (has_cheap_divisor(node())) return emit_cheap_division(is_remainder, is_checked);

  constexpr Register divisor = scratch_register;
  masm_.move32(divisor, operand(1));
  masm_.move32(dividend_register, operand(0));
  if (is_checked) return emit_checked_division(is_remainder);

  Label done = masm_.new_label();
  if (is_unsigned_division(op)) {
    masm_.compare32(divisor, 0);
    masm_.jump_if(Condition::Equal, defer([=, this] {
                    masm_.clear(output());
                    masm_.jump(done);
                  }));
    masm_.divide_unsigned(Width::Bits32, divisor);
  } else {
    // The processor traps on 0, and may on -1. For those, the quotient is the product.
    masm_.load_address(remainder_register, Address(divisor, 1), Width::Bits32);
    masm_.compare32(remainder_register, 1);
    masm_.jump_if(Condition::BelowOrEqual, defer([=, this] {
                    masm_.multiply(Width::Bits32, dividend_register, divisor);
                    masm_.clear(remainder_register);
                    masm_.jump(done);
                  }));
    masm_.divide_signed(Width::Bits32, divisor);
  }
  masm_.bind(done);
}

void X64CodeGenerator::emit_checked_division(bool is_remainder) {
  constexpr Register divisor = scratch_register;
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  Label divide = masm_.new_label();
  Label done = masm_.new_label();
  masm_.compare32(divisor, 0);
  masm_.jump_if(Condition::LessOrEqual, defer([=, this] {
                  masm_.jump_if(Condition::Equal, failed);
                  if (!is_remainder) {
                    masm_.compare32(dividend_register, 0);
                    masm_.jump_if(Condition::Equal, failed);
                  }
                  masm_.compare32(divisor, -1);
                  masm_.jump_if(Condition::NotEqual, divide);
                  masm_.compare32(dividend_register, INT32_MIN);
                  masm_.jump_if(Condition::NotEqual, divide);
                  masm_.jump(failed);
                }));
  masm_.bind(divide);
  if (is_remainder) {
    // A remainder has the sign of the dividend, even if it is zero.
    masm_.compare32(dividend_register, 0);
    masm_.jump_if(Condition::Negative, defer([=, this] {
                    masm_.divide_signed(Width::Bits32, divisor);
                    masm_.compare32(remainder_register, 0);
                    masm_.jump_if(Condition::NotEqual, done);
                    masm_.jump(failed);
                  }));
  }
  masm_.divide_signed(Width::Bits32, divisor);
  if (!is_remainder) {
    masm_.compare32(remainder_register, 0);
    masm_.jump_if(Condition::NotEqual, failed);
  }
  masm_.bind(done);
}

void X64CodeGenerator::emit_cheap_division(bool is_remainder, bool is_checked) {
  Register dividend = general(0);
  auto divisor = node()->inputs[1]->payload<uint32_t>();
  if (is_unsigned_division(node()->op)) {
    masm_.move32(output(), dividend);
    if (is_remainder) return masm_.and32(output(), divisor - 1);
    return masm_.shift(Shift::Right, Width::Bits32, output(), std::countr_zero(divisor));
  }
  if (is_remainder && std::has_single_bit(divisor)) {
    return emit_remainder_by_power_of_two(static_cast<int32_t>(divisor), is_checked);
  }

  Reciprocal reciprocal(divisor);
  masm_.sign_extend(Width::Bits32, Width::Bits64, output(), dividend);
  masm_.multiply(Width::Bits64, output(), reciprocal.factor);
  masm_.shift(Shift::RightArithmetic, Width::Bits64, output(), reciprocal.shift);
  masm_.move32(scratch_register, dividend);
  masm_.shift(Shift::Right, Width::Bits32, scratch_register, 31);
  masm_.add32(output(), scratch_register);
  if (!is_remainder && !is_checked) return;

  Register remainder = is_remainder ? output() : scratch_register;
  masm_.multiply(Width::Bits32, remainder, output(), -static_cast<int32_t>(divisor));
  masm_.add32(remainder, dividend);
  if (!is_checked) return;
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  if (!is_remainder) return masm_.jump_if(Condition::NotZero, failed);
  // The scratch register holds the sign of the dividend. One that is negative must leave something.
  Label done = masm_.new_label();
  masm_.compare32(scratch_register, 0);
  masm_.jump_if(Condition::NotEqual, defer([=, this] {
                  masm_.compare32(output(), 0);
                  masm_.jump_if(Condition::NotEqual, done);
                  masm_.jump(failed);
                }));
  masm_.bind(done);
}

void X64CodeGenerator::emit_remainder_by_power_of_two(int32_t divisor, bool is_checked) {
  Label done = masm_.new_label();
  masm_.move32(output(), general(0));
  masm_.compare32(output(), 0);
  masm_.jump_if(Condition::Negative, defer([=, this] {
                  masm_.negate(Width::Bits32, output());
                  masm_.and32(output(), divisor - 1);
                  masm_.negate(Width::Bits32, output());
                  if (is_checked) {
                    masm_.jump_if(Condition::Zero, deoptimization_exit(DeoptReason::NotInt32));
                  }
                  masm_.jump(done);
                }));
  masm_.and32(output(), divisor - 1);
  masm_.bind(done);
}

}  // namespace hunch::internal::jit
