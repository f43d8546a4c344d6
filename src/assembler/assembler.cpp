// Encodes instructions through Xbyak, which is used for nothing else: its labels are slow, and its
// buffers are executable.
#include "assembler/assembler.h"

// Xbyak is all inline, and keeps its last error in a variable of the thread. Under its own name,
// the linker would merge this copy with that of a host which uses it too.
#define Xbyak HunchXbyak
#define XBYAK_NO_EXCEPTION
#include <xbyak/xbyak.h>

#include <bit>
#include <map>

#include "base/assert.h"
#include "platform/processor.h"

namespace hunch::internal {

namespace {

class PlainAllocator : public Xbyak::Allocator {
 public:
  uint8_t* alloc(size_t size) override { return new uint8_t[size]; }
  void free(uint8_t* bytes) override { delete[] bytes; }
  bool useProtect() const override { return false; }
};

int bits_in(Width width) { return static_cast<int>(width) * 8; }

Xbyak::Reg encode(Register source, Width width) {
  int index = static_cast<int>(source);
  bool needs_prefix = width == Width::Bits8 && index >= 4 && index < 8;
  return Xbyak::Reg(index, Xbyak::Operand::REG, bits_in(width), needs_prefix);
}

Xbyak::Reg32e encode_wide(Register source, Width width) {
  return Xbyak::Reg32e(static_cast<int>(source), bits_in(width));
}

Xbyak::Xmm encode(FloatRegister source) { return Xbyak::Xmm(static_cast<int>(source)); }

Xbyak::Address encode(Address address, uint32_t bits) {
  if (address.is_label) return {bits, false, Xbyak::RegRip()};
  Xbyak::RegExp sum(static_cast<size_t>(int64_t{address.displacement}));
  if (address.base != Register::None) sum = sum + encode(address.base, Width::Bits64);
  if (address.index != Register::None) {
    sum = sum + encode(address.index, Width::Bits64) * address.scale;
  }
  return {bits, false, sum};
}

// Xbyak takes immediates as 32 bits, which it expects to be sign-extended from a narrower width.
uint32_t encode_immediate(int64_t value, Width width) {
  if (width == Width::Bits8) return static_cast<int8_t>(value);
  if (width == Width::Bits16) return static_cast<int16_t>(value);
  return static_cast<uint32_t>(value);
}

}  // namespace

class Assembler::Encoder : private PlainAllocator, public Xbyak::CodeGenerator {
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
      case IntegerOperation::Compare:
        return cmp(left, right);
      case IntegerOperation::Test:
        HUNCH_UNREACHABLE();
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
      case Shift::RotateLeft:
        return rol(operand, count);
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
      case FloatOperation::And:
        return andps(left, right);
      case FloatOperation::Or:
        return orps(left, right);
      case FloatOperation::Xor:
        return xorps(left, right);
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
      case FloatOperation::And:
        return vandps(destination, left, right);
      case FloatOperation::Or:
        return vorps(destination, left, right);
      case FloatOperation::Xor:
        return vxorps(destination, left, right);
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

Condition commuted(Condition condition) {
  switch (condition) {
    case Condition::Below:
      return Condition::Above;
    case Condition::Above:
      return Condition::Below;
    case Condition::BelowOrEqual:
      return Condition::AboveOrEqual;
    case Condition::AboveOrEqual:
      return Condition::BelowOrEqual;
    case Condition::Less:
      return Condition::Greater;
    case Condition::Greater:
      return Condition::Less;
    case Condition::LessOrEqual:
      return Condition::GreaterOrEqual;
    case Condition::GreaterOrEqual:
      return Condition::LessOrEqual;
    default:
      return condition;
  }
}

ProcessorFeatures ProcessorFeatures::detect() {
  const platform::Processor& known = platform::processor();
  return {known.has_sse41, known.has_avx, known.has_bmi2};
}

Assembler::Assembler(ProcessorFeatures features)
    : features_(features), encoder_(std::make_unique<Encoder>(layout_)) {}

Assembler::~Assembler() = default;

AssembledCode Assembler::finish() {
  if (!encoder_->constants.empty()) align(16);
  for (auto [bits, label] : encoder_->constants) {
    bind(label);
    emit64(bits);
    emit64(0);
  }
  HUNCH_CHECK(Xbyak::GetError() == 0);
  return layout_.finish({encoder_->getCode(), encoder_->getSize()});
}

size_t Assembler::approximate_size() const {
  HUNCH_ASSERT(Xbyak::GetError() == 0);
  return encoder_->getSize();
}

// Control.

void Assembler::bind(Label label) { layout_.bind(label, position()); }

Label Assembler::here() {
  Label label = new_label();
  bind(label);
  return label;
}

void Assembler::align(uint32_t bytes) { layout_.add_padding(position(), bytes); }

void Assembler::jump(Label target) { layout_.add_jump(position(), target); }

void Assembler::jump_if(Condition condition, Label target) {
  layout_.add_branch(position(), condition, target);
}

void Assembler::call(Label target) {
  encoder_->emit_relative(0xe8);
  layout_.add_reference(position(), target);
}

void Assembler::jump_indirect(Operand target) {
  encoder_->with(target, Width::Bits64, [&](const Xbyak::Operand& to) { encoder_->jmp(to); });
}

void Assembler::call_indirect(Operand target) {
  encoder_->with(target, Width::Bits64, [&](const Xbyak::Operand& to) { encoder_->call(to); });
}

void Assembler::call_address(const void* target) {
  encoder_->emit_relative(0xe8);
  layout_.add_external_reference(position(), target);
}

void Assembler::jump_to_address(const void* target) {
  encoder_->emit_relative(0xe9);
  layout_.add_external_reference(position(), target);
}

void Assembler::ret() { encoder_->ret(); }

void Assembler::trap() { encoder_->int3(); }

void Assembler::push(Operand source) {
  source = narrow_immediate(Width::Bits64, source);
  if (source.is_immediate()) return encoder_->push(static_cast<uint32_t>(source.as_immediate()));
  encoder_->with(source, Width::Bits64, [&](const Xbyak::Operand& from) { encoder_->push(from); });
}

void Assembler::pop(Operand destination) {
  encoder_->with(destination, Width::Bits64, [&](const Xbyak::Operand& to) { encoder_->pop(to); });
}

// Data.

void Assembler::emit_bytes(std::span<const uint8_t> bytes) {
  encoder_->db(bytes.data(), bytes.size());
}

void Assembler::emit64(uint64_t value) { encoder_->dq(value); }

Address Assembler::constant(uint64_t bits) {
  Label& label = encoder_->constants[bits];
  if (!label) label = new_label();
  return Address(label);
}

// Moves.

Operand Assembler::narrow_immediate(Width width, Operand operand) {
  if (width != Width::Bits64 || !operand.is_immediate() || fits_int32(operand.as_immediate())) {
    return operand;
  }
  move64(scratch_register, operand);
  return scratch_register;
}

void Assembler::move(Width width, Operand destination, Operand source) {
  if (destination.is_address()) source = narrow_immediate(width, source);
  if (source.is_immediate()) {
    int64_t value = source.as_immediate();
    if (width != Width::Bits64) value = static_cast<int32_t>(encode_immediate(value, width));
    encoder_->with(destination, width, [&](const Xbyak::Operand& to) { encoder_->mov(to, value); });
  } else if (source.is_register()) {
    if (width == Width::Bits64 && destination.is(source.as_register())) return;
    encoder_->with(destination, width, [&](const Xbyak::Operand& to) {
      encoder_->mov(to, encode(source.as_register(), width));
    });
  } else {
    HUNCH_ASSERT(destination.is_register());
    encoder_->with(source, width, [&](const Xbyak::Operand& from) {
      encoder_->mov(encode(destination.as_register(), width), from);
    });
  }
}

void Assembler::zero_extend(Width from, Register destination, Operand source) {
  if (from >= Width::Bits32) return move(from, destination, source);
  encoder_->with(source, from, [&](const Xbyak::Operand& narrow) {
    encoder_->movzx(encode(destination, Width::Bits32), narrow);
  });
}

void Assembler::sign_extend(Width from, Width to, Register destination, Operand source) {
  if (from == to) return move(from, destination, source);
  encoder_->with(source, from, [&](const Xbyak::Operand& narrow) {
    if (from != Width::Bits32) return encoder_->movsx(encode(destination, to), narrow);
    encoder_->movsxd(Xbyak::Reg64(static_cast<int>(destination)), narrow);
  });
}

void Assembler::load_address(Register destination, Address address, Width width) {
  encoder_->with_address(address, width, [&](const Xbyak::Address& from) {
    encoder_->lea(encode(destination, width), from);
  });
}

void Assembler::move_if(Condition condition, Width width, Register destination, Operand source) {
  encoder_->with(source, width, [&](const Xbyak::Operand& from) {
    // Xbyak has a function for each condition. They differ in the low bits of the opcode.
    size_t opcode = encoder_->getSize();
    encoder_->cmovo(encode(destination, width), from);
    while (encoder_->getCode()[opcode] != 0x0f) opcode++;
    encoder_->rewrite(opcode + 1, 0x40 | static_cast<uint8_t>(condition), 1);
  });
}

void Assembler::set_if(Condition condition, Register destination) {
  encoder_->seto(encode(destination, Width::Bits8));
  encoder_->rewrite(encoder_->getSize() - 2, 0x90 | static_cast<uint8_t>(condition), 1);
  zero_extend(Width::Bits8, destination, destination);
}

void Assembler::exchange(Register first, Register second) {
  encoder_->xchg(encode(first, Width::Bits64), encode(second, Width::Bits64));
}

// Integers.

void Assembler::operate(IntegerOperation operation, Width width, Operand left, Operand right) {
  right = narrow_immediate(width, right);
  bool is_test = operation == IntegerOperation::Test;
  if (is_test && right.is_address()) std::swap(left, right);
  if (right.is_address()) {
    HUNCH_ASSERT(left.is_register());
    return encoder_->with(right, width, [&](const Xbyak::Operand& memory) {
      encoder_->operate(operation, encode(left.as_register(), width), memory);
    });
  }
  HUNCH_ASSERT(!left.is_immediate());
  encoder_->with(left, width, [&](const Xbyak::Operand& target) {
    auto emit = [&](const auto& source) {
      if (is_test) return encoder_->test(target, source);
      encoder_->operate(operation, target, source);
    };
    if (right.is_register()) return emit(encode(right.as_register(), width));
    emit(encode_immediate(right.as_immediate(), width));
  });
}

void Assembler::compare(Width width, Operand left, Operand right) {
  if (left.is_register() && right.is_immediate() && right.as_immediate() == 0) {
    return operate(IntegerOperation::Test, width, left, left);
  }
  operate(IntegerOperation::Compare, width, left, right);
}

void Assembler::negate(Width width, Operand operand) {
  encoder_->with(operand, width, [&](const Xbyak::Operand& target) { encoder_->neg(target); });
}

void Assembler::multiply(Width width, Register left, Operand right) {
  right = narrow_immediate(width, right);
  if (right.is_immediate()) {
    return multiply(width, left, left, static_cast<int32_t>(right.as_immediate()));
  }
  encoder_->with(right, width, [&](const Xbyak::Operand& factor) {
    encoder_->imul(encode(left, width), factor);
  });
}

void Assembler::multiply(Width width, Register destination, Operand left, int32_t right) {
  encoder_->with(left, width, [&](const Xbyak::Operand& factor) {
    encoder_->imul(encode(destination, width), factor, right);
  });
}

void Assembler::divide_signed(Width width, Operand divisor) {
  if (width == Width::Bits64) {
    encoder_->cqo();
  } else {
    encoder_->cdq();
  }
  encoder_->with(divisor, width, [&](const Xbyak::Operand& by) { encoder_->idiv(by); });
}

void Assembler::divide_unsigned(Width width, Operand divisor) {
  clear(Register::Rdx);
  encoder_->with(divisor, width, [&](const Xbyak::Operand& by) { encoder_->div(by); });
}

void Assembler::shift(Shift shift, Width width, Register operand, int count) {
  encoder_->shift(shift, encode(operand, width), count);
}

void Assembler::shift(Shift shift, Width width, Register destination, Register source,
                      Register count) {
  if (features_.has_bmi2) {
    Xbyak::Reg32e to = encode_wide(destination, width);
    Xbyak::Reg32e from = encode_wide(source, width);
    Xbyak::Reg32e by = encode_wide(count, width);
    if (shift == Shift::Left) return encoder_->shlx(to, from, by);
    if (shift == Shift::Right) return encoder_->shrx(to, from, by);
    return encoder_->sarx(to, from, by);
  }
  move(width, scratch_register, source);
  if (count != Register::Rcx) exchange(count, Register::Rcx);
  encoder_->shift(shift, encode(scratch_register, width), encoder_->cl);
  if (count != Register::Rcx) exchange(count, Register::Rcx);
  move(width, destination, scratch_register);
}

void Assembler::find_highest_bit(Width width, Register destination, Operand source) {
  encoder_->with(source, width, [&](const Xbyak::Operand& bits) {
    encoder_->bsr(encode(destination, width), bits);
  });
}

void Assembler::find_lowest_bit(Width width, Register destination, Operand source) {
  encoder_->with(source, width, [&](const Xbyak::Operand& bits) {
    encoder_->bsf(encode(destination, width), bits);
  });
}

void Assembler::swap_bytes(Width width, Register operand) {
  if (width == Width::Bits16) return shift(Shift::RotateLeft, width, operand, 8);
  encoder_->bswap(encode_wide(operand, width));
}

// Doubles.

void Assembler::move_double(Operand destination, Operand source) {
  if (!destination.is_float_register()) {
    Xbyak::Xmm from = encode(source.as_float_register());
    if (destination.is_address()) {
      return encoder_->movsd(encode(destination.as_address(), 64), from);
    }
    return encoder_->movq(encode(destination.as_register(), Width::Bits64).cvt64(), from);
  }
  if (source.is(destination.as_float_register())) return;
  Xbyak::Xmm to = encode(destination.as_float_register());
  if (source.is_float_register()) return encoder_->movaps(to, encode(source.as_float_register()));
  if (source.is_register()) {
    return encoder_->movq(to, encode(source.as_register(), Width::Bits64).cvt64());
  }
  encoder_->with(source, Width::Bits64,
                 [&](const Xbyak::Operand& from) { encoder_->movsd(to, from); });
}

void Assembler::move_float(Operand destination, Operand source) {
  if (!destination.is_float_register()) {
    Xbyak::Xmm from = encode(source.as_float_register());
    if (destination.is_address()) {
      return encoder_->movss(encode(destination.as_address(), 32), from);
    }
    return encoder_->movd(encode(destination.as_register(), Width::Bits32).cvt32(), from);
  }
  Xbyak::Xmm to = encode(destination.as_float_register());
  if (source.is_register()) {
    return encoder_->movd(to, encode(source.as_register(), Width::Bits32).cvt32());
  }
  encoder_->with(source, Width::Bits32,
                 [&](const Xbyak::Operand& from) { encoder_->movss(to, from); });
}

void Assembler::move_vector(Operand destination, Operand source) {
  if (destination.is_address()) {
    return encoder_->movups(encode(destination.as_address(), 0),
                            encode(source.as_float_register()));
  }
  encoder_->with(source, Width::Bits64, [&](const Xbyak::Operand& from) {
    encoder_->movups(encode(destination.as_float_register()), from);
  });
}

void Assembler::load_double(FloatRegister destination, double value) {
  auto bits = std::bit_cast<uint64_t>(value);
  if (bits == 0) return encoder_->xorps(encode(destination), encode(destination));
  move_double(destination, constant(bits));
}

void Assembler::operate(FloatOperation operation, FloatRegister destination, FloatRegister left,
                        Operand right) {
  if (features_.has_avx) {
    return encoder_->with(right, Width::Bits64, [&](const Xbyak::Operand& second) {
      encoder_->operate(operation, encode(destination), encode(left), second);
    });
  }
  if (right.is(destination) && left != destination) {
    move_double(scratch_float_register, left);
    operate(operation, scratch_float_register, scratch_float_register, right);
    return move_double(destination, scratch_float_register);
  }
  move_double(destination, left);
  encoder_->with(right, Width::Bits64, [&](const Xbyak::Operand& second) {
    encoder_->operate(operation, encode(destination), second);
  });
}

void Assembler::square_root(FloatRegister destination, FloatRegister source) {
  encoder_->break_dependency(destination, source);
  encoder_->sqrtsd(encode(destination), encode(source));
}

void Assembler::round(RoundingMode rounding, FloatRegister destination, FloatRegister source) {
  constexpr uint8_t quietly = 8;
  encoder_->break_dependency(destination, source);
  encoder_->roundsd(encode(destination), encode(source), static_cast<uint8_t>(rounding) | quietly);
}

void Assembler::compare_doubles(FloatRegister left, Operand right) {
  encoder_->with(right, Width::Bits64,
                 [&](const Xbyak::Operand& second) { encoder_->ucomisd(encode(left), second); });
}

void Assembler::integer_to_double(Width width, FloatRegister destination, Operand source) {
  // Xbyak would read only 32 bits from an address.
  if (width == Width::Bits64 && source.is_address()) {
    move64(scratch_register, source);
    source = scratch_register;
  }
  encoder_->break_dependency(destination, source);
  encoder_->with(source, width, [&](const Xbyak::Operand& from) {
    encoder_->cvtsi2sd(encode(destination), from);
  });
}

void Assembler::double_to_integer(Width width, Register destination, FloatRegister source) {
  encoder_->cvttsd2si(encode(destination, width), encode(source));
}

void Assembler::float_to_double(FloatRegister destination, FloatRegister source) {
  encoder_->break_dependency(destination, source);
  encoder_->cvtss2sd(encode(destination), encode(source));
}

void Assembler::double_to_float(FloatRegister destination, FloatRegister source) {
  encoder_->break_dependency(destination, source);
  encoder_->cvtsd2ss(encode(destination), encode(source));
}

// Vectors.

void Assembler::operate(VectorOperation operation, Width lane, FloatRegister left, Operand right) {
  Xbyak::Xmm to = encode(left);
  bool is_byte = lane == Width::Bits8;
  encoder_->with(right, Width::Bits64, [&](const Xbyak::Operand& from) {
    switch (operation) {
      case VectorOperation::And:
        return encoder_->pand(to, from);
      case VectorOperation::Or:
        return encoder_->por(to, from);
      case VectorOperation::Equal:
        return is_byte ? encoder_->pcmpeqb(to, from) : encoder_->pcmpeqw(to, from);
      case VectorOperation::Subtract:
        return is_byte ? encoder_->psubb(to, from) : encoder_->psubw(to, from);
      case VectorOperation::SubtractSaturating:
        return is_byte ? encoder_->psubusb(to, from) : encoder_->psubusw(to, from);
    }
  });
}

void Assembler::gather_byte_signs(Register destination, FloatRegister source) {
  encoder_->pmovmskb(encode_wide(destination, Width::Bits32), encode(source));
}

}  // namespace hunch::internal
