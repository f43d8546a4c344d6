// Finds a register in a frame state.
#include "jit/deopt/register_reader.h"

#include "jit/deopt/state_format.h"

namespace hunch::internal::jit {
namespace {

Value read_value(const CompiledFrame& frame, uint64_t kind, uint64_t number) {
  uint64_t bits = number;
  switch (source_of(kind)) {
    case ValueSource::Register:
      return {};
    case ValueSource::Stack:
      bits = static_cast<const uint64_t*>(frame.stack_pointer)[number];
      break;
    case ValueSource::Bits:
      break;
    case ValueSource::Ref:
      return Value::from_bits(heap_base_of(frame.code) + number);
    case ValueSource::Virtual: {
      const uint8_t* allocation = &frame.code->tables().states[number];
      static_assert(Cell::header_word_offset == 0);
      auto shape = static_cast<uint32_t>(read_number(allocation));
      return Value::from_bits(heap_base_of(frame.code) + shape);
    }
  }
  return box_bits(bits, packed_representation(kind));
}

}  // namespace

Value read_register(const CompiledFrame& frame, uint32_t inlined_index, bytecode::Register index) {
  if (frame.site->state == CallSite::no_state) return {};
  for (uint64_t link = frame.site->state + 1; link != 0;) {
    const uint8_t* cursor = &frame.code->tables().states[link - 1];
    auto record = static_cast<RecordKind>(read_number(cursor));
    link = read_number(cursor);
    if (record != RecordKind::Frame || read_number(cursor) != inlined_index) continue;
    read_number(cursor);  // the bytecode offset
    for (uint64_t count = read_number(cursor); count > 0; count--) {
      uint64_t listed = read_number(cursor);
      uint64_t kind = read_number(cursor);
      uint64_t number = read_number(cursor);
      if (listed == index) return read_value(frame, kind, number);
    }
    break;
  }
  return {};
}

}  // namespace hunch::internal::jit
