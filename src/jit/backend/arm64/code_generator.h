// The part of code generation that is for AArch64 alone.
#pragma once

#include "jit/backend/code_generator.h"

namespace hunch::internal::jit {

class Arm64CodeGenerator final : public CodeGenerator {
 public:
  using CodeGenerator::CodeGenerator;

 private:
  // emit_arithmetic.cpp
  void emit_integer(IntegerOperation operation) override;
  void emit_checked_integer(IntegerOperation operation) override;
  void emit_multiply() override;
  void emit_checked_multiply() override;
  void emit_shift(Shift shift) override;
  // The processor's own treat NaN and zeros as the language does.
  void emit_float_extreme(FloatOperation operation) override { emit_float(operation); }
  void emit_truncate(FloatRegister number) override;
  void emit_float64_to_int32() override;
  Register renumber_cases(Register value, std::span<SwitchCases::Case> cases) override;

  // emit_division.cpp
  void emit_division() override;
  void emit_quotient(Register quotient);
  void check_quotient(Register quotient);
  void emit_remainder_by_power_of_two(uint32_t divisor);
  void fail_if_negative_zero_remainder();
};

}  // namespace hunch::internal::jit
