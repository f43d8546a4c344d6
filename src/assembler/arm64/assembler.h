// The instructions of AArch64 that portable code does without. Here, arithmetic has a destination
// of its own, and leaves the flags alone unless its name says otherwise.
#pragma once

#include "assembler/portable_assembler.h"

namespace hunch::internal {

inline constexpr DoubleConditions double_conditions = {Condition::Greater,
                                                       Condition::GreaterOrEqual, false};

// Whether one instruction can hold it, to add, subtract or compare; or to mask.
bool is_sum_immediate(Width width, uint64_t bits);
bool is_mask_immediate(Width width, uint64_t bits);

// The last operand of an operation, which is shifted for free.
struct ShiftedRegister {
  Register source;
  Shift shift;
  int count;
};

// On each unsigned lane. A comparison makes a lane all ones or all zeros.
enum class VectorOperation : uint8_t { And, Or, Subtract, Equal, AboveOrEqual };

class Assembler : public PortableAssembler {
 public:
  using PortableAssembler::operate;
  using PortableAssembler::PortableAssembler;
  using PortableAssembler::shift;

  // Of 32 bits, unless they take a width.

  void operate(IntegerOperation operation, Register destination, Operand left, Operand right);
  void operate(IntegerOperation operation, Register destination, Operand left,
               ShiftedRegister right);
  // For a sum or a difference.
  void operate_and_test(IntegerOperation operation, Register destination, Operand left,
                        Operand right);
  void shift(Width width, Register destination, ShiftedRegister source);
  void rotate_right(Register operand, int count);
  void multiply(Width width, Register destination, Operand left, Operand right);
  // Adds the product to `start`, or subtracts it.
  void accumulate(IntegerOperation operation, Register destination, Register start, Operand left,
                  Operand right);
  // Leaves all 64 bits of the signed product. The condition holds if 32 are too few.
  Condition multiply_and_test(Register destination, Operand left, Operand right);
  // Neither traps: dividing by zero gives zero, and an overflow wraps around.
  void divide_signed(Register destination, Register dividend, Register divisor);
  void divide_unsigned(Register destination, Register dividend, Register divisor);
  // Its index, among 64.
  void find_lowest_bit(Register destination, Register source);

  // The language's ToInt32, if `has_javascript_conversion`. The condition holds if the result is
  // another number, as it is for negative zero.
  Condition convert_as_javascript(Register destination, FloatRegister source);

  // Vectors of sixteen bytes, in lanes of 8 or 16 bits.

  void fill_vector(Width lane, FloatRegister destination, uint32_t value);
  // From an address of any alignment.
  void load_vector(FloatRegister destination, Address source);
  void operate(VectorOperation operation, Width lane, FloatRegister destination, FloatRegister left,
               FloatRegister right);
  // Four bits for each byte of the result of a comparison.
  void gather_nibbles(Register destination, FloatRegister source);
};

}  // namespace hunch::internal
