// The part of code generation that is for x86-64 alone.
#pragma once

#include "jit/backend/code_generator.h"

namespace hunch::internal::jit {

class X64CodeGenerator final : public CodeGenerator {
 public:
  using CodeGenerator::CodeGenerator;

 private:
  // emit_arithmetic.cpp
  Operand start_from_output();
  void emit_integer(IntegerOperation operation) override;
  void emit_checked_integer(IntegerOperation operation) override;
  void emit_multiply() override;
  void emit_checked_multiply() override;
  void emit_shift(Shift shift) override;
  void emit_float_extreme(FloatOperation operation) override;
  void emit_truncate(FloatRegister number) override { truncate_by_conversion(number); }
  void emit_float64_to_int32() override { convert_and_compare_to_int32(); }

  // emit_division.cpp
  void emit_division() override;
  void emit_cheap_division(bool is_remainder, bool is_checked);
  void emit_remainder_by_power_of_two(int32_t divisor, bool is_checked);
  void emit_checked_division(bool is_remainder);
};

}  // namespace hunch::internal::jit
