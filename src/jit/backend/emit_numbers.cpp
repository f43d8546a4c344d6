// Code for boxing, converting and computing with numbers.
#include "jit/backend/code_generator.h"

namespace hunch::internal::jit {

namespace {

// Only arithmetic passes on the bits of a NaN from a typed array.
bool may_be_raw_double(const Node* number) {
  return number->op != Op::Int32ToFloat64 && number->op != Op::Uint32ToFloat64 &&
         number->op != Op::UnboxFloat64 && number->op != Op::UnboxFloat64Checked &&
         number->op != Op::Constant;
}

}  // namespace

// Conversions.

void CodeGenerator::emit_box_float64() {
  Label done = masm_.new_label();
  if (graph_.has_raw_doubles && may_be_raw_double(node()->inputs[0])) {
    masm_.compare_doubles(floating(0), floating(0));
    masm_.jump_if(Condition::Unordered, defer([=, this] {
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

void CodeGenerator::emit_unbox_float64_checked() {
  Label failed = deoptimization_exit(DeoptReason::WrongType);
  Label done = masm_.new_label();
  masm_.load_address(scratch_register, Address(number_tag_register, general(0), 1));
  masm_.branch64(scratch_register, Condition::AboveOrEqual,
                 runtime_field(offsetof(Runtime, end_of_doubles)), defer([=, this] {
                   masm_.branch64(general(0), Condition::Below, number_tag_register, failed);
                   masm_.integer_to_double(Width::Bits32, float_output(), general(0));
                   masm_.jump(done);
                 }));
  masm_.move_double(float_output(), scratch_register);
  masm_.bind(done);
}

void CodeGenerator::unbox_number(FloatRegister destination, Register value) {
  Label done = masm_.new_label();
  masm_.branch64(value, Condition::AboveOrEqual, number_tag_register, defer([=, this] {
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

void CodeGenerator::truncate_by_conversion(FloatRegister number) {
  Label done = masm_.new_label();
  masm_.double_to_integer(Width::Bits64, scratch_register, number);
  masm_.jump_if(masm_.test_for_failed_conversion(scratch_register), defer([=, this] {
                  masm_.move_double(scratch_register, number);
                  call_slow_path(SlowPath::TruncateFloat64);
                  masm_.jump(done);
                }));
  masm_.bind(done);
  masm_.move32(output(), scratch_register);
}

void CodeGenerator::emit_truncate_number() {
  Label done = masm_.new_label();
  masm_.branch64(general(0), Condition::Below, number_tag_register, defer([=, this] {
                   unbox_double(scratch_float_register, general(0));
                   emit_truncate(scratch_float_register);
                   masm_.jump(done);
                 }));
  masm_.move32(output(), general(0));
  masm_.bind(done);
}

void CodeGenerator::convert_and_compare_to_int32() {
  Label failed = deoptimization_exit(DeoptReason::NotInt32);
  masm_.double_to_integer(Width::Bits32, output(), floating(0));
  masm_.integer_to_double(Width::Bits32, scratch_float_register, output());
  masm_.compare_doubles(scratch_float_register, floating(0));
  masm_.jump_if(Condition::NotEqual, failed);
  jump_if_nan_looks_equal(failed);
  if (node()->payload<NegativeZero>() == NegativeZero::Ignore) return;
  Label done = masm_.new_label();
  masm_.branch32(output(), Condition::Equal, 0, defer([=, this] {
                   masm_.move_double(scratch_register, floating(0));
                   masm_.branch64(scratch_register, Condition::Equal, 0, done);
                   masm_.jump(failed);
                 }));
  masm_.bind(done);
}

// Integers.

bool CodeGenerator::may_multiply_to_negative_zero() const {
  auto is_positive = [](const Node* factor) {
    return factor->is_constant() && factor->int32() > 0;
  };
  return node()->payload<NegativeZero>() != NegativeZero::Ignore &&
         node()->inputs[0] != node()->inputs[1] &&
         std::ranges::none_of(node()->inputs, is_positive);
}

// The operands must be intact. The product may be in the scratch register.
void CodeGenerator::fail_if_negative_zero_product(Register product, Label failed) {
  if (!may_multiply_to_negative_zero()) return;
  Label done = masm_.new_label();
  masm_.branch32(product, Condition::Equal, 0, defer([=, this] {
                   masm_.move32(scratch_register, operand(0));
                   masm_.or32(scratch_register, operand(1));
                   masm_.branch32(scratch_register, Condition::Less, 0, failed);
                   masm_.move32(product, 0);
                   masm_.jump(done);
                 }));
  masm_.bind(done);
}

// Whether the output has the register of an operand that the state may name.
bool CodeGenerator::overwrites_state() const {
  return (*instruction_->registers_for_state)[instruction_->output_register] != no_variable;
}

// Doubles.

void CodeGenerator::emit_float(FloatOperation operation) {
  masm_.operate(operation, float_output(), floating(0), operand(1));
}

void CodeGenerator::emit_word(IntegerOperation operation) {
  masm_.move64(output(), general(0));
  masm_.operate(operation, Width::Bits64, output(), general(1));
}

void CodeGenerator::emit_word(Shift shift) {
  masm_.move64(output(), general(0));
  masm_.shift(shift, Width::Bits64, output(), static_cast<int>(operand(1).as_immediate()));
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
                    std::bit_cast<int64_t>(0.5));
      masm_.compare_doubles(scratch_float_register, number);
      masm_.set_if(double_conditions.greater, scratch_register);
      masm_.integer_to_double(Width::Bits32, scratch_float_register, scratch_register);
      return masm_.operate(FloatOperation::Subtract, result, result, scratch_float_register);
  }
}

}  // namespace hunch::internal::jit
