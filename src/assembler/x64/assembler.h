// The instructions of x86-64 that portable code does without. Here, all arithmetic sets the flags.
#pragma once

#include "assembler/portable_assembler.h"

namespace hunch::internal {

inline constexpr DoubleConditions double_conditions = {Condition::Above, Condition::AboveOrEqual,
                                                       true};

// On each unsigned lane. `Equal` makes a lane all ones or all zeros.
enum class VectorOperation : uint8_t { And, Or, Equal, Subtract, SubtractSaturating };

class Assembler : public PortableAssembler {
 public:
  using PortableAssembler::operate;
  using PortableAssembler::PortableAssembler;

  void negate(Width width, Operand operand);
  void multiply(Width width, Register left, Operand right);
  void multiply(Width width, Register destination, Operand left, int32_t right);
  // Divides rax. The quotient goes to rax and the remainder to rdx.
  void divide_signed(Width width, Operand divisor);
  void divide_unsigned(Width width, Operand divisor);
  // Its index. There must be one.
  void find_lowest_bit(Width width, Register destination, Operand source);

  // Vectors of sixteen bytes, in lanes of 8 or 16 bits.

  // Aligned, after the code: these eight bytes, twice.
  Address constant(uint64_t bits);
  // From an address of any alignment.
  void load_vector(FloatRegister destination, Address source);
  // An address must be aligned.
  void operate(VectorOperation operation, Width lane, FloatRegister left, Operand right);
  // Bit i of the destination is the top bit of byte i.
  void gather_byte_signs(Register destination, FloatRegister source);
};

}  // namespace hunch::internal
