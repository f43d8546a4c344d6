// Assembles small functions and runs them.
#include "assembler/assembler.h"

#include <gtest/gtest.h>

#include "assembler/executable_memory.h"
#include "base/limits.h"

namespace hunch::internal {
namespace {

using enum Register;

int64_t twice(int64_t value) { return value * 2; }

// Runs with and without the processor's optional features.
class AssemblerTest : public testing::TestWithParam<ProcessorFeatures> {
 protected:
  void SetUp() override {
    if (!memory_.is_available()) GTEST_SKIP();
  }
  template <typename Signature>
  Signature* install() {
    block_ = masm.finish().install(memory_);
    return reinterpret_cast<Signature*>(const_cast<uint8_t*>(block_.address()));
  }

  Assembler masm{GetParam()};

 private:
  Limits limits_;
  ExecutableMemory memory_{limits_};
  CodeBlock block_;
};

INSTANTIATE_TEST_SUITE_P(Features, AssemblerTest,
                         testing::Values(ProcessorFeatures(), ProcessorFeatures::detect()));

TEST_P(AssemblerTest, JumpsReachAtEveryDistance) {
  masm.clear(Rax);
  int expected = 0;
  for (int length = 0; length < 60; length++) {
    Label test = masm.new_label();
    masm.move32(Rcx, 3);
    masm.jump(test);
    masm.align(16);
    Label body = masm.here();
    for (int i = 0; i < length; i++) masm.add32(Rax, 1);
    masm.bind(test);
    masm.sub32(Rcx, 1);
    masm.jump_if(Condition::NotZero, body);
    expected += 2 * length;
  }
  masm.ret();
  EXPECT_EQ(install<int()>()(), expected);
}

TEST_P(AssemblerTest, NearJumpsAreShort) {
  masm.jump(masm.here());
  EXPECT_EQ(masm.finish().size(), 2u);
}

TEST_P(AssemblerTest, JumpsToAFunctionOfTheHost) {
  masm.move32(Rdi, 21);
  masm.jump_to_address(reinterpret_cast<const void*>(&twice));
  EXPECT_EQ(install<int64_t()>()(), 42);
}

TEST_P(AssemblerTest, ShiftsAndSelects) {
  masm.shift(Shift::RightArithmetic, Width::Bits32, Rax, Rcx, Rdi);
  masm.compare8(Address(Rsi), 0xff);
  masm.move_if(Condition::Equal, Width::Bits32, Rax, Rcx);
  masm.set_if(Condition::Below, Rsi);
  masm.load_address(Rax, Address(Rax, Rsi, 8, -1), Width::Bits32);
  masm.ret();
  auto* function = install<int(int, const char*, int, int)>();
  EXPECT_EQ(function(2, "\xff", 0, -64), -65);
  EXPECT_EQ(function(2, "a", 0, -64), -9);
}

TEST_P(AssemblerTest, ComputesWithDoubles) {
  FloatRegister first{0};
  FloatRegister second{1};
  masm.integer_to_double(Width::Bits64, second, Rdi);
  masm.operate(FloatOperation::Subtract, first, second, first);
  masm.operate(FloatOperation::And, first, first, masm.constant(INT64_MAX));
  masm.round(RoundingMode::Up, first, first);
  masm.load_double(second, 0.5);
  masm.operate(FloatOperation::Multiply, first, first, second);
  masm.ret();
  EXPECT_EQ(install<double(double, int64_t)>()(0.25, -(int64_t{1} << 40)), 0x1p39 + 0.5);
}

}  // namespace
}  // namespace hunch::internal
