// Writes the records that state_format.h describes.
#include "jit/deopt/state_writer.h"

#include <algorithm>
#include <ranges>

#include "jit/deopt/state_nodes.h"

namespace hunch::internal::jit {

StateWriter::StateWriter(Program& program)
    : program_(program),
      written_(program.graph.node_count()),
      registers_(program.variables.size(), no_register) {}

uint32_t StateWriter::write(const Instruction& instruction) {
  const RegisterFile& registers = *instruction.registers_for_state;
  for (RegisterIndex index = 0; index < register_index_count; index++) {
    registers_[registers[index]] = index;
  }
  chain_.clear();
  for (const Node* state = instruction.node->state; state != nullptr; state = next_state(state)) {
    chain_.push_back(state);
  }
  uint32_t link = 0;
  for (const Node* state : std::views::reverse(chain_)) {
    record_.clear();
    if (state->op == Op::FrameState) {
      write_frame(state, link);
    } else {
      write_fields(state, link);
    }
    link = commit_record(state) + 1;
  }
  for (VariableId variable : registers) registers_[variable] = no_register;
  HUNCH_CHECK(link != 0);
  return link - 1;
}

// A copy has no spare capacity.
std::vector<uint8_t> StateWriter::finish() { return bytes_; }

// A node's last record serves again if none of its values has moved.
uint32_t StateWriter::commit_record(const Node* state) {
  Written& last = written_[state->id];
  if (!std::ranges::equal(record_, std::span(bytes_).subspan(last.offset, last.size))) {
    last = {static_cast<uint32_t>(bytes_.size()), static_cast<uint32_t>(record_.size())};
    bytes_.insert(bytes_.end(), record_.begin(), record_.end());
  }
  return last.offset;
}

void StateWriter::write_frame(const Node* state, uint32_t link) {
  const auto& point = state->pointed_payload<ResumePoint>();
  std::span<Node* const> values = values_of_state(state);
  HUNCH_ASSERT(values.size() ==
               point.registers.size() + point.has_constructed + point.argument_count);
  auto next_value = values.begin();
  for (uint32_t number :
       {static_cast<uint32_t>(RecordKind::Frame), link, point.function->index, point.offset}) {
    write_number(record_, number);
  }
  write_number(record_, point.registers.size());
  for (uint16_t index : point.registers) {
    write_number(record_, index);
    write_value(*next_value++);
  }
  write_number(record_, point.has_constructed);
  if (point.has_constructed) write_value(*next_value++);
  write_number(record_, point.argument_count);
  while (next_value != values.end()) write_value(*next_value++);
}

void StateWriter::write_fields(const Node* state, uint32_t link) {
  std::span<const MemoryAccess> fields = state->pointed_payload<ObjectFields>().fields;
  std::span<Node* const> values = values_of_state(state);
  write_number(record_, static_cast<uint32_t>(RecordKind::Fields));
  write_number(record_, link);
  write_number(record_, allocation_offset(state->inputs[1]));
  write_number(record_, fields.size());
  for (size_t i = 0; i < fields.size(); i++) {
    write_number(record_, fields[i].offset);
    write_number(record_, static_cast<uint32_t>(fields[i].type));
    write_value(values[i]);
  }
}

void StateWriter::write_value(const Node* value) {
  auto emit = [&](ValueSource source, uint64_t number) {
    write_number(record_, pack_value_kind(source, value->representation));
    write_number(record_, number);
  };
  if (value->op == Op::VirtualObject) return emit(ValueSource::Virtual, allocation_offset(value));
  if (value->is_constant()) {
    bool is_cell = value->representation == Representation::Tagged && value->payload_bits != 0 &&
                   value->value().is_cell();
    return is_cell ? emit(ValueSource::Ref, value->payload<uint32_t>())
                   : emit(ValueSource::Bits, value->payload_bits);
  }
  VariableId variable = program_.variable_of_node[value->id];
  if (registers_[variable] != no_register) return emit(ValueSource::Register, registers_[variable]);
  emit(ValueSource::Stack, program_.resolve(Location::slot_of(variable)).value / word_size);
}

uint32_t StateWriter::allocation_offset(const Node* object) {
  Written& written = written_[object->id];
  if (written.size == 0) {
    const auto& allocation = object->pointed_payload<Allocation>();
    written.offset = bytes_.size();
    write_number(bytes_, allocation.header);
    write_number(bytes_, allocation.size);
    written.size = bytes_.size() - written.offset;
  }
  return written.offset;
}

}  // namespace hunch::internal::jit
