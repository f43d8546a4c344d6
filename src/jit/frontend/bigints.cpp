#include "jit/frontend/bigints.h"

#include "jit/ir/fields.h"
#include "runtime/values/bigint_arithmetic.h"

namespace hunch::internal::jit {

namespace {

// The runtime computes up to here without asking for memory.
constexpr uint32_t most_bits = 1024;
constexpr Effects cannot_fail = {MayCollect};

Node* shift(Writer& writer, Op op, Node* word, uint32_t count) {
  return count != 0 ? writer.add(op, {word, writer.int32(static_cast<int32_t>(count))}) : word;
}

// The sign is a word of all ones or all zeros.
Node* negate_if(Writer& writer, Node* word, Node* sign) {
  return writer.add(Op::WordSubtract, {writer.add(Op::WordXor, {word, sign}), sign});
}

Node* allocate_bigint(Builder& builder, ShortBigInt value) {
  HUNCH_ASSERT(value.fits_word());
  Writer& writer = builder.writer;
  uint32_t shape = writer.reference(builder.runtime.bigint_shape)->int32();
  Node* cell = writer.allocate(Cell::header_bits(shape, CellKind::BigInt, 0, Tracing::None),
                               BigInt::short_cell_size(), Type::BigInt);
  Node* magnitude = value.low_bits;
  if (value.is_signed) {
    Node* sign = shift(writer, Op::WordShiftRight, value.low_bits, 63);
    magnitude = negate_if(writer, value.low_bits, sign);
    Node* is_negative = shift(writer, Op::WordShiftRightUnsigned, value.low_bits, 63);
    writer.initialize(cell, field::bigint_sign, writer.add(Op::WordToInt32, {is_negative}));
  }
  // Only of zero do both it and its negation lack the top bit.
  Node* negated = writer.add(Op::WordSubtract, {writer.word(0), magnitude});
  Node* count =
      shift(writer, Op::WordShiftRightUnsigned, writer.add(Op::WordOr, {magnitude, negated}), 63);
  writer.initialize(cell, field::bigint_limb_count, writer.add(Op::WordToInt32, {count}));
  writer.initialize(cell, field::bigint_first_limb, magnitude);
  builder.knowledge(cell).bigint = value;
  return cell;
}

std::optional<ShortBigInt> known_bigint(Builder& builder, Node* value) {
  auto* constant = constant_as<BigInt>(value);
  if (constant == nullptr) return builder.knowledge(value).bigint;
  return ShortBigInt{builder.writer.word(constant->low_64_bits()),
                     static_cast<uint32_t>(constant->bit_length()), constant->is_negative()};
}

Node* load_low_bits(Writer& writer, Node* bigint) {
  Node* is_negative = writer.add(Op::Int32ToWord, {writer.load(bigint, field::bigint_sign)});
  return negate_if(writer, writer.load(bigint, field::bigint_first_limb),
                   writer.add(Op::WordSubtract, {writer.word(0), is_negative}));
}

// What is known of an operand, or else what can be guessed. Nothing if it may be long.
std::optional<ShortBigInt> read_operand(Builder& builder, Node* value, uint16_t seen,
                                        bool must_fit_word) {
  Writer& writer = builder.writer;
  std::optional<ShortBigInt> known = known_bigint(builder, value);
  if (known && (known->fits_word() || !must_fit_word)) return known;
  bool is_wide = (seen & TypeSlot::WideBigInt) != 0;
  if ((seen & TypeSlot::LongBigInt) != 0 || (is_wide && must_fit_word)) return std::nullopt;
  Node* limb_count = writer.load(value, field::bigint_limb_count);
  writer.require(writer.compare(Comparison::BelowEqual, limb_count, writer.int32(is_wide ? 2 : 1)),
                 DeoptReason::WrongType, Guess::Feedback);
  if (is_wide) return ShortBigInt{load_low_bits(writer, value), 128, true};
  Node* sign = writer.load(value, field::bigint_sign);
  writer.require(writer.compare(Comparison::Equal, sign, writer.int32(0)), DeoptReason::WrongType,
                 Guess::Feedback);
  return ShortBigInt{writer.load(value, field::bigint_first_limb), 64, false};
}

std::optional<ShortBigInt> compute(Writer& writer, Bytecode op, ShortBigInt left,
                                   ShortBigInt right) {
  auto apply = [&](Op word_op) { return writer.add(word_op, {left.low_bits, right.low_bits}); };
  uint32_t longer = std::max(left.bit_count, right.bit_count);
  bool is_signed = left.is_signed || right.is_signed;
  switch (op) {
    using enum Bytecode;
    case Add:
      return {{apply(Op::WordAdd), longer + 1, is_signed}};
    case Subtract:
      return {{apply(Op::WordSubtract), longer + 1, true}};
    case Multiply:
      return {{apply(Op::WordMultiply), left.bit_count + right.bit_count + is_signed, is_signed}};
    case BitOr:
    case BitXor:
      return {{apply(op == BitOr ? Op::WordOr : Op::WordXor), longer, is_signed}};
    case BitAnd:
      // A mask that is not negative bounds the result.
      return {{apply(Op::WordAnd),
               std::min(left.is_signed ? longer : left.bit_count,
                        right.is_signed ? longer : right.bit_count),
               left.is_signed && right.is_signed}};
    default:
      break;
  }
  if (!right.fits_word() || !right.low_bits->is_constant() || right.low_bits->payload_bits >= 64)
    return std::nullopt;
  auto count = right.low_bits->payload<uint32_t>();
  if (op == Bytecode::ShiftLeft) {
    return {{shift(writer, Op::WordShiftLeft, left.low_bits, count), left.bit_count + count,
             left.is_signed}};
  }
  Op down = left.is_signed ? Op::WordShiftRight : Op::WordShiftRightUnsigned;
  return {{shift(writer, down, left.low_bits, count),
           left.bit_count - std::min(left.bit_count, count), left.is_signed}};
}

// Nothing for an operator of which the low bits depend on the high ones.
std::optional<Helper> helper_for(Bytecode op, Effects effects) {
  switch (op) {
    using enum Bytecode;
    case Add:
      return HELPER(bigints::add, effects);
    case Subtract:
      return HELPER(bigints::subtract, effects);
    case Multiply:
      return HELPER(bigints::multiply, effects);
    case BitAnd:
      return HELPER(bigints::bit_and, effects);
    case BitOr:
      return HELPER(bigints::bit_or, effects);
    case BitXor:
      return HELPER(bigints::bit_xor, effects);
    case ShiftLeft:
      return HELPER(bigints::shift_left, effects);
    case ShiftRight:
      return HELPER(bigints::shift_right, effects);
    default:
      return std::nullopt;
  }
}

struct Operation {
  Bytecode op;
  Node* left;
  Node* right;
};

// A unary operator is a binary one with a constant.
Operation as_binary(Builder& builder) {
  auto constant = [&](int32_t number) {
    return bigint_from_int32(builder, builder.writer.int32(number));
  };
  Node* first = builder.tagged_operand(1);
  switch (Bytecode op = builder.instruction().op()) {
    using enum Bytecode;
    case Increment:
      return {Add, first, constant(1)};
    case Decrement:
      return {Subtract, first, constant(1)};
    case Negate:
      return {Subtract, constant(0), first};
    case BitNot:
      return {BitXor, first, constant(-1)};
    default:
      return {op, first, builder.tagged_operand(2)};
  }
}

}  // namespace

void build_bigint_arithmetic(Builder& builder, uint16_t seen) {
  Writer& writer = builder.writer;
  auto [op, left, right] = as_binary(builder);
  std::optional<Helper> helper = helper_for(op, cannot_fail);
  if (!helper) return;
  for (Node* operand : {left, right})
    writer.require_kind(operand, CellKind::BigInt, Guess::Feedback);
  std::optional<ShortBigInt> first = read_operand(builder, left, seen, op == Bytecode::ShiftRight);
  std::optional<ShortBigInt> second = first ? read_operand(builder, right, seen, false) : first;
  std::optional<ShortBigInt> result = second ? compute(writer, op, *first, *second) : second;
  if (result && result->fits_word()) return builder.produce(allocate_bigint(builder, *result));
  if (!result || std::max({result->bit_count, first->bit_count, second->bit_count}) > most_bits)
    return builder.produce_call(*helper_for(op, may_throw), {left, right}, Type::BigInt);
  Node* whole = writer.call_helper(*helper, {left, right}, Type::BigInt);
  builder.knowledge(whole).bigint = result;
  builder.produce(whole);
}

Node* low_bits_of_bigint(Builder& builder, Node* value, Guess guess) {
  if (std::optional<ShortBigInt> known = known_bigint(builder, value)) return known->low_bits;
  return load_low_bits(builder.writer, builder.writer.require_kind(value, CellKind::BigInt, guess));
}

Node* bigint_from_bits(Builder& builder, Node* word, uint32_t count, bool is_signed) {
  Writer& writer = builder.writer;
  Node* at_top = shift(writer, Op::WordShiftLeft, word, 64 - count);
  Op down = is_signed ? Op::WordShiftRight : Op::WordShiftRightUnsigned;
  return allocate_bigint(builder,
                         {shift(writer, down, at_top, 64 - count), count - is_signed, is_signed});
}

Node* bigint_from_int32(Builder& builder, Node* number) {
  bool is_natural = number->is_constant() && number->int32() >= 0;
  uint32_t bit_count = is_natural ? std::bit_width(number->payload<uint32_t>()) : 31;
  return allocate_bigint(builder,
                         {builder.writer.add(Op::Int32ToWord, {number}), bit_count, !is_natural});
}

Node* bigint_as_number(Builder& builder, Node* value) {
  std::optional<ShortBigInt> known = known_bigint(builder, value);
  if (!known || known->bit_count > 63) return nullptr;
  return builder.writer.add(known->bit_count > 31 ? Op::WordToFloat64 : Op::WordToInt32,
                            {known->low_bits});
}

}  // namespace hunch::internal::jit
