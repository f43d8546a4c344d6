// Assembles small functions and runs them.
#include "assembler/assembler.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>

#include "assembler/executable_memory.h"
#include "base/limits.h"

namespace hunch::internal {
namespace {

constexpr Register result = c_result_register;
constexpr Register first = c_argument_registers[0];
constexpr Register second = c_argument_registers[1];
constexpr Register third = c_argument_registers[2];
constexpr Register fourth = c_argument_registers[3];

// Some fit each kind of immediate, and some just fail to.
constexpr int64_t numbers[] = {0,          1,
                               -1,         255,
                               256,        -256,
                               -257,       4095,
                               4096,       4097,
                               -4096,      32760,
                               32768,      0xff00ff,
                               0xfff000,   0xffffff,
                               0x1000001,  -0xffffff,
                               INT32_MAX,  INT32_MIN,
                               0xffffffff, 0x123456789abc,
                               INT64_MIN,  ~int64_t{0x1234'0000'5678}};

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

  // For many small functions.
  template <typename Emit>
  int64_t run(int64_t argument, Emit emit) {
    Assembler own(GetParam());
    own.move64(second, first);
    emit(own);
    own.ret();
    CodeBlock block = own.finish().install(memory_);
    return reinterpret_cast<int64_t (*)(int64_t)>(const_cast<uint8_t*>(block.address()))(argument);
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
  masm.clear(result);
  int expected = 0;
  for (int length = 0; length < 60; length++) {
    Label test = masm.new_label();
    masm.move32(second, 3);
    masm.jump(test);
    masm.align(16);
    Label body = masm.here();
    for (int i = 0; i < length; i++) masm.add32(result, 1);
    masm.bind(test);
    masm.decrement_and_test(second);
    masm.jump_if(Condition::NotZero, body);
    expected += 2 * length;
  }
  masm.ret();
  EXPECT_EQ(install<int()>()(), expected);
}

// A test of a bit may reach 32 KB, and any other condition or a label's address 1 MB.
TEST_P(AssemblerTest, EveryKindOfBranchReachesFar) {
  const Predicate predicates[] = {
      Predicate::any_bits(Width::Bits32, second, 4),
      Predicate::comparison(Width::Bits64, second, Condition::NotEqual, 0),
      Predicate::comparison(Width::Bits32, second, Condition::Greater, 3)};
  for (size_t gap : {32'752, 32'760, 32'764, 32'768, 1'048'560, 1'048'572, 1'048'576, 3'000'000}) {
    std::vector<uint8_t> filler(gap);
    for (const Predicate& predicate : predicates) {
      auto there_and_back = [&](Assembler& code) {
        Label back = code.new_label();
        Label there = code.new_label();
        Label data = code.new_label();
        code.load_address(result, Address(data));
        code.jump_if(predicate, there);
        code.move32(result, 1);
        code.ret();
        code.bind(back);
        code.move32(result, Address(result));
        code.ret();
        code.emit_bytes(filler);
        code.bind(there);
        code.jump_if(predicate, back);
        code.trap();
        code.bind(data);
        code.emit_bytes(std::array<uint8_t, 4>{42});
      };
      EXPECT_EQ(run(4, there_and_back), 42);
      EXPECT_EQ(run(0, there_and_back), 1);
    }
  }
}

TEST_P(AssemblerTest, TakesImmediatesOfAnySize) {
  using enum IntegerOperation;
  constexpr uint64_t value = 0x8765'4321'0fed'cba9;
  for (Width width : {Width::Bits32, Width::Bits64}) {
    uint64_t mask = width == Width::Bits32 ? UINT32_MAX : UINT64_MAX;
    for (int64_t number : numbers) {
      const std::pair<IntegerOperation, uint64_t> outcomes[] = {{Add, value + number},
                                                                {Subtract, value - number},
                                                                {And, value & number},
                                                                {Or, value | number},
                                                                {Xor, value ^ number}};
      for (auto outcome : outcomes) {
        uint64_t computed = run(value, [&](Assembler& code) {
          code.operate(outcome.first, width, second, number);
          code.move64(result, second);
        });
        EXPECT_EQ(computed, outcome.second & mask) << number;
      }
      uint64_t moved = run(0, [&](Assembler& code) { code.move(width, result, number); });
      EXPECT_EQ(moved, number & mask);
      for (uint64_t near : {number - uint64_t{1}, number + uint64_t{0}, number + uint64_t{1}}) {
        bool is_below = run(static_cast<int64_t>(near), [&](Assembler& code) {
          auto below = Predicate::comparison(width, second, Condition::Below, number);
          code.set_if(code.evaluate(below), result);
        });
        EXPECT_EQ(is_below, (near & mask) < (number & mask)) << number;
      }
    }
  }
}

TEST_P(AssemblerTest, TakesAddressesOfAnyForm) {
  for (int64_t number : numbers) {
    if (!fits_int32(number)) continue;
    for (int scale : {0, 1, 4, 8}) {
      auto offset = static_cast<int32_t>(number);
      int64_t word = 0;
      int64_t base = reinterpret_cast<intptr_t>(&word) - offset - int64_t{3} * scale;
      Address address =
          scale == 0 ? Address(second, offset) : Address(second, third, scale, offset);
      int64_t loaded = run(base, [&](Assembler& code) {
        code.move32(third, 3);
        code.move64(address, 0x1234'5678'9abc);
        code.add64(address, 0x100'0001);
        code.move64(result, address);
      });
      EXPECT_EQ(word, 0x1234'5778'9abd);
      EXPECT_EQ(loaded, word);
    }
  }
}

// Two that are neighbours may become one instruction.
TEST_P(AssemblerTest, LoadsKeepTheirOrder) {
  int64_t inner[2] = {1, 2};
  int64_t outer[2] = {reinterpret_cast<intptr_t>(inner), 3};
  auto start = reinterpret_cast<intptr_t>(outer);
  auto through_first = [](Assembler& code) {
    code.move64(second, Address(second));
    code.move64(result, Address(second, 8));
  };
  auto twice_to_one = [](Assembler& code) {
    code.move64(result, Address(second));
    code.move64(result, Address(second, 8));
  };
  auto into_the_middle = [](Assembler& code) {
    Label middle = code.new_label();
    code.jump(middle);
    code.move64(third, Address(second));
    code.bind(middle);
    code.move64(result, Address(second, 8));
  };
  auto backwards = [](Assembler& code) {
    code.move64(result, Address(second, 8));
    code.move64(third, Address(second));
  };
  EXPECT_EQ(run(start, through_first), 2);
  EXPECT_EQ(run(start, twice_to_one), 3);
  EXPECT_EQ(run(start, into_the_middle), 3);
  EXPECT_EQ(run(start, backwards), 3);
}

TEST_P(AssemblerTest, NearJumpsAreShort) {
  masm.jump(masm.here());
  EXPECT_EQ(masm.finish().size(), has_link_register ? 4u : 2u);
}

TEST_P(AssemblerTest, JumpsToAFunctionOfTheHost) {
  masm.move32(first, 21);
  masm.jump_to_address(reinterpret_cast<const void*>(&twice));
  EXPECT_EQ(install<int64_t()>()(), 42);
}

TEST_P(AssemblerTest, ShiftsAndSelects) {
  masm.shift(Shift::RightArithmetic, Width::Bits32, third, fourth, first);
  masm.evaluate(Predicate::comparison(Width::Bits8, Address(second), Condition::Equal, 0xff));
  masm.select(Condition::Equal, Width::Bits32, result, fourth, third);
  masm.set_if(Condition::Below, second);
  masm.load_address(result, Address(result, second, 8, -1), Width::Bits32);
  masm.ret();
  auto* function = install<int(int, const char*, int, int)>();
  EXPECT_EQ(function(2, "\xff", 0, -64), -65);
  EXPECT_EQ(function(2, "a", 0, -64), -9);
}

TEST_P(AssemblerTest, ComputesWithDoubles) {
  FloatRegister left{0};
  FloatRegister right{1};
  masm.integer_to_double(Width::Bits64, right, first);
  masm.operate(FloatOperation::Subtract, left, right, left);
  masm.absolute_double(left, left);
  masm.round(RoundingMode::Up, left, left);
  masm.move_double(right, std::bit_cast<int64_t>(0.5));
  masm.operate(FloatOperation::Multiply, left, left, right);
  masm.ret();
  EXPECT_EQ(install<double(double, int64_t)>()(0.25, -(int64_t{1} << 40)), 0x1p39 + 0.5);
}

}  // namespace
}  // namespace hunch::internal
