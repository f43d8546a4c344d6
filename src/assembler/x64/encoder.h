// Fits operands of any form to the instructions of x86-64, which Xbyak then encodes. It is used for
// nothing else: its labels are slow, and its buffers are executable.
#pragma once

// Xbyak is all inline, and keeps its last error in a variable of the thread. Under its own name,
// the linker would merge this copy with that of a host which uses it too.
#define Xbyak HunchXbyak
#define XBYAK_NO_EXCEPTION
#include <xbyak/xbyak.h>

#include <map>

#include "assembler/x64/assembler.h"
#include "assembler/x64/jumps.h"
#include "base/assert.h"

namespace hunch::internal {

class PlainAllocator : public Xbyak::Allocator {
 public:
  uint8_t* alloc(size_t size) override { return new uint8_t[size]; }
  void free(uint8_t* bytes) override { delete[] bytes; }
  bool useProtect() const override { return false; }
};

inline int bits_in(Width width) { return static_cast<int>(width) * 8; }

inline Xbyak::Reg encode(Register source, Width width) {
  int index = static_cast<int>(source);
  bool needs_prefix = width == Width::Bits8 && index >= 4 && index < 8;
  return Xbyak::Reg(index, Xbyak::Operand::REG, bits_in(width), needs_prefix);
}

inline Xbyak::Reg32e encode_wide(Register source, Width width) {
  return Xbyak::Reg32e(static_cast<int>(source), bits_in(width));
}

inline Xbyak::Xmm encode(FloatRegister source) { return Xbyak::Xmm(static_cast<int>(source)); }

inline Xbyak::Address encode(Address address, uint32_t bits) {
  if (address.is_label) return {bits, false, Xbyak::RegRip()};
  Xbyak::RegExp sum(static_cast<size_t>(int64_t{address.displacement}));
  if (address.base != Register::None) sum = sum + encode(address.base, Width::Bits64);
  if (address.index != Register::None) {
    sum = sum + encode(address.index, Width::Bits64) * address.scale;
  }
  return {bits, false, sum};
}

// Xbyak takes immediates as 32 bits, which it expects to be sign-extended from a narrower width.
inline uint32_t encode_immediate(int64_t value, Width width) {
  if (width == Width::Bits8) return static_cast<int8_t>(value);
  if (width == Width::Bits16) return static_cast<int16_t>(value);
  return static_cast<uint32_t>(value);
}

class PortableAssembler::Encoder : private PlainAllocator, public Xbyak::CodeGenerator {
 public:
  explicit Encoder(CodeLayout& layout)
      : CodeGenerator(4096, Xbyak::AutoGrow, this), layout_(layout) {}

  // Passes a register or an address to a function that emits one instruction.
  template <typename Emit>
  void with(internal::Operand operand, Width width, Emit emit) {
    if (operand.is_register()) return emit(encode(operand.as_register(), width));
    if (operand.is_float_register()) return emit(encode(operand.as_float_register()));
    with_address(operand.as_address(), width, emit);
  }
  template <typename Emit>
  void with_address(internal::Address address, Width width, Emit emit) {
    emit(encode(address, bits_in(width)));
    if (address.is_label) {
      layout_.add_reference(getSize(), {static_cast<uint32_t>(address.displacement)});
    }
  }

  // The same for two operands, of which the second may be an immediate.
  template <typename Emit>
  void with_both(Width width, internal::Operand left, internal::Operand right, Emit emit) {
    right = narrow_immediate(width, right);
    HUNCH_ASSERT(!left.is_immediate() && !(left.is_address() && right.is_address()));
    with(left, width, [&](const Xbyak::Operand& first) {
      if (right.is_immediate()) return emit(first, encode_immediate(right.as_immediate(), width));
      with(right, width, [&](const Xbyak::Operand& second) { emit(first, second); });
    });
  }
  // The same for a double.
  template <typename Emit>
  void with_double(internal::Operand operand, Emit emit) {
    with(operand.is_immediate() ? constant(operand.as_immediate()) : operand, Width::Bits64, emit);
  }

  internal::Operand narrow_immediate(Width width, internal::Operand operand) {
    if (width != Width::Bits64 || !operand.is_immediate() || fits_int32(operand.as_immediate())) {
      return operand;
    }
    mov(encode(scratch_register, width), operand.as_immediate());
    return scratch_register;
  }
  internal::Address constant(uint64_t bits) {
    internal::Label& label = constants[bits];
    if (!label) label = layout_.new_label();
    return internal::Address(label);
  }

  void move_if(Condition condition, Width width, Register destination, internal::Operand source) {
    with(source, width, [&](const Xbyak::Operand& from) {
      // Xbyak has a function for each condition. They differ in the low bits of the opcode.
      size_t opcode = getSize();
      cmovo(encode(destination, width), from);
      while (getCode()[opcode] != 0x0f) opcode++;
      rewrite(opcode + 1, 0x40 | code_of(condition), 1);
    });
  }
  void test_bits(const Xbyak::Operand& left, uint32_t right) { test(left, right); }
  void test_bits(const Xbyak::Operand& left, const Xbyak::Operand& right) {
    if (right.isMEM()) return test(right, left.getReg());
    test(left, right.getReg());
  }
  // Flips or clears the sign of a double.
  void mask_sign(bool flips, bool has_avx, FloatRegister destination, FloatRegister source) {
    Xbyak::Xmm to = encode(destination);
    if (!has_avx && destination != source) movaps(to, encode(source));
    with_double(flips ? INT64_MIN : INT64_MAX, [&](const Xbyak::Operand& mask) {
      if (has_avx)
        return flips ? vxorps(to, encode(source), mask) : vandps(to, encode(source), mask);
      flips ? xorps(to, mask) : andps(to, mask);
    });
  }

  template <typename Right>
  void operate(IntegerOperation operation, const Xbyak::Operand& left, const Right& right) {
    switch (operation) {
      case IntegerOperation::Add:
        return add(left, right);
      case IntegerOperation::Subtract:
        return sub(left, right);
      case IntegerOperation::And:
        return and_(left, right);
      case IntegerOperation::Or:
        return or_(left, right);
      case IntegerOperation::Xor:
        return xor_(left, right);
    }
  }

  template <typename Count>
  void shift(Shift kind, const Xbyak::Reg& operand, const Count& count) {
    switch (kind) {
      case Shift::Left:
        return shl(operand, count);
      case Shift::Right:
        return shr(operand, count);
      case Shift::RightArithmetic:
        return sar(operand, count);
    }
  }

  void operate(FloatOperation operation, const Xbyak::Xmm& left, const Xbyak::Operand& right) {
    switch (operation) {
      case FloatOperation::Add:
        return addsd(left, right);
      case FloatOperation::Subtract:
        return subsd(left, right);
      case FloatOperation::Multiply:
        return mulsd(left, right);
      case FloatOperation::Divide:
        return divsd(left, right);
      case FloatOperation::Min:
        return minsd(left, right);
      case FloatOperation::Max:
        return maxsd(left, right);
    }
  }

  void operate(FloatOperation operation, const Xbyak::Xmm& destination, const Xbyak::Xmm& left,
               const Xbyak::Operand& right) {
    switch (operation) {
      case FloatOperation::Add:
        return vaddsd(destination, left, right);
      case FloatOperation::Subtract:
        return vsubsd(destination, left, right);
      case FloatOperation::Multiply:
        return vmulsd(destination, left, right);
      case FloatOperation::Divide:
        return vdivsd(destination, left, right);
      case FloatOperation::Min:
        return vminsd(destination, left, right);
      case FloatOperation::Max:
        return vmaxsd(destination, left, right);
    }
  }

  // An opcode, and a displacement that is filled in later.
  void emit_relative(uint8_t opcode) {
    db(opcode);
    dd(0);
  }
  // An instruction that writes part of a register waits for its old value, unless that is cleared.
  void break_dependency(FloatRegister destination, internal::Operand source) {
    if (!source.is(destination)) xorps(encode(destination), encode(destination));
  }

  std::map<uint64_t, internal::Label> constants;

 private:
  CodeLayout& layout_;
};

}  // namespace hunch::internal
