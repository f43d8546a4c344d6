// Code for boxing, converting and computing with numbers.
#include "jit/backend/code_generator.h"

namespace hunch::internal::jit {

namespace {

// Only arithmetic passes on the bits of a NaN from a typed array.
bool may_be_raw_double(const Node* number) {
  return number->op != Op::Int32ToFloat64 && number->op != Op::Uint32ToFloat64 &&
         number->op != Op::UnboxFloat64 && number->op != Op::Constant;
}

int32_t int32_of(Operand immediate) { return static_cast<int32_t>(immediate.as_immediate()); }

}  // namespace

// Conversions.

void CodeGenerator::emit_box_float64() {
  Label done = masm_.new_label();
  if (graph_.has_raw_doubles && may_be_raw_double(node()->inputs[0])) {
    masm_.compare_doubles(floating(0), floating(0));
    masm_.jump_if(Condition::Parity, defer([=, this] {
                    masm_.move64(output(), Value::from_double(__builtin_nan("")).bits());
                    masm_.jump(done);
                  }));
  }
  masm_.move_double(output(), floating(0));
  masm_.sub64(output(), number_tag_register);
  masm_.bind(done);
}

void CodeGenerator::emit_unbox_float64() {
  Type type = node()->inputs[0]->type();
  if (!type.may_be(Type::Int32)) return unbox_double(float_output(), general(0));
  if (!type.may_be(Type::Double)) {
    return masm_.integer_to_double(Width::Bits32, float_output(), general(0));
  }
  unbox_number(float_output(), general(0));
}

void CodeGenerator::unbox_number(FloatRegister destination, Register value) {
  Label done = masm_.new_label();
  masm_.compare64(value, number_tag_register);
  masm_.jump_if(Condition::AboveOrEqual, defer([=, this] {
                  masm_.integer_to_double(Width::Bits32, destination, value);
                  masm_.jump(done);
                }));
  unbox_double(destination, value);
  masm_.bind(done);
}

void CodeGenerator::unbox_double(FloatRegister destination, Register value) {
  masm_.load_address(scratch_register, Address(number_tag_register, value, 1));
  masm_.move_double(destination, scratch_register);
}

void CodeGenerator::emit_truncate(FloatRegister number) {
  Label done = masm_.new_label();
  masm_.double_to_integer(Width::Bits64, scratch_register, number);
  // Only the most negative integer, which stands for failure, overflows here.
  masm_.compare64(scratch_register, 1);
  masm_.jump_if(Condition::Overflow, defer([=, this] {
                  masm_.move_double(scratch_register, number);
                  call_slow_path(SlowPath::TruncateFloat64);
                  masm_.jump(done);
                }));
  masm_.bind(done);
  masm_.move32(output(), scratch_register);
}

void CodeGenerator::emit_truncate_number() {
  Label done = masm_.new_label();
  masm_.compare64(general(0), number_tag_register);
  masm_.jump_if(Condition::Below, defer([=, this] {
                  unbox_double(scratch_float_register, general(0));
                  emit_truncate(scratch_float_register);
                  masm_.jump(done);
                }));
  masm_.move32(output(), general(0));
  masm_.bind(done);
}

void CodeGenerator::emit_float64_to_int32() {
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  masm_.double_to_integer(Width::Bits32, output(), floating(0));
  masm_.integer_to_double(Width::Bits32, scratch_float_register, output());
  masm_.compare_doubles(scratch_float_register, floating(0));
  masm_.jump_if(Condition::NotEqual, failed);
  masm_.jump_if(Condition::Parity, failed);
  if (node()->payload<NegativeZero>() == NegativeZero::Ignore) return;
  Label done = masm_.new_label();
  masm_.compare32(output(), 0);
  masm_.jump_if(Condition::Equal, defer([=, this] {
                  masm_.move_double(scratch_register, floating(0));
                  masm_.compare64(scratch_register, 0);
                  masm_.jump_if(Condition::Equal, done);
                  masm_.jump(failed);
                }));
  masm_.bind(done);
}

// Integers.

// Moves one operand to the output, and returns the other.
Operand CodeGenerator::start_from_output() {
  if (operand(1).is(output())) return operand(0);
  if (!operand(0).is(output())) masm_.move32(output(), operand(0));
  return operand(1);
}

void CodeGenerator::emit_integer(IntegerOperation operation) {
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

void CodeGenerator::emit_checked_integer(IntegerOperation operation) {
  Operand other = start_from_output();
  masm_.operate(operation, Width::Bits32, output(), other);
  if ((*instruction_->registers_for_state)[instruction_->output_register] == no_variable) {
    return masm_.jump_if(Condition::Overflow, deoptimization_exit(DeoptReason::NotInt32));
  }
  // The state may name the operand that was overwritten.
  auto undo =
      operation == IntegerOperation::Add ? IntegerOperation::Subtract : IntegerOperation::Add;
  masm_.jump_if(Condition::Overflow, defer([=, this] {
                  masm_.operate(undo, Width::Bits32, output(), other);
                  deoptimize_here(DeoptReason::NotInt32);
                }));
}

void CodeGenerator::emit_multiply() {
  if (operand(1).is_immediate() && !operand(0).is_immediate()) {
    return masm_.multiply(Width::Bits32, output(), operand(0), int32_of(operand(1)));
  }
  masm_.multiply(Width::Bits32, output(), start_from_output());
}

void CodeGenerator::emit_checked_multiply() {
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  emit_multiply();
  masm_.jump_if(Condition::Overflow, failed);
  if (node()->payload<NegativeZero>() == NegativeZero::Ignore) return;
  if (node()->inputs[0] == node()->inputs[1]) return;
  if (operand(1).is_immediate() && int32_of(operand(1)) > 0) return;
  Label done = masm_.new_label();
  masm_.compare32(output(), 0);
  masm_.jump_if(Condition::Equal, defer([=, this] {
                  masm_.move32(scratch_register, operand(0));
                  masm_.or32(scratch_register, operand(1));
                  masm_.jump_if(Condition::NotNegative, done);
                  masm_.jump(failed);
                }));
  masm_.bind(done);
}

void CodeGenerator::emit_shift(Shift shift) {
  if (!operand(1).is_immediate()) {
    return masm_.shift(shift, Width::Bits32, output(), general(0), general(1));
  }
  masm_.move64(output(), general(0));
  if (int count = int32_of(operand(1)) & 31) masm_.shift(shift, Width::Bits32, output(), count);
}

// For an index from 0 to 31, flipping its bits subtracts it from 31; and 63 becomes 32.
void CodeGenerator::emit_count_leading_zeros() {
  masm_.find_highest_bit(Width::Bits32, scratch_register, operand(0));
  masm_.move32(output(), 63);
  masm_.move_if(Condition::NotZero, Width::Bits32, output(), scratch_register);
  masm_.xor32(output(), 31);
}

// Doubles.

void CodeGenerator::emit_float(FloatOperation operation) {
  masm_.operate(operation, float_output(), floating(0), float_operand(1));
}

// The processor's own minimum and maximum are wrong for NaN, and for zeros of different signs.
void CodeGenerator::emit_float_extreme(FloatOperation operation) {
  auto apply = [this](FloatOperation chosen) {
    masm_.operate(chosen, float_output(), floating(0), floating(1));
  };
  Label done = masm_.new_label();
  masm_.compare_doubles(floating(0), floating(1));
  masm_.jump_if(
      Condition::Equal, defer([=, this] {
        apply(operation == FloatOperation::Min ? FloatOperation::Or : FloatOperation::And);
        masm_.jump_if(Condition::NoParity, done);
        apply(FloatOperation::Add);
        masm_.jump(done);
      }));
  apply(operation);
  masm_.bind(done);
}

void CodeGenerator::emit_round() {
  FloatRegister result = float_output();
  FloatRegister number = floating(0);
  switch (node()->payload<Rounding>()) {
    case Rounding::Down:
      return masm_.round(RoundingMode::Down, result, number);
    case Rounding::Up:
      return masm_.round(RoundingMode::Up, result, number);
    case Rounding::TowardZero:
      return masm_.round(RoundingMode::TowardZero, result, number);
    case Rounding::HalfEven:
      return masm_.round(RoundingMode::NearestEven, result, number);
    case Rounding::ToFloat32:
      masm_.double_to_float(result, number);
      return masm_.float_to_double(result, result);
    case Rounding::HalfUp:
      // Rounds up, and takes one off if that went too far. A branch would be a coin toss.
      masm_.round(RoundingMode::Up, result, number);
      masm_.operate(FloatOperation::Subtract, scratch_float_register, result,
                    masm_.constant(std::bit_cast<uint64_t>(0.5)));
      masm_.compare_doubles(scratch_float_register, number);
      masm_.set_if(Condition::Above, scratch_register);
      masm_.integer_to_double(Width::Bits32, scratch_float_register, scratch_register);
      return masm_.operate(FloatOperation::Subtract, result, result, scratch_float_register);
  }
}

}  // namespace hunch::internal::jit
