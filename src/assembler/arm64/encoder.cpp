#include "assembler/arm64/encoder.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "base/assert.h"

namespace hunch::internal {

namespace {

constexpr uint32_t instruction_size = a64::kInstructionSize;

int64_t sign_extended(uint64_t bits, Width width) {
  return width == Width::Bits64 ? static_cast<int64_t>(bits) : static_cast<int32_t>(bits);
}

// A number is moved sixteen bits at a time, over a background of zeros or of ones.
uint16_t piece_of(uint64_t bits, unsigned shift) { return static_cast<uint16_t>(bits >> shift); }
int count_pieces(uint64_t bits, unsigned size, uint16_t background) {
  int count = 0;
  for (unsigned shift = 0; shift < size; shift += 16) count += piece_of(bits, shift) != background;
  return count;
}

}  // namespace

a64::Register encode(Register general, Width width) {
  HUNCH_ASSERT(general != Register::None);
  int code = general == stack_pointer ? a64::kSPRegInternalCode : static_cast<int>(general);
  return {code, width == Width::Bits64 ? 64 : 32};
}

a64::VRegister encode(FloatRegister floating, Width width) {
  return a64::VRegister(static_cast<int>(floating), static_cast<int>(bits_in(width)));
}

a64::Condition encode(Condition condition) {
  static_assert(static_cast<int>(Condition::Below) == 2 &&
                static_cast<int>(Condition::Unordered) == 10 &&
                static_cast<int>(Condition::Greater) == 15);
  constexpr a64::Condition codes[] = {a64::vs, a64::vc, a64::lo, a64::hs, a64::eq, a64::ne,
                                      a64::ls, a64::hi, a64::mi, a64::pl, a64::vs, a64::vc,
                                      a64::lt, a64::ge, a64::le, a64::gt};
  return codes[static_cast<size_t>(condition)];
}

bool is_sum_immediate(Width width, uint64_t bits) {
  int64_t value = sign_extended(bits, width);
  return fits_int32(value) && a64::Assembler::IsImmAddSub(std::abs(value));
}

bool is_mask_immediate(Width width, uint64_t bits) {
  return a64::Assembler::IsImmLogical(truncated(bits, width), width == Width::Bits64 ? 64 : 32);
}

// The buffer.

// The operands of the instruction may emit some of their own before it.
a64::Assembler& PortableAssembler::Encoder::out() {
  if (!vixl_.GetBuffer()->HasSpaceFor(2 * instruction_size)) flush();
  return vixl_;
}

void PortableAssembler::Encoder::flush() {
  bytes_.insert(bytes_.end(), newest_bytes_.begin(),
                newest_bytes_.begin() + vixl_.GetSizeOfCodeGenerated());
  vixl_.Reset();
  end_straight_code();
}

void PortableAssembler::Encoder::append(std::span<const uint8_t> bytes) {
  flush();
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  bytes_.resize(bytes_.size() + -bytes.size() % instruction_size);
}

std::span<const uint8_t> PortableAssembler::Encoder::finish() {
  flush();
  if (!constants_.empty()) layout_.add_padding(position(), sizeof(uint64_t));
  for (auto [bits, label] : constants_) {
    layout_.bind(label, position());
    append_bytes_of(bytes_, bits);
  }
  return bytes_;
}

void PortableAssembler::Encoder::aim_at(Label target) {
  ptrdiff_t start = vixl_.GetCursorOffset() - instruction_size;
  JumpOpcode opcode{vixl_.GetInstructionAt(start)->GetInstructionBits()};
  vixl_.GetBuffer()->Rewind(start);
  layout_.add_jump(position(), opcode, target);
  end_straight_code();
}

// Constants.

void PortableAssembler::Encoder::move(a64::Register destination, uint64_t bits) {
  Width width = destination.Is64Bits() ? Width::Bits64 : Width::Bits32;
  bits = truncated(bits, width);
  if (bits <= UINT32_MAX) {
    width = Width::Bits32;
    destination = destination.W();
  }
  unsigned size = bits_in(width);
  bool is_mostly_ones = count_pieces(bits, size, UINT16_MAX) < count_pieces(bits, size, 0);
  uint16_t background = is_mostly_ones ? UINT16_MAX : 0;
  int count = count_pieces(bits, size, background);
  if (count <= 1 || is_mask_immediate(width, bits)) return out().mov(destination, bits);
  // Most constants of 32 bits refer to cells, and a function tests the same few again and again.
  if (count > 2 || width == Width::Bits32) return load_constant(destination, bits);

  bool is_first = true;
  for (unsigned shift = 0; shift < size; shift += 16) {
    uint16_t piece = piece_of(bits, shift);
    if (piece == background) continue;
    if (!std::exchange(is_first, false)) {
      out().movk(destination, piece, static_cast<int>(shift));
    } else if (is_mostly_ones) {
      out().movn(destination, piece ^ background, static_cast<int>(shift));
    } else {
      out().movz(destination, piece, static_cast<int>(shift));
    }
  }
}

void PortableAssembler::Encoder::load_constant(a64::CPURegister destination, uint64_t bits) {
  Label& label = constants_[bits];
  if (!label) label = layout_.new_label();
  out().ldr(destination, int64_t{0});
  aim_at(label);
}

// Addresses.

// The spare register may be the destination, but not the base.
void PortableAssembler::Encoder::add_offset(a64::Register destination, a64::Register base,
                                            int32_t offset, Register spare) {
  Width width = destination.Is64Bits() ? Width::Bits64 : Width::Bits32;
  auto operation = offset < 0 ? IntegerOperation::Subtract : IntegerOperation::Add;
  int64_t size = std::abs(int64_t{offset});
  if (a64::Assembler::IsImmAddSub(size)) return operate(operation, destination, base, size);
  if (size < 1 << 24) {
    operate(operation, destination, base, size & ~0xfff);
    return operate(operation, destination, destination, size & 0xfff);
  }
  move(encode(spare, width), size);
  operate(operation, destination, base, encode(spare, width));
}

void PortableAssembler::Encoder::compute_address(a64::Register destination, Address address) {
  if (address.is_label) {
    out().adr(destination, int64_t{0});
    return aim_at({static_cast<uint32_t>(address.displacement)});
  }
  Width width = destination.Is64Bits() ? Width::Bits64 : Width::Bits32;
  a64::Register base = encode(address.base, width);
  if (address.index != Register::None) {
    out().add(
        destination, base,
        a64::Operand(encode(address.index, width), a64::LSL, std::countr_zero(address.scale)));
    if (address.displacement == 0) return;
    base = destination;
  }
  add_offset(destination, base, address.displacement, first_private_register);
}

// An access has an offset, or an index that is scaled by its size or not at all.
a64::MemOperand PortableAssembler::Encoder::reach(Address address, unsigned size, Register spare) {
  HUNCH_ASSERT(!address.is_label && !address.uses(spare));
  a64::Register base = encode(address.base);
  a64::Register sum = encode(spare);
  int32_t offset = address.displacement;
  auto can_hold = [&](int32_t bytes) {
    return a64::Assembler::IsImmLSScaled(bytes, std::countr_zero(size)) ||
           a64::Assembler::IsImmLSUnscaled(bytes);
  };
  if (address.index == Register::None) {
    if (can_hold(offset)) return a64::MemOperand(base, offset);
    if (int32_t low = offset & 0xfff;
        can_hold(low) && is_sum_immediate(Width::Bits32, offset - low)) {
      add_offset(sum, base, offset - low, spare);
      return a64::MemOperand(sum, low);
    }
    move(sum, offset);
    return {base, sum};
  }

  if (!can_hold(offset)) {
    add_offset(sum, base, std::exchange(offset, 0), spare);
    base = sum;
  }
  unsigned shift = std::countr_zero(address.scale);
  if (offset == 0 && (address.scale == 1 || address.scale == size)) {
    return {base, encode(address.index), a64::LSL, shift};
  }
  out().add(sum, base, a64::Operand(encode(address.index), a64::LSL, shift));
  return a64::MemOperand(sum, offset);
}

void PortableAssembler::Encoder::transfer(Transfer kind, Width width, a64::CPURegister value,
                                          Address address) {
  bool is_plain =
      kind != Transfer::LoadSigned && width >= Width::Bits32 && address.index == Register::None;
  if (is_plain && try_pair(kind, value, address)) return;

  // The first operand of an instruction may be in the first private register by now.
  bool is_second = kind != Transfer::Store && value.Aliases(encode(second_private_register));
  a64::MemOperand memory = reach(address, static_cast<unsigned>(width),
                                 is_second ? second_private_register : first_private_register);
  if (kind == Transfer::LoadSigned) {
    a64::Register to(value);
    if (width == Width::Bits8) return out().ldrsb(to, memory);
    return width == Width::Bits16 ? out().ldrsh(to, memory) : out().ldrsw(to, memory);
  }
  bool is_load = kind == Transfer::Load;
  if (width == Width::Bits8)
    return is_load ? out().ldrb(value.W(), memory) : out().strb(value.W(), memory);
  if (width == Width::Bits16)
    return is_load ? out().ldrh(value.W(), memory) : out().strh(value.W(), memory);
  is_load ? out().ldr(value, memory) : out().str(value, memory);
  if (is_plain && !memory.IsRegisterOffset() && memory.GetOffset() == address.displacement) {
    last_transfer_ = {kind, value, address, position()};
  }
}

// Joins a transfer to the one just before it, if that was of the neighbouring word. Each word of a
// pair is still read or written whole, as the collector's helper thread may see it.
bool PortableAssembler::Encoder::try_pair(Transfer kind, a64::CPURegister value, Address address) {
  std::optional<PlainTransfer> last = std::exchange(last_transfer_, std::nullopt);
  if (!last || last->end != position() || last->kind != kind ||
      last->address.base != address.base || !last->value.IsSameSizeAndType(value)) {
    return false;
  }
  int32_t earlier = last->address.displacement;
  int32_t lower = std::min(earlier, address.displacement);
  auto size = static_cast<unsigned>(value.GetSizeInBytes());
  bool is_dependent = kind == Transfer::Load &&
                      (last->value.Aliases(value) || last->value.Aliases(encode(address.base)));
  if (is_dependent || std::abs(int64_t{earlier} - address.displacement) != size ||
      !a64::Assembler::IsImmLSPair(lower, std::countr_zero(size))) {
    return false;
  }
  vixl_.GetBuffer()->Rewind(vixl_.GetCursorOffset() - instruction_size);
  a64::CPURegister first = last->value;
  if (lower != earlier) std::swap(first, value);
  a64::MemOperand memory(encode(address.base), lower);
  kind == Transfer::Load ? out().ldp(first, value, memory) : out().stp(first, value, memory);
  return true;
}

// Operands.

a64::Register PortableAssembler::Encoder::in_register(Operand operand, Width width,
                                                      Register spare) {
  if (operand.is_register()) return encode(operand.as_register(), width);
  a64::Register loaded = encode(spare, width);
  if (operand.is_address()) {
    transfer(Transfer::Load, width, loaded, operand.as_address());
    return loaded;
  }
  uint64_t bits = truncated(operand.as_immediate(), width);
  if (bits == 0) return zero_register(width);
  move(loaded, bits);
  return loaded;
}

a64::VRegister PortableAssembler::Encoder::as_double(Operand operand) {
  if (operand.is_float_register()) return encode(operand.as_float_register());
  move_double(encode(private_float_register), operand);
  return encode(private_float_register);
}

void PortableAssembler::Encoder::move_double(a64::VRegister destination, Operand source) {
  if (source.is_address()) {
    return transfer(Transfer::Load, Width::Bits64, destination, source.as_address());
  }
  if (source.is_register()) return out().fmov(destination, encode(source.as_register()));
  if (source.is_float_register())
    return out().fmov(destination, encode(source.as_float_register()));
  int64_t bits = source.as_immediate();
  auto number = std::bit_cast<double>(bits);
  if (bits == 0) return out().movi(destination.V2D(), 0);
  if (a64::Assembler::IsImmFP64(number)) return out().fmov(destination, number);
  load_constant(destination, bits);
}

// Arithmetic.

void PortableAssembler::Encoder::operate(IntegerOperation operation, a64::Register destination,
                                         a64::Register left, const a64::Operand& right,
                                         bool sets_flags) {
  a64::Assembler& code = out();
  switch (operation) {
    case IntegerOperation::Add:
      return sets_flags ? code.adds(destination, left, right) : code.add(destination, left, right);
    case IntegerOperation::Subtract:
      return sets_flags ? code.subs(destination, left, right) : code.sub(destination, left, right);
    case IntegerOperation::And:
      return sets_flags ? code.ands(destination, left, right) : code.and_(destination, left, right);
    case IntegerOperation::Or:
      return code.orr(destination, left, right);
    case IntegerOperation::Xor:
      return code.eor(destination, left, right);
  }
}

void PortableAssembler::Encoder::operate(IntegerOperation operation, Width width,
                                         a64::Register destination, Operand left, Operand right,
                                         bool sets_flags) {
  a64::Register first = as_first(left, width);
  bool is_sum = operation == IntegerOperation::Add || operation == IntegerOperation::Subtract;
  // Beside an immediate, the number of the zero register means the stack pointer.
  if (right.is_immediate() && !first.IsZero()) {
    uint64_t bits = truncated(right.as_immediate(), width);
    if (!is_sum && is_mask_immediate(width, bits)) {
      return operate(operation, destination, first, bits, sets_flags);
    }
    // Adding a number sets the same flags as subtracting its negation.
    if (is_sum && is_sum_immediate(width, bits)) {
      int64_t value = sign_extended(bits, width);
      bool adds = (operation == IntegerOperation::Add) == (value >= 0);
      return operate(adds ? IntegerOperation::Add : IntegerOperation::Subtract, destination, first,
                     std::abs(value), sets_flags);
    }
  }
  operate(operation, destination, first, as_second(right, width), sets_flags);
}

void PortableAssembler::Encoder::shift(a64::Shift shift, a64::Register destination,
                                       a64::Register source, unsigned count) {
  if (shift == a64::LSL) return out().lsl(destination, source, count);
  if (shift == a64::LSR) return out().lsr(destination, source, count);
  out().asr(destination, source, count);
}

}  // namespace hunch::internal
