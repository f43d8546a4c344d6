// Chooses the instructions of AArch64 for each of the assembler's.
#include "assembler/arm64/assembler.h"

#include <bit>
#include <utility>

#include "assembler/arm64/encoder.h"
#include "base/assert.h"

namespace hunch::internal {

namespace {

constexpr int32_t word_size = 8;
constexpr int32_t pair_size = 2 * word_size;

a64::Register encode32(Register general) { return encode(general, Width::Bits32); }

a64::Shift encode(Shift shift) {
  return shift == Shift::Left ? a64::LSL : shift == Shift::Right ? a64::LSR : a64::ASR;
}

a64::VRegister encode_lanes(FloatRegister vector, Width lane) {
  return lane == Width::Bits8 ? encode(vector).V16B() : encode(vector).V8H();
}

bool is_immediate(Operand operand, Width width, uint64_t bits) {
  return operand.is_immediate() && truncated(operand.as_immediate(), width) == bits;
}

// The one bit of the left operand that decides a predicate, and its value if the predicate holds.
struct DecidingBit {
  unsigned index;
  bool is_set;
};
std::optional<DecidingBit> find_deciding_bit(const Predicate& predicate) {
  auto [kind, condition, width, left, right] = predicate;
  if (kind == Predicate::Kind::Flags || !right.is_immediate()) return {};
  uint64_t bits = truncated(right.as_immediate(), width);
  if (kind == Predicate::Kind::CommonBits) {
    if (!std::has_single_bit(bits)) return {};
    return DecidingBit{static_cast<unsigned>(std::countr_zero(bits)),
                       condition == Condition::NotZero};
  }
  auto asks_if_negative = [](Condition asked) {
    return asked == Condition::Less || asked == Condition::Negative;
  };
  if (bits != 0 || width < Width::Bits32) return {};
  if (!asks_if_negative(condition) && !asks_if_negative(inverse(condition))) return {};
  return DecidingBit{bits_in(width) - 1, asks_if_negative(condition)};
}

}  // namespace

PortableAssembler::PortableAssembler(ProcessorFeatures features)
    : features_(features), encoder_(std::make_unique<Encoder>(layout_)) {}

PortableAssembler::~PortableAssembler() = default;

AssembledCode PortableAssembler::finish() { return layout_.finish(encoder_->finish()); }

size_t PortableAssembler::approximate_size() const { return encoder_->position(); }

// Control.

void PortableAssembler::bind(Label label) {
  layout_.bind(label, position());
  encoder_->end_straight_code();
}

void PortableAssembler::align(uint32_t bytes) {
  layout_.add_padding(position(), bytes);
  encoder_->end_straight_code();
}

void PortableAssembler::jump(Label target) {
  encoder_->out().b(int64_t{0});
  encoder_->aim_at(target);
}

void PortableAssembler::jump_if(const Predicate& predicate, Label target) {
  auto [kind, condition, width, left, right] = predicate;
  constexpr int64_t unknown = 0;
  bool compares_with_zero = kind == Predicate::Kind::Comparison && is_immediate(right, width, 0) &&
                            (condition == Condition::Equal || condition == Condition::NotEqual);
  if (std::optional<DecidingBit> bit = find_deciding_bit(predicate)) {
    a64::Register tested = encoder_->as_first(left, width);
    bit->is_set ? encoder_->out().tbnz(tested, bit->index, unknown)
                : encoder_->out().tbz(tested, bit->index, unknown);
  } else if (compares_with_zero && (left.is_address() || width >= Width::Bits32)) {
    a64::Register tested = encoder_->as_first(left, width);
    condition == Condition::Equal ? encoder_->out().cbz(tested, unknown)
                                  : encoder_->out().cbnz(tested, unknown);
  } else {
    a64::Condition holds = encode(evaluate(predicate));
    encoder_->out().b(unknown, holds);
  }
  encoder_->aim_at(target);
}

void PortableAssembler::call(Label target) {
  encoder_->out().bl(int64_t{0});
  layout_.add_reference(position(), target);
}

void PortableAssembler::jump_indirect(Operand target) {
  encoder_->out().br(encoder_->as_first(target, Width::Bits64));
}

void PortableAssembler::call_indirect(Operand target) {
  encoder_->out().blr(encoder_->as_first(target, Width::Bits64));
}

void PortableAssembler::call_address(const void* target) {
  encoder_->out().bl(int64_t{0});
  layout_.add_external_reference(position(), target);
}

void PortableAssembler::jump_to_address(const void* target) {
  encoder_->out().b(int64_t{0});
  layout_.add_external_reference(position(), target);
}

void PortableAssembler::ret() { encoder_->out().ret(); }

void PortableAssembler::trap() { encoder_->out().brk(0); }

// The stack, whose pointer must be aligned to sixteen bytes whenever it is used. A signal's handler
// may overwrite all that lies below it.

void PortableAssembler::enter_frame(uint32_t size) {
  HUNCH_ASSERT(size % pair_size == word_size);
  if (size == word_size) {
    return encoder_->out().stp(a64::xzr, a64::lr,
                               a64::MemOperand(a64::sp, -pair_size, a64::PreIndex));
  }
  sub64(stack_pointer, size + word_size);
  move64(Address(stack_pointer, static_cast<int32_t>(size)), Register::Link);
}

void PortableAssembler::leave_frame(uint32_t size) {
  if (size == word_size) {
    return encoder_->out().ldp(encode(first_private_register), a64::lr,
                               a64::MemOperand(a64::sp, pair_size, a64::PostIndex));
  }
  move64(Register::Link, Address(stack_pointer, static_cast<int32_t>(size)));
  add64(stack_pointer, size + word_size);
}

void PortableAssembler::push_all(std::span<const Register> registers) {
  a64::MemOperand below(a64::sp, -pair_size, a64::PreIndex);
  for (size_t i = 0; i < registers.size(); i += 2) {
    a64::Register partner = i + 1 < registers.size() ? encode(registers[i + 1]) : a64::xzr;
    encoder_->out().stp(encode(registers[i]), partner, below);
  }
}

void PortableAssembler::pop_all(std::span<const Register> registers) {
  a64::MemOperand top(a64::sp, pair_size, a64::PostIndex);
  size_t count = registers.size();
  if (count % 2 != 0) encoder_->out().ldr(encode(registers[--count]), top);
  for (; count != 0; count -= 2) {
    encoder_->out().ldp(encode(registers[count - 2]), encode(registers[count - 1]), top);
  }
}

namespace {

constexpr uint32_t preserved_size =
    (c_preserved_registers.size() + c_preserved_float_registers.size() + 1) * word_size;

template <typename Function>
void for_each_preserved_register(Function function) {
  Address slot(stack_pointer, -word_size);
  for (Register each : c_preserved_registers) function(each, slot = slot.plus(word_size));
  for (FloatRegister each : c_preserved_float_registers)
    function(each, slot = slot.plus(word_size));
}

}  // namespace

void PortableAssembler::save_preserved_registers() {
  enter_frame(preserved_size);
  for_each_preserved_register([this](Operand saved, Address slot) {
    saved.is_register() ? move64(slot, saved) : move_double(slot, saved);
  });
}

void PortableAssembler::restore_preserved_registers() {
  for_each_preserved_register([this](Operand saved, Address slot) {
    saved.is_register() ? move64(saved, slot) : move_double(saved, slot);
  });
  leave_frame(preserved_size);
}

// Data.

void PortableAssembler::emit_bytes(std::span<const uint8_t> bytes) { encoder_->append(bytes); }

// Moves.

void PortableAssembler::move(Width width, Operand destination, Operand source) {
  // No instruction loads or stores the stack pointer.
  if ((destination.is(stack_pointer) && source.is_address()) ||
      (source.is(stack_pointer) && destination.is_address())) {
    move(width, second_private_register, std::exchange(source, second_private_register));
  }
  if (destination.is_address()) {
    return encoder_->transfer(Encoder::Transfer::Store, width, encoder_->as_second(source, width),
                              destination.as_address());
  }
  a64::Register to = encode(destination.as_register(), width);
  if (source.is_address()) {
    encoder_->transfer(Encoder::Transfer::Load, width, to, source.as_address());
  } else if (source.is_immediate()) {
    encoder_->move(to, source.as_immediate());
  } else if (width != Width::Bits64 || !source.is(destination.as_register())) {
    encoder_->out().mov(to, encode(source.as_register(), width));
  }
}

void PortableAssembler::zero_extend(Width from, Register destination, Operand source) {
  if (from >= Width::Bits32 || source.is_address()) return move(from, destination, source);
  encoder_->out().ubfx(encode32(destination), encoder_->as_first(source, from), 0, bits_in(from));
}

void PortableAssembler::sign_extend(Width from, Width to, Register destination, Operand source) {
  if (from == to) return move(from, destination, source);
  if (source.is_address()) {
    return encoder_->transfer(Encoder::Transfer::LoadSigned, from, encode(destination, to),
                              source.as_address());
  }
  encoder_->out().sbfx(encode(destination, to), encoder_->as_first(source, to), 0, bits_in(from));
}

void PortableAssembler::load_address(Register destination, Address address, Width width) {
  encoder_->compute_address(encode(destination, width), address);
}

void PortableAssembler::select(Condition condition, Width width, Register destination,
                               Operand if_true, Operand if_false) {
  if (is_immediate(if_true, width, 1)) {
    std::swap(if_true, if_false);
    condition = inverse(condition);
  }
  a64::Register to = encode(destination, width);
  a64::Register first = encoder_->as_first(if_true, width);
  if (is_immediate(if_false, width, 1)) {
    return encoder_->out().csinc(to, first, zero_register(width), encode(condition));
  }
  encoder_->out().csel(to, first, encoder_->as_second(if_false, width), encode(condition));
}

void PortableAssembler::set_if(Condition condition, Register destination) {
  encoder_->out().cset(encode32(destination), encode(condition));
}

// Integers.

void PortableAssembler::clear(Register destination) { move32(destination, 0); }

void PortableAssembler::operate(IntegerOperation operation, Width width, Operand left,
                                Operand right) {
  Register result = left.is_register() ? left.as_register() : second_private_register;
  encoder_->operate(operation, width, encode(result, width), left, right);
  if (left.is_address()) move(width, left, result);
}

void PortableAssembler::multiply64(Register left, Register right) {
  encoder_->out().mul(encode(left), encode(left), encode(right));
}

void PortableAssembler::shift(Shift shift, Width width, Register operand, int count) {
  encoder_->shift(encode(shift), encode(operand, width), encode(operand, width), count);
}

void PortableAssembler::shift(Shift shift, Width width, Register destination, Register source,
                              Register count) {
  a64::Register to = encode(destination, width);
  a64::Register from = encode(source, width);
  a64::Register by = encode(count, width);
  if (shift == Shift::Left) return encoder_->out().lslv(to, from, by);
  if (shift == Shift::Right) return encoder_->out().lsrv(to, from, by);
  encoder_->out().asrv(to, from, by);
}

void PortableAssembler::count_leading_zeros(Register destination, Operand source) {
  encoder_->out().clz(encode32(destination), encoder_->as_first(source, Width::Bits32));
}

void PortableAssembler::swap_bytes(Width width, Register operand) {
  a64::Register bytes = encode(operand, width);
  width == Width::Bits16 ? encoder_->out().rev16(bytes, bytes) : encoder_->out().rev(bytes, bytes);
}

Condition PortableAssembler::evaluate(const Predicate& predicate) {
  auto [kind, condition, width, left, right] = predicate;
  if (kind == Predicate::Kind::Flags) return condition;
  // Only whole registers are compared.
  auto widen = [&](Operand& operand, Register spare) {
    if (predicate.width >= Width::Bits32 || !operand.is_register()) return;
    zero_extend(predicate.width, spare, std::exchange(operand, spare));
  };
  widen(left, first_private_register);
  widen(right, second_private_register);
  bool is_test = kind == Predicate::Kind::CommonBits;
  encoder_->operate(is_test ? IntegerOperation::And : IntegerOperation::Subtract, width,
                    zero_register(width), left, right, true);
  return condition;
}

void PortableAssembler::decrement_and_test(Operand operand) {
  Register result = operand.is_register() ? operand.as_register() : second_private_register;
  encoder_->operate(IntegerOperation::Subtract, Width::Bits32, encode32(result), operand, 1, true);
  if (operand.is_address()) move32(operand, result);
}

// Doubles.

void PortableAssembler::move_double(Operand destination, Operand source) {
  if (destination.is_address()) {
    encoder_->transfer(Encoder::Transfer::Store, Width::Bits64, encode(source.as_float_register()),
                       destination.as_address());
  } else if (destination.is_register()) {
    encoder_->out().fmov(encode(destination.as_register()), encode(source.as_float_register()));
  } else if (!source.is(destination.as_float_register())) {
    encoder_->move_double(encode(destination.as_float_register()), source);
  }
}

void PortableAssembler::move_float(Operand destination, Operand source) {
  bool is_load = destination.is_float_register();
  Operand other = is_load ? source : destination;
  a64::VRegister number =
      encode((is_load ? destination : source).as_float_register(), Width::Bits32);
  if (other.is_address()) {
    return encoder_->transfer(is_load ? Encoder::Transfer::Load : Encoder::Transfer::Store,
                              Width::Bits32, number, other.as_address());
  }
  a64::Register bits = encode32(other.as_register());
  is_load ? encoder_->out().fmov(number, bits) : encoder_->out().fmov(bits, number);
}

void PortableAssembler::operate(FloatOperation operation, FloatRegister destination,
                                FloatRegister left, Operand right) {
  a64::VRegister to = encode(destination);
  a64::VRegister second = encoder_->as_double(right);
  switch (operation) {
    case FloatOperation::Add:
      return encoder_->out().fadd(to, encode(left), second);
    case FloatOperation::Subtract:
      return encoder_->out().fsub(to, encode(left), second);
    case FloatOperation::Multiply:
      return encoder_->out().fmul(to, encode(left), second);
    case FloatOperation::Divide:
      return encoder_->out().fdiv(to, encode(left), second);
    case FloatOperation::Min:
      return encoder_->out().fmin(to, encode(left), second);
    case FloatOperation::Max:
      return encoder_->out().fmax(to, encode(left), second);
  }
}

void PortableAssembler::negate_double(FloatRegister destination, FloatRegister source) {
  encoder_->out().fneg(encode(destination), encode(source));
}

void PortableAssembler::absolute_double(FloatRegister destination, FloatRegister source) {
  encoder_->out().fabs(encode(destination), encode(source));
}

void PortableAssembler::square_root(FloatRegister destination, FloatRegister source) {
  encoder_->out().fsqrt(encode(destination), encode(source));
}

void PortableAssembler::round(RoundingMode rounding, FloatRegister destination,
                              FloatRegister source) {
  switch (rounding) {
    case RoundingMode::NearestEven:
      return encoder_->out().frintn(encode(destination), encode(source));
    case RoundingMode::Down:
      return encoder_->out().frintm(encode(destination), encode(source));
    case RoundingMode::Up:
      return encoder_->out().frintp(encode(destination), encode(source));
    case RoundingMode::TowardZero:
      return encoder_->out().frintz(encode(destination), encode(source));
  }
}

void PortableAssembler::compare_doubles(FloatRegister left, Operand right) {
  if (is_immediate(right, Width::Bits64, 0)) return encoder_->out().fcmp(encode(left), 0.0);
  encoder_->out().fcmp(encode(left), encoder_->as_double(right));
}

void PortableAssembler::integer_to_double(Width width, FloatRegister destination, Operand source) {
  encoder_->out().scvtf(encode(destination), encoder_->as_first(source, width));
}

void PortableAssembler::double_to_integer(Width width, Register destination, FloatRegister source) {
  encoder_->out().fcvtzs(encode(destination, width), encode(source));
}

// Twice the least integer overflows, and so does twice the greatest.
Condition PortableAssembler::test_for_failed_conversion(Register converted) {
  encoder_->out().cmn(encode(converted), encode(converted));
  return Condition::Overflow;
}

void PortableAssembler::float_to_double(FloatRegister destination, FloatRegister source) {
  encoder_->out().fcvt(encode(destination), encode(source, Width::Bits32));
}

void PortableAssembler::double_to_float(FloatRegister destination, FloatRegister source) {
  encoder_->out().fcvt(encode(destination, Width::Bits32), encode(source));
}

// What only this processor has.

void Assembler::operate(IntegerOperation operation, Register destination, Operand left,
                        Operand right) {
  encoder_->operate(operation, Width::Bits32, encode32(destination), left, right);
}

void Assembler::operate(IntegerOperation operation, Register destination, Operand left,
                        ShiftedRegister right) {
  encoder_->operate(operation, encode32(destination), encoder_->as_first(left, Width::Bits32),
                    a64::Operand(encode32(right.source), encode(right.shift), right.count));
}

void Assembler::operate_and_test(IntegerOperation operation, Register destination, Operand left,
                                 Operand right) {
  encoder_->operate(operation, Width::Bits32, encode32(destination), left, right, true);
}

void Assembler::shift(Width width, Register destination, ShiftedRegister source) {
  encoder_->shift(encode(source.shift), encode(destination, width), encode(source.source, width),
                  source.count);
}

void Assembler::rotate_right(Register operand, int count) {
  encoder_->out().ror(encode32(operand), encode32(operand), count);
}

void Assembler::multiply(Width width, Register destination, Operand left, Operand right) {
  a64::Register first = encoder_->as_first(left, width);
  encoder_->out().mul(encode(destination, width), first, encoder_->as_second(right, width));
}

void Assembler::accumulate(IntegerOperation operation, Register destination, Register start,
                           Operand left, Operand right) {
  a64::Register first = encoder_->as_first(left, Width::Bits32);
  a64::Register second = encoder_->as_second(right, Width::Bits32);
  operation == IntegerOperation::Add
      ? encoder_->out().madd(encode32(destination), first, second, encode32(start))
      : encoder_->out().msub(encode32(destination), first, second, encode32(start));
}

Condition Assembler::multiply_and_test(Register destination, Operand left, Operand right) {
  a64::Register first = encoder_->as_first(left, Width::Bits32);
  encoder_->out().smull(encode(destination), first, encoder_->as_second(right, Width::Bits32));
  encoder_->out().cmp(encode(destination), a64::Operand(encode32(destination), a64::SXTW));
  return Condition::NotEqual;
}

void Assembler::divide_signed(Register destination, Register dividend, Register divisor) {
  encoder_->out().sdiv(encode32(destination), encode32(dividend), encode32(divisor));
}

void Assembler::divide_unsigned(Register destination, Register dividend, Register divisor) {
  encoder_->out().udiv(encode32(destination), encode32(dividend), encode32(divisor));
}

void Assembler::find_lowest_bit(Register destination, Register source) {
  encoder_->out().rbit(encode(destination), encode(source));
  encoder_->out().clz(encode(destination), encode(destination));
}

Condition Assembler::convert_as_javascript(Register destination, FloatRegister source) {
  HUNCH_ASSERT(features_.has_javascript_conversion);
  encoder_->out().fjcvtzs(encode32(destination), encode(source));
  return Condition::NotEqual;
}

void Assembler::fill_vector(Width lane, FloatRegister destination, uint32_t value) {
  a64::VRegister lanes = encode_lanes(destination, lane);
  if (value <= UINT8_MAX) return encoder_->out().movi(lanes, value);
  encoder_->out().dup(lanes, encoder_->as_first(value, Width::Bits32));
}

void Assembler::load_vector(FloatRegister destination, Address source) {
  encoder_->out().ldr(encode(destination).Q(),
                      encoder_->reach(source, a64::kQRegSizeInBytes, first_private_register));
}

void Assembler::operate(VectorOperation operation, Width lane, FloatRegister destination,
                        FloatRegister left, FloatRegister right) {
  a64::VRegister to = encode_lanes(destination, lane);
  a64::VRegister first = encode_lanes(left, lane);
  a64::VRegister second = encode_lanes(right, lane);
  switch (operation) {
    case VectorOperation::And:
      return encoder_->out().and_(to.V16B(), first.V16B(), second.V16B());
    case VectorOperation::Or:
      return encoder_->out().orr(to.V16B(), first.V16B(), second.V16B());
    case VectorOperation::Subtract:
      return encoder_->out().sub(to, first, second);
    case VectorOperation::Equal:
      return encoder_->out().cmeq(to, first, second);
    case VectorOperation::AboveOrEqual:
      return encoder_->out().cmhs(to, first, second);
  }
}

void Assembler::gather_nibbles(Register destination, FloatRegister source) {
  a64::VRegister narrowed = encode(private_float_register);
  encoder_->out().shrn(narrowed.V8B(), encode(source).V8H(), 4);
  encoder_->out().fmov(encode(destination), narrowed);
}

}  // namespace hunch::internal
