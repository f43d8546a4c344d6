// A macro assembler for x86-64. Destinations come first. It reads no state but its own, so any
// thread may use one.
//
//   Assembler masm;
//   masm.move32(Register::Rax, 42);
//   masm.ret();
//   CodeBlock block = masm.finish().install(memory);
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "assembler/code_buffer.h"
#include "assembler/operands.h"

namespace hunch::internal {

struct ProcessorFeatures {
  bool has_sse41 = false;  // `round` needs it; the others only make code faster
  bool has_avx = false;
  bool has_bmi2 = false;

  static ProcessorFeatures detect();
};

enum class IntegerOperation : uint8_t { Add, Subtract, And, Or, Xor, Compare, Test };
enum class Shift : uint8_t { Left, Right, RightArithmetic, RotateLeft };
// The bitwise ones read sixteen aligned bytes from an address.
enum class FloatOperation : uint8_t { Add, Subtract, Multiply, Divide, Min, Max, And, Or, Xor };
// On each unsigned lane. `Equal` makes a lane all ones or all zeros.
enum class VectorOperation : uint8_t { And, Or, Equal, Subtract, SubtractSaturating };
enum class RoundingMode : uint8_t { NearestEven, Down, Up, TowardZero };

class Assembler {
 public:
  explicit Assembler(ProcessorFeatures features = ProcessorFeatures::detect());
  ~Assembler();

  // Every label that was used must be bound by now.
  AssembledCode finish();
  // Without jumps and padding, whose sizes are not settled yet.
  size_t approximate_size() const;

  // Control.

  Label new_label() { return layout_.new_label(); }
  void bind(Label label);
  bool is_bound(Label label) const { return layout_.is_bound(label); }
  // A new label, bound here.
  Label here();
  void align(uint32_t bytes);

  void jump(Label target);
  void jump_if(Condition condition, Label target);
  void call(Label target);
  void jump_indirect(Operand target);
  void call_indirect(Operand target);
  // To a function or to other code: directly if it is within reach. No register is overwritten.
  void call_address(const void* target);
  void jump_to_address(const void* target);
  template <typename Return, typename... Parameters>
  void call_function(Return (*function)(Parameters...)) {
    call_address(reinterpret_cast<const void*>(function));
  }
  void ret();
  void trap();
  void push(Operand source);
  void pop(Operand destination);

  // Data.

  void emit_bytes(std::span<const uint8_t> bytes);
  void emit64(uint64_t value);
  // Sixteen aligned bytes after the code, which start with these eight and end with zeros.
  Address constant(uint64_t bits);

  // Moves, which leave the flags alone. Writing 32 bits of a register clears the rest. An immediate
  // too wide for its instruction goes through the scratch register, here and below.

  void move(Width width, Operand destination, Operand source);
  void move32(Operand destination, Operand source) { move(Width::Bits32, destination, source); }
  // Does nothing if both are the same register.
  void move64(Operand destination, Operand source) { move(Width::Bits64, destination, source); }
  void zero_extend(Width from, Register destination, Operand source);
  void sign_extend(Width from, Width to, Register destination, Operand source);
  void load_address(Register destination, Address address, Width width = Width::Bits64);
  void move_if(Condition condition, Width width, Register destination, Operand source);
  // To 0 or 1, in the whole register.
  void set_if(Condition condition, Register destination);
  void exchange(Register first, Register second);

  // Integers. These change the flags.

  void clear(Register destination) { xor32(destination, destination); }
  void operate(IntegerOperation operation, Width width, Operand left, Operand right);
  void add32(Operand left, Operand right) { operate32(IntegerOperation::Add, left, right); }
  void add64(Operand left, Operand right) { operate64(IntegerOperation::Add, left, right); }
  void sub32(Operand left, Operand right) { operate32(IntegerOperation::Subtract, left, right); }
  void sub64(Operand left, Operand right) { operate64(IntegerOperation::Subtract, left, right); }
  void and32(Operand left, Operand right) { operate32(IntegerOperation::And, left, right); }
  void and64(Operand left, Operand right) { operate64(IntegerOperation::And, left, right); }
  void or32(Operand left, Operand right) { operate32(IntegerOperation::Or, left, right); }
  void xor32(Operand left, Operand right) { operate32(IntegerOperation::Xor, left, right); }
  void compare(Width width, Operand left, Operand right);
  void compare8(Operand left, Operand right) { compare(Width::Bits8, left, right); }
  void compare32(Operand left, Operand right) { compare(Width::Bits32, left, right); }
  void compare64(Operand left, Operand right) { compare(Width::Bits64, left, right); }
  void test8(Operand left, Operand right) {
    operate(IntegerOperation::Test, Width::Bits8, left, right);
  }
  void test32(Operand left, Operand right) { operate32(IntegerOperation::Test, left, right); }
  void test64(Operand left, Operand right) { operate64(IntegerOperation::Test, left, right); }
  void negate(Width width, Operand operand);
  void multiply(Width width, Register left, Operand right);
  void multiply(Width width, Register destination, Operand left, int32_t right);
  // Divides rax. The quotient goes to rax and the remainder to rdx.
  void divide_signed(Width width, Operand divisor);
  void divide_unsigned(Width width, Operand divisor);
  void shift(Shift shift, Width width, Register operand, int count);
  // Takes any registers but the scratch register, which it may overwrite. It is not for rotating,
  // and the flags say nothing afterwards.
  void shift(Shift shift, Width width, Register destination, Register source, Register count);
  // The index of the highest or lowest set bit. Sets `Zero` instead if there is none.
  void find_highest_bit(Width width, Register destination, Operand source);
  void find_lowest_bit(Width width, Register destination, Operand source);
  void swap_bytes(Width width, Register operand);

  // Doubles. Only comparisons change the flags.

  // Also copies bits to or from a general register.
  void move_double(Operand destination, Operand source);
  // The same for the 32 bits of a float.
  void move_float(Operand destination, Operand source);
  // All sixteen bytes, to or from an address of any alignment.
  void move_vector(Operand destination, Operand source);
  void load_double(FloatRegister destination, double value);
  // May overwrite the scratch float register if the destination is the right operand.
  void operate(FloatOperation operation, FloatRegister destination, FloatRegister left,
               Operand right);
  void square_root(FloatRegister destination, FloatRegister source);
  void round(RoundingMode rounding, FloatRegister destination, FloatRegister source);
  void compare_doubles(FloatRegister left, Operand right);
  // May overwrite the scratch register.
  void integer_to_double(Width width, FloatRegister destination, Operand source);
  // Truncates. What does not fit becomes the most negative integer.
  void double_to_integer(Width width, Register destination, FloatRegister source);
  void float_to_double(FloatRegister destination, FloatRegister source);
  void double_to_float(FloatRegister destination, FloatRegister source);

  // Vectors of sixteen bytes, in lanes of 8 or 16 bits. An address must be aligned.

  void operate(VectorOperation operation, Width lane, FloatRegister left, Operand right);
  // Bit i of the destination is the top bit of byte i.
  void gather_byte_signs(Register destination, FloatRegister source);

 private:
  class Encoder;

  void operate32(IntegerOperation operation, Operand left, Operand right) {
    operate(operation, Width::Bits32, left, right);
  }
  void operate64(IntegerOperation operation, Operand left, Operand right) {
    operate(operation, Width::Bits64, left, right);
  }
  uint32_t position() const { return static_cast<uint32_t>(approximate_size()); }
  Operand narrow_immediate(Width width, Operand operand);

  ProcessorFeatures features_;
  CodeLayout layout_;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace hunch::internal
