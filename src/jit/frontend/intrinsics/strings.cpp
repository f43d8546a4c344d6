// The methods that read or make one character.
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
  call.forbid(writer.compare(Comparison::Equal, high_bits, writer.int32(0xd800)),
              DeoptReason::WrongType);
  call.produce(unit);
}

void expand_from_char_code(const IntrinsicCall& call) {
  Writer& writer = call.writer;
  if (call.count() != 1) return;
  Node* bits = truncate(writer, call.argument(0), TypeSlot::Double, call.guess);
  call.produce(
      writer.add(Op::FromCharCode, {writer.add(Op::Int32And, {bits, writer.int32(0xffff)})}));
}

}  // namespace hunch::internal::jit
