// Chooses the instructions of x86-64 for each of the assembler's.
#include "assembler/x64/assembler.h"

#include <ranges>

#include "assembler/x64/encoder.h"
#include "assembler/x64/jumps.h"
#include "base/assert.h"

namespace hunch::internal {

PortableAssembler::PortableAssembler(ProcessorFeatures features)
    : features_(features), encoder_(std::make_unique<Encoder>(layout_)) {}

PortableAssembler::~PortableAssembler() = default;

AssembledCode PortableAssembler::finish() {
  if (!encoder_->constants.empty()) align(16);
  for (auto [bits, label] : encoder_->constants) {
    bind(label);
    encoder_->dq(bits);
    encoder_->dq(bits);
  }
  HUNCH_CHECK(Xbyak::GetError() == 0);
  return layout_.finish({encoder_->getCode(), encoder_->getSize()});
}

size_t PortableAssembler::approximate_size() const {
  HUNCH_ASSERT(Xbyak::GetError() == 0);
  return encoder_->getSize();
}

// Control.

void PortableAssembler::bind(Label label) { layout_.bind(label, position()); }

void PortableAssembler::align(uint32_t bytes) { layout_.add_padding(position(), bytes); }

void PortableAssembler::jump(Label target) {
  layout_.add_jump(position(), unconditional_jump, target);
}

void PortableAssembler::jump_if(const Predicate& predicate, Label target) {
  Condition condition = evaluate(predicate);
  layout_.add_jump(position(), JumpOpcode{code_of(condition)}, target);
}

void PortableAssembler::call(Label target) {
  encoder_->emit_relative(0xe8);
  layout_.add_reference(position(), target);
}

void PortableAssembler::jump_indirect(Operand target) {
  encoder_->with(target, Width::Bits64, [&](const Xbyak::Operand& to) { encoder_->jmp(to); });
}

void PortableAssembler::call_indirect(Operand target) {
  encoder_->with(target, Width::Bits64, [&](const Xbyak::Operand& to) { encoder_->call(to); });
}

void PortableAssembler::call_address(const void* target) {
  encoder_->emit_relative(0xe8);
  layout_.add_external_reference(position(), target);
}

void PortableAssembler::jump_to_address(const void* target) {
  encoder_->emit_relative(0xe9);
  layout_.add_external_reference(position(), target);
}

void PortableAssembler::ret() { encoder_->ret(); }

void PortableAssembler::trap() { encoder_->int3(); }

// The stack.

void PortableAssembler::enter_frame(uint32_t size) {
  if (size != 0) sub64(stack_pointer, size);
}

void PortableAssembler::leave_frame(uint32_t size) {
  if (size != 0) add64(stack_pointer, size);
}

void PortableAssembler::push_all(std::span<const Register> registers) {
  for (Register saved : registers) encoder_->push(encode(saved, Width::Bits64));
}

void PortableAssembler::pop_all(std::span<const Register> registers) {
  for (Register saved : std::views::reverse(registers)) encoder_->pop(encode(saved, Width::Bits64));
}

void PortableAssembler::save_preserved_registers() { push_all(c_preserved_registers); }

void PortableAssembler::restore_preserved_registers() { pop_all(c_preserved_registers); }

// Data.

void PortableAssembler::emit_bytes(std::span<const uint8_t> bytes) {
  encoder_->db(bytes.data(), bytes.size());
}

// Moves.

void PortableAssembler::move(Width width, Operand destination, Operand source) {
  if (destination.is_address()) source = encoder_->narrow_immediate(width, source);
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

void PortableAssembler::zero_extend(Width from, Register destination, Operand source) {
  if (from >= Width::Bits32) return move(from, destination, source);
  encoder_->with(source, from, [&](const Xbyak::Operand& narrow) {
    encoder_->movzx(encode(destination, Width::Bits32), narrow);
  });
}

void PortableAssembler::sign_extend(Width from, Width to, Register destination, Operand source) {
  if (from == to) return move(from, destination, source);
  encoder_->with(source, from, [&](const Xbyak::Operand& narrow) {
    if (from != Width::Bits32) return encoder_->movsx(encode(destination, to), narrow);
    encoder_->movsxd(Xbyak::Reg64(static_cast<int>(destination)), narrow);
  });
}

void PortableAssembler::load_address(Register destination, Address address, Width width) {
  encoder_->with_address(address, width, [&](const Xbyak::Address& from) {
    encoder_->lea(encode(destination, width), from);
  });
}

void PortableAssembler::select(Condition condition, Width width, Register destination,
                               Operand if_true, Operand if_false) {
  Operand kept = if_false;
  Operand moved = if_true;
  if (moved.is(destination) || (moved.is_immediate() && !kept.is(destination))) {
    std::swap(kept, moved);
    condition = inverse(condition);
  }
  if (moved.is_immediate()) {
    move(width, scratch_register, moved);
    moved = scratch_register;
  }
  if (!kept.is(destination)) move(width, destination, kept);
  encoder_->move_if(condition, width, destination, moved);
}

void PortableAssembler::set_if(Condition condition, Register destination) {
  encoder_->seto(encode(destination, Width::Bits8));
  encoder_->rewrite(encoder_->getSize() - 2, 0x90 | code_of(condition), 1);
  zero_extend(Width::Bits8, destination, destination);
}

// Integers.

void PortableAssembler::clear(Register destination) { xor32(destination, destination); }

void PortableAssembler::operate(IntegerOperation operation, Width width, Operand left,
                                Operand right) {
  encoder_->with_both(width, left, right, [&](const Xbyak::Operand& first, const auto& second) {
    encoder_->operate(operation, first, second);
  });
}

void PortableAssembler::multiply64(Register left, Register right) {
  encoder_->imul(encode(left, Width::Bits64), encode(right, Width::Bits64));
}

void PortableAssembler::shift(Shift shift, Width width, Register operand, int count) {
  encoder_->shift(shift, encode(operand, width), count);
}

void PortableAssembler::shift(Shift shift, Width width, Register destination, Register source,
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
  if (count != Register::Rcx) encoder_->xchg(encode(count, Width::Bits64), encoder_->rcx);
  encoder_->shift(shift, encode(scratch_register, width), encoder_->cl);
  if (count != Register::Rcx) encoder_->xchg(encode(count, Width::Bits64), encoder_->rcx);
  move(width, destination, scratch_register);
}

// For an index from 0 to 31, flipping its bits subtracts it from 31; and 63 becomes 32.
void PortableAssembler::count_leading_zeros(Register destination, Operand source) {
  encoder_->with(source, Width::Bits32, [&](const Xbyak::Operand& bits) {
    encoder_->bsr(encode(scratch_register, Width::Bits32), bits);
  });
  move32(destination, 63);
  encoder_->move_if(Condition::NotZero, Width::Bits32, destination, scratch_register);
  xor32(destination, 31);
}

void PortableAssembler::swap_bytes(Width width, Register operand) {
  if (width == Width::Bits16) return encoder_->rol(encode(operand, width), 8);
  encoder_->bswap(encode_wide(operand, width));
}

Condition PortableAssembler::evaluate(const Predicate& predicate) {
  auto [kind, condition, width, left, right] = predicate;
  if (kind == Predicate::Kind::Flags) return condition;
  bool is_test = kind == Predicate::Kind::CommonBits;
  if (!is_test && left.is_register() && right.is_immediate() && right.as_immediate() == 0) {
    is_test = true;
    right = left;
  }
  encoder_->with_both(width, left, right, [&](const Xbyak::Operand& first, const auto& second) {
    is_test ? encoder_->test_bits(first, second) : encoder_->cmp(first, second);
  });
  return condition;
}

void PortableAssembler::decrement_and_test(Operand operand) { sub32(operand, 1); }

// Doubles.

void PortableAssembler::move_double(Operand destination, Operand source) {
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
  if (source.is_immediate() && source.as_immediate() == 0) return encoder_->xorps(to, to);
  encoder_->with_double(source, [&](const Xbyak::Operand& from) { encoder_->movsd(to, from); });
}

void PortableAssembler::move_float(Operand destination, Operand source) {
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

void PortableAssembler::operate(FloatOperation operation, FloatRegister destination,
                                FloatRegister left, Operand right) {
  if (features_.has_avx) {
    return encoder_->with_double(right, [&](const Xbyak::Operand& second) {
      encoder_->operate(operation, encode(destination), encode(left), second);
    });
  }
  if (right.is(destination) && left != destination) {
    move_double(scratch_float_register, left);
    operate(operation, scratch_float_register, scratch_float_register, right);
    return move_double(destination, scratch_float_register);
  }
  move_double(destination, left);
  encoder_->with_double(right, [&](const Xbyak::Operand& second) {
    encoder_->operate(operation, encode(destination), second);
  });
}

void PortableAssembler::negate_double(FloatRegister destination, FloatRegister source) {
  encoder_->mask_sign(true, features_.has_avx, destination, source);
}

void PortableAssembler::absolute_double(FloatRegister destination, FloatRegister source) {
  encoder_->mask_sign(false, features_.has_avx, destination, source);
}

void PortableAssembler::square_root(FloatRegister destination, FloatRegister source) {
  encoder_->break_dependency(destination, source);
  encoder_->sqrtsd(encode(destination), encode(source));
}

void PortableAssembler::round(RoundingMode rounding, FloatRegister destination,
                              FloatRegister source) {
  constexpr uint8_t quietly = 8;
  encoder_->break_dependency(destination, source);
  encoder_->roundsd(encode(destination), encode(source), static_cast<uint8_t>(rounding) | quietly);
}

void PortableAssembler::compare_doubles(FloatRegister left, Operand right) {
  encoder_->with_double(
      right, [&](const Xbyak::Operand& second) { encoder_->ucomisd(encode(left), second); });
}

void PortableAssembler::integer_to_double(Width width, FloatRegister destination, Operand source) {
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

void PortableAssembler::double_to_integer(Width width, Register destination, FloatRegister source) {
  encoder_->cvttsd2si(encode(destination, width), encode(source));
}

// Only the most negative integer, which stands for every failure, overflows here.
Condition PortableAssembler::test_for_failed_conversion(Register converted) {
  compare64(converted, 1);
  return Condition::Overflow;
}

void PortableAssembler::float_to_double(FloatRegister destination, FloatRegister source) {
  encoder_->break_dependency(destination, source);
  encoder_->cvtss2sd(encode(destination), encode(source));
}

void PortableAssembler::double_to_float(FloatRegister destination, FloatRegister source) {
  encoder_->break_dependency(destination, source);
  encoder_->cvtsd2ss(encode(destination), encode(source));
}

// What only this processor has.

void Assembler::negate(Width width, Operand operand) {
  encoder_->with(operand, width, [&](const Xbyak::Operand& target) { encoder_->neg(target); });
}

void Assembler::multiply(Width width, Register left, Operand right) {
  right = encoder_->narrow_immediate(width, right);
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

void Assembler::find_lowest_bit(Width width, Register destination, Operand source) {
  encoder_->with(source, width, [&](const Xbyak::Operand& bits) {
    encoder_->bsf(encode(destination, width), bits);
  });
}

Address Assembler::constant(uint64_t bits) { return encoder_->constant(bits); }

void Assembler::load_vector(FloatRegister destination, Address source) {
  encoder_->movups(encode(destination), encode(source, 0));
}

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
