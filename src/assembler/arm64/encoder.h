// Fits operands of any form to the instructions of AArch64, which VIXL then encodes. It is used for
// nothing else: its labels and pools would not know of the jumps that `CodeLayout` inserts.
#pragma once

#include <aarch64/assembler-aarch64.h>

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "assembler/arm64/assembler.h"

namespace hunch::internal {

namespace a64 = vixl::aarch64;

// Anything narrower than 64 bits is in the low half of its register.
a64::Register encode(Register general, Width width = Width::Bits64);
a64::VRegister encode(FloatRegister floating, Width width = Width::Bits64);
a64::Condition encode(Condition condition);
inline a64::Register zero_register(Width width) {
  return width == Width::Bits64 ? a64::xzr : a64::wzr;
}
inline unsigned bits_in(Width width) { return static_cast<unsigned>(width) * 8; }
inline uint64_t truncated(uint64_t bits, Width width) {
  return bits & UINT64_MAX >> (64 - bits_in(width));
}

// An instruction finds its first operand, or an address, in the first private register if need be,
// and its other operand in the second.
class PortableAssembler::Encoder {
 public:
  enum class Transfer : uint8_t { Load, LoadSigned, Store };

  explicit Encoder(CodeLayout& layout) : layout_(layout) {}

  // For one instruction.
  a64::Assembler& out();
  uint32_t position() const { return bytes_.size() + vixl_.GetSizeOfCodeGenerated(); }
  void append(std::span<const uint8_t> bytes);
  // Adds the constants.
  std::span<const uint8_t> finish();

  // Control may enter or leave here.
  void end_straight_code() { last_transfer_.reset(); }
  // Hands the last instruction to the layout, which gives it the distance to the label.
  void aim_at(Label target);

  void move(a64::Register destination, uint64_t bits);
  void load_constant(a64::CPURegister destination, uint64_t bits);
  void add_offset(a64::Register destination, a64::Register base, int32_t offset, Register spare);
  void compute_address(a64::Register destination, Address address);
  void transfer(Transfer kind, Width width, a64::CPURegister value, Address address);
  a64::MemOperand reach(Address address, unsigned size, Register spare);

  // These may overwrite the spare register, and no other.
  a64::Register in_register(Operand operand, Width width, Register spare);
  a64::Register as_first(Operand operand, Width width) {
    return in_register(operand, width, first_private_register);
  }
  a64::Register as_second(Operand operand, Width width) {
    return in_register(operand, width, second_private_register);
  }
  a64::VRegister as_double(Operand operand);
  void move_double(a64::VRegister destination, Operand source);

  // Only sums, differences and `And` can set the flags.
  void operate(IntegerOperation operation, a64::Register destination, a64::Register left,
               const a64::Operand& right, bool sets_flags = false);
  void operate(IntegerOperation operation, Width width, a64::Register destination, Operand left,
               Operand right, bool sets_flags = false);
  void shift(a64::Shift shift, a64::Register destination, a64::Register source, unsigned count);

 private:
  struct PlainTransfer {
    Transfer kind;
    a64::CPURegister value;
    Address address;
    uint32_t end;
  };

  void flush();
  bool try_pair(Transfer kind, a64::CPURegister value, Address address);

  CodeLayout& layout_;
  std::vector<uint8_t> bytes_;
  // VIXL's own buffers cost system calls.
  alignas(uint32_t) std::array<uint8_t, 1024> newest_bytes_;
  a64::Assembler vixl_{newest_bytes_.data(), newest_bytes_.size()};
  std::optional<PlainTransfer> last_transfer_;
  std::map<uint64_t, Label> constants_;
};

}  // namespace hunch::internal
