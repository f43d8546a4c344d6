// The methods that read or make one character.
#include <unicode/utf16.h>

#include "builtins/intl/root_order.h"
#include "jit/frontend/conversions.h"
#include "jit/frontend/elements.h"
#include "jit/frontend/intrinsics/expansions.h"

namespace hunch::internal::jit {

namespace {

// The code unit at the index. Unless that is guessed to be within bounds, any other index produces
// `if_outside`.
Node* code_unit_at(const IntrinsicCall& call, Node* if_outside) {
  Writer& writer = call.writer;
  bool is_in_bounds = call.guess == Guess::IndexInBounds;
  Node* string = call.receiver(CellKind::String);
  Node* index = call.count() == 0
                    ? writer.int32(0)
                    : expect_index(writer, call.argument(0), !is_in_bounds, call.guess);
  Node* is_inside = writer.compare(Comparison::Below, index, string_length(writer, string));
  if (is_in_bounds) {
    call.require(is_inside, DeoptReason::OutOfBounds);
  } else {
    Position inside = writer.branch(is_inside, false);
    writer.mark_cold();
    call.produce(if_outside);
    writer.position = inside;
  }
  return writer.add(Op::CharCodeAt, {string, index});
}

// A leading surrogate is at the index.
int32_t code_point_from(String* string, uint32_t index) {
  char16_t next = index + 1 < string->length() ? string->at(index + 1) : 0;
  return U16_IS_TRAIL(next) ? U16_GET_SUPPLEMENTARY(string->at(index), next) : string->at(index);
}

}  // namespace

void expand_char_at(const IntrinsicCall& call) {
  Node* unit = code_unit_at(call, call.writer.constant(call.builder.runtime.names.empty.name()));
  call.produce(call.writer.add(Op::FromCharCode, {unit}));
}

void expand_char_code_at(const IntrinsicCall& call) {
  call.produce(code_unit_at(call, call.writer.float64(__builtin_nan(""))));
}

void expand_code_point_at(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  Node* unit = code_unit_at(call, writer.undefined());
  Node* high_bits = writer.add(Op::Int32And, {unit, writer.int32(0xfc00)});
  Node* leads = writer.compare(Comparison::Equal, high_bits, writer.int32(0xd800));
  if (call.guess == Guess::IndexInBounds) {
    call.forbid(leads, DeoptReason::WrongType);
    return call.produce(unit);
  }
  Position is_leading = writer.branch(leads, false);
  call.produce(unit);
  writer.position = is_leading;
  if (!writer.is_reachable()) return;
  call.produce(writer.call_helper(HELPER(code_point_from, flattens_strings),
                                  {unit->inputs[0], unit->inputs[1]}));
}

void expand_from_char_code(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  if (call.count() != 1) return;
  Node* bits = truncate(writer, call.argument(0), TypeSlot::Double, call.guess);
  call.produce(
      writer.add(Op::FromCharCode, {writer.add(Op::Int32And, {bits, writer.int32(0xffff)})}));
}

void expand_locale_compare(const IntrinsicCall& call) {
  if (call.count() != 1) return;
  Writer& writer = call.writer;
  Node* left = call.receiver(CellKind::String);
  Node* right = writer.require_kind(call.argument(0), CellKind::String, call.guess);
  Node* order = writer.call_helper(HELPER(builtins::intl::order_in_default_locale, Effects{Unique}),
                                   {left, right});
  Node* undecided = writer.int32(builtins::intl::order_is_left_to_icu);
  Position needs_icu = writer.branch(writer.compare(Comparison::Equal, order, undecided), false);
  call.produce(order);
  writer.position = needs_icu;
}

}  // namespace hunch::internal::jit
