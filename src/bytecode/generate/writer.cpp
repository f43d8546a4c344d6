// Appends instructions to a draft, resolving snapshots and constants that are out of reach.
#include "bytecode/generate/writer.h"

#include <algorithm>

namespace hunch::internal::bytecode {

using Role = DraftInstruction::Role;

Register Writer::new_register() {
  Register result = next_register_;
  if (next_register_ <= max_registers) next_register_++;
  draft_.register_count = std::max<uint32_t>(draft_.register_count, next_register_);
  return result;
}

Input Writer::snapshot(Register reg) {
  append(Op::Move, Role::Omitted).operands[1] = reg;
  Input input = reg;
  input.snapshot = draft_.instructions.size();
  return input;
}

int32_t Writer::resolve(Input input) {
  if (input.snapshot == 0) return input.source;
  DraftInstruction& copy = draft_.instructions[input.snapshot - 1];
  if (copy.role == Role::Omitted) {
    auto reg = static_cast<uint32_t>(input.source);
    if (reg >= last_writes_.size() || last_writes_[reg] < input.snapshot) return input.source;
    // Any ordinary register may have been used since the snapshot was taken.
    copy.role = Role::Ordinary;
    copy.operands[0] = Draft::first_late_register + static_cast<int32_t>(late_registers_in_use_++);
    draft_.late_register_count = std::max(draft_.late_register_count, late_registers_in_use_);
  }
  return copy.operands[0];
}

int32_t Writer::resolve_operand(Input input, Register first_free) {
  if (!input.is_constant() || input.constant_index() < max_source_constants) return resolve(input);
  if (next_register_ == first_free) new_register();  // it may hold another operand
  Register scratch = new_register();
  emit(Op::LoadConstant, {scratch, input.constant_index()});
  return scratch;
}

void Writer::note_write(Register reg) {
  while (last_writes_.size() <= reg) last_writes_.push_back(arena_, 0);
  last_writes_[reg] = draft_.instructions.size();
  draft_.register_count = std::max<uint32_t>(draft_.register_count, reg + 1);
}

Label Writer::new_label() {
  draft_.labels.push_back(arena_, 0);
  return {draft_.labels.size() - 1};
}

Label Writer::bind_loop_header() {
  Label header = new_label();
  bind(header);
  append(Op::Nop, Role::LoopHeader);
  return header;
}

void Writer::mark_entry() { append(Op::Nop, Role::Entry); }

uint32_t Writer::new_switch(int32_t low, bool is_for_resuming) {
  draft_.switches.push_back(arena_, {low, is_for_resuming, {}});
  return draft_.switches.size() - 1;
}

DraftInstruction& Writer::append(Op op, Role role) {
  draft_.instructions.push_back(arena_, {op, role, handler_, {}, 0, position_});
  return draft_.instructions.back();
}

void Writer::emit(Op op, Arguments arguments, std::span<const Input> list) {
  Temporaries scratch(*this);
  Register first_free = next_register_;
  const OpInfo& info = info_of(op);
  std::array<int32_t, OpInfo::max_operands> operands = {};
  const Argument* argument = arguments.begin();
  for (size_t i = 0; i < info.operand_count; i++) {
    Operand kind = info.operands[i];
    if (kind == Operand::InList) {
      operands[i] = static_cast<int32_t>(list.size());
    } else if (!is_slot(kind)) {
      HUNCH_ASSERT(argument != arguments.end());
      Input input = (argument++)->input;
      operands[i] = kind == Operand::In ? resolve_operand(input, first_free) : input.source;
    }
  }
  HUNCH_ASSERT(argument == arguments.end() && list.size() <= max_list_length);
  uint32_t list_start = draft_.lists.size();
  for (Input item : list) draft_.lists.push_back(arena_, resolve_operand(item, first_free));

  DraftInstruction& instruction = append(op, Role::Ordinary);
  instruction.operands = operands;
  instruction.list_start = list_start;
  if (instruction.has_output()) note_write(operands[0]);
}

void Writer::move(Register to, Input from) {
  if (resolve(from) != to) emit(Op::Move, {to, from});
}

Writer::Dormant Writer::emit_dormant(Op op, Arguments arguments) {
  emit(op, arguments);
  draft_.instructions.back().role = Role::Omitted;
  return {draft_.instructions.size() - 1};
}

void Writer::wake(Dormant dormant) { draft_.instructions[dormant.index].role = Role::Ordinary; }

}  // namespace hunch::internal::bytecode
