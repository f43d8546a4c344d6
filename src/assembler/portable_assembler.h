// The instructions that every processor can do well, and its folder defines. Destinations come
// first. Any operand may be an address or an immediate where that makes sense, at most one of them
// an address, and of any size. An assembler reads no state but its own, so any thread may use one.
//
//   Assembler masm;
//   masm.move32(c_result_register, 42);
//   masm.ret();
//   CodeBlock block = masm.finish().install(memory);
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "assembler/code_buffer.h"
#include "assembler/operands.h"

namespace hunch::internal {

enum class IntegerOperation : uint8_t { Add, Subtract, And, Or, Xor };
enum class Shift : uint8_t { Left, Right, RightArithmetic };
// `Min` and `Max` are the processor's own, which may be wrong for NaN and for zeros.
enum class FloatOperation : uint8_t { Add, Subtract, Multiply, Divide, Min, Max };
enum class RoundingMode : uint8_t { NearestEven, Down, Up, TowardZero };

class PortableAssembler {
 public:
  explicit PortableAssembler(ProcessorFeatures features = ProcessorFeatures::detect());
  ~PortableAssembler();

  const ProcessorFeatures& features() const { return features_; }
  // Every label that was used must be bound by now.
  AssembledCode finish();
  // Without jumps and padding, whose sizes are not settled yet.
  size_t approximate_size() const;

  // Control.

  Label new_label() { return layout_.new_label(); }
  void bind(Label label);
  bool is_bound(Label label) const { return layout_.is_bound(label); }
  // A new label, bound here.
  Label here() {
    Label label = new_label();
    bind(label);
    return label;
  }
  // The same for one that nothing jumps to, and so changes no instruction.
  Label mark() {
    Label label = new_label();
    layout_.bind(label, position());
    return label;
  }
  void align(uint32_t bytes);

  void jump(Label target);
  // The flags say nothing afterwards, unless the predicate is a plain `Condition`.
  void jump_if(const Predicate& predicate, Label target);
  void branch8(Operand left, Condition condition, Operand right, Label target) {
    jump_if(Predicate::comparison(Width::Bits8, left, condition, right), target);
  }
  void branch32(Operand left, Condition condition, Operand right, Label target) {
    jump_if(Predicate::comparison(Width::Bits32, left, condition, right), target);
  }
  void branch64(Operand left, Condition condition, Operand right, Label target) {
    jump_if(Predicate::comparison(Width::Bits64, left, condition, right), target);
  }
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

  // The stack.

  // Leaves the return address just below the caller's stack pointer, and this many bytes below
  // that. Where there is a link register, they must be eight more than a multiple of sixteen.
  void enter_frame(uint32_t size);
  // Undoes that, so that `ret` returns to the address that the frame now holds.
  void leave_frame(uint32_t size);
  // Each takes the registers in the same order. A processor that needs it keeps the stack aligned.
  void push_all(std::span<const Register> registers);
  void pop_all(std::span<const Register> registers);
  // For a function that C calls: saves all that it must preserve, and its return address.
  void save_preserved_registers();
  void restore_preserved_registers();

  // Data.

  void emit_bytes(std::span<const uint8_t> bytes);

  // Moves, which leave the flags alone. Writing 32 bits of a register clears the rest. An immediate
  // too wide for its instruction may go through the scratch register, here and below.

  void move(Width width, Operand destination, Operand source);
  void move32(Operand destination, Operand source) { move(Width::Bits32, destination, source); }
  // Does nothing if both are the same register.
  void move64(Operand destination, Operand source) { move(Width::Bits64, destination, source); }
  void zero_extend(Width from, Register destination, Operand source);
  void sign_extend(Width from, Width to, Register destination, Operand source);
  void load_address(Register destination, Address address, Width width = Width::Bits64);
  void select(Condition condition, Width width, Register destination, Operand if_true,
              Operand if_false);
  // To 0 or 1, in the whole register.
  void set_if(Condition condition, Register destination);

  // Integers. The flags say nothing after these.

  void clear(Register destination);
  void operate(IntegerOperation operation, Width width, Operand left, Operand right);
  void add32(Operand left, Operand right) { operate32(IntegerOperation::Add, left, right); }
  void add64(Operand left, Operand right) { operate64(IntegerOperation::Add, left, right); }
  void sub32(Operand left, Operand right) { operate32(IntegerOperation::Subtract, left, right); }
  void sub64(Operand left, Operand right) { operate64(IntegerOperation::Subtract, left, right); }
  void and32(Operand left, Operand right) { operate32(IntegerOperation::And, left, right); }
  void and64(Operand left, Operand right) { operate64(IntegerOperation::And, left, right); }
  void or32(Operand left, Operand right) { operate32(IntegerOperation::Or, left, right); }
  void xor32(Operand left, Operand right) { operate32(IntegerOperation::Xor, left, right); }
  void multiply64(Register left, Register right);
  void shift(Shift shift, Width width, Register operand, int count);
  // Takes any registers but the scratch register, which it may overwrite.
  void shift(Shift shift, Width width, Register destination, Register source, Register count);
  // Of 32 bits. May overwrite the scratch register.
  void count_leading_zeros(Register destination, Operand source);
  // The bits of the register beyond the width say nothing afterwards.
  void swap_bytes(Width width, Register operand);

  // These set the flags.

  // Returns the condition that then holds if the predicate does.
  Condition evaluate(const Predicate& predicate);
  void compare32(Operand left, Operand right) { compare(Width::Bits32, left, right); }
  void compare64(Operand left, Operand right) { compare(Width::Bits64, left, right); }
  // Of 32 bits.
  void decrement_and_test(Operand operand);

  // Doubles. Only comparisons change the flags. An immediate holds the bits of one.

  // Also copies bits to or from a general register.
  void move_double(Operand destination, Operand source);
  // The same for the 32 bits of a float.
  void move_float(Operand destination, Operand source);
  // May overwrite the scratch float register if the destination is the right operand.
  void operate(FloatOperation operation, FloatRegister destination, FloatRegister left,
               Operand right);
  void negate_double(FloatRegister destination, FloatRegister source);
  void absolute_double(FloatRegister destination, FloatRegister source);
  void square_root(FloatRegister destination, FloatRegister source);
  void round(RoundingMode rounding, FloatRegister destination, FloatRegister source);
  // See `double_conditions`.
  void compare_doubles(FloatRegister left, Operand right);
  // May overwrite the scratch register.
  void integer_to_double(Width width, FloatRegister destination, Operand source);
  // Truncates. What does not fit becomes the least integer or the greatest, and NaN the least or 0.
  void double_to_integer(Width width, Register destination, FloatRegister source);
  // Sets the flags. The condition holds if 64 bits did not fit, but not for a number below 2^62.
  Condition test_for_failed_conversion(Register converted);
  void float_to_double(FloatRegister destination, FloatRegister source);
  void double_to_float(FloatRegister destination, FloatRegister source);

 protected:
  class Encoder;

  uint32_t position() const { return static_cast<uint32_t>(approximate_size()); }

  ProcessorFeatures features_;
  CodeLayout layout_;
  std::unique_ptr<Encoder> encoder_;

 private:
  void operate32(IntegerOperation operation, Operand left, Operand right) {
    operate(operation, Width::Bits32, left, right);
  }
  void operate64(IntegerOperation operation, Operand left, Operand right) {
    operate(operation, Width::Bits64, left, right);
  }
  void compare(Width width, Operand left, Operand right) {
    evaluate(Predicate::comparison(width, left, Condition::Equal, right));
  }
};

}  // namespace hunch::internal
