// Arithmetic for x86-64, where most instructions overwrite their first operand.
#include "jit/backend/x64/code_generator.h"

namespace hunch::internal::jit {

namespace {

int32_t int32_of(Operand immediate) { return static_cast<int32_t>(immediate.as_immediate()); }

}  // namespace

MachineCode generate_code(Program& program, const Stubs& stubs, bool takes_notes) {
  return X64CodeGenerator(program, stubs, takes_notes).generate();
}

// Moves one operand to the output, and returns the other.
Operand X64CodeGenerator::start_from_output() {
  if (operand(1).is(output())) return operand(0);
  if (!operand(0).is(output())) masm_.move32(output(), operand(0));
  return operand(1);
}

void X64CodeGenerator::emit_integer(IntegerOperation operation) {
  Operand left = operand(0);
  Operand right = operand(1);
  if (left.is_register() && !left.is(output()) && !right.is(output())) {
    auto sum = [&](Address parts) { masm_.load_address(output(), parts, Width::Bits32); };
    if (operation == IntegerOperation::Add && right.is_register()) {
      return sum(Address(general(0), general(1), 1));
    }
    if (operation == IntegerOperation::Add && right.is_immediate()) {
      return sum(Address(general(0), int32_of(right)));
    }
    if (operation == IntegerOperation::Subtract && right.is_immediate()) {
      return sum(Address(general(0), static_cast<int32_t>(-right.as_immediate())));
    }
  }
  if (operation == IntegerOperation::And && right.is_immediate() && !left.is_immediate()) {
    if (int32_of(right) == UINT8_MAX) return masm_.zero_extend(Width::Bits8, output(), left);
    if (int32_of(right) == UINT16_MAX) return masm_.zero_extend(Width::Bits16, output(), left);
  }
  masm_.operate(operation, Width::Bits32, output(), start_from_output());
}

void X64CodeGenerator::emit_checked_integer(IntegerOperation operation) {
  Operand other = start_from_output();
  masm_.operate(operation, Width::Bits32, output(), other);
  if (!overwrites_state()) {
    return masm_.jump_if(Condition::Overflow, deoptimization_exit(DeoptReason::NotInt32));
  }
  auto undo =
      operation == IntegerOperation::Add ? IntegerOperation::Subtract : IntegerOperation::Add;
  masm_.jump_if(Condition::Overflow, defer([=, this] {
                  masm_.operate(undo, Width::Bits32, output(), other);
                  deoptimize_here(DeoptReason::NotInt32);
                }));
}

void X64CodeGenerator::emit_multiply() {
  if (operand(1).is_immediate() && !operand(0).is_immediate()) {
    return masm_.multiply(Width::Bits32, output(), operand(0), int32_of(operand(1)));
  }
  masm_.multiply(Width::Bits32, output(), start_from_output());
}

void X64CodeGenerator::emit_checked_multiply() {
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  emit_multiply();
  masm_.jump_if(Condition::Overflow, failed);
  fail_if_negative_zero_product(output(), failed);
}

void X64CodeGenerator::emit_shift(Shift shift) {
  if (!operand(1).is_immediate()) {
    return masm_.shift(shift, Width::Bits32, output(), general(0), general(1));
  }
  masm_.move64(output(), general(0));
  if (int count = int32_of(operand(1)) & 31) masm_.shift(shift, Width::Bits32, output(), count);
}

// The processor's own minimum and maximum are wrong for NaN, and for zeros of different signs.
void X64CodeGenerator::emit_float_extreme(FloatOperation operation) {
  Label done = masm_.new_label();
  masm_.compare_doubles(floating(0), floating(1));
  masm_.jump_if(Condition::Equal, defer([=, this] {
                  auto signs =
                      operation == FloatOperation::Min ? VectorOperation::Or : VectorOperation::And;
                  masm_.move_double(float_output(), floating(0));
                  masm_.operate(signs, Width::Bits8, float_output(), floating(1));
                  masm_.jump_if(Condition::Ordered, done);
                  emit_float(FloatOperation::Add);
                  masm_.jump(done);
                }));
  emit_float(operation);
  masm_.bind(done);
}

}  // namespace hunch::internal::jit
