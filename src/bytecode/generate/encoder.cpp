// Gives every instruction its offset, and then writes it out with its feedback slot.
#include "bytecode/generate/encoder.h"

#include <algorithm>

#include "bytecode/generate/simplify.h"

namespace hunch::internal::bytecode {

namespace {

using Role = DraftInstruction::Role;

class Encoder {
 public:
  Encoder(Arena& arena, const Draft& draft, Source undefined, FunctionBytecode& function)
      : draft_(draft),
        function_(function),
        undefined_(undefined),
        undefined_registers_(find_undefined_registers(arena, draft)),
        offsets_(arena.make_array<uint32_t>(draft.instructions.size() + 1)) {}

  bool run() {
    assign_offsets();
    // Every distance in the code and every offset in the feedback then fits in 31 bits.
    constexpr uint32_t max_code_size = 1 << 27;
    if (offsets_.back() >= max_code_size) return false;
    function_.code.reserve(offsets_.back());
    function_.switch_tables.resize(draft_.switches.size());
    for (uint32_t i = 0; i < draft_.instructions.size(); i++) {
      const DraftInstruction& instruction = draft_.instructions[i];
      if (instruction.role == Role::Ordinary) write_instruction(instruction);
      if (instruction.role == Role::Entry) write_entry();
      if (instruction.role == Role::LoopHeader && offset() != offsets_[i]) write_op(Op::Nop);
    }
    function_.feedback_size = (feedback_size_ + 7) & ~7U;
    return true;
  }

 private:
  uint32_t offset() const { return function_.code.size(); }
  uint32_t offset_of(Label label) const { return offsets_[draft_.labels[label.id]]; }

  void assign_offsets() {
    uint32_t offset = 0;
    uint32_t last_header = UINT32_MAX;
    for (uint32_t i = 0; i < draft_.instructions.size(); i++) {
      const DraftInstruction& instruction = draft_.instructions[i];
      const OpInfo& info = instruction.info();
      if (instruction.role == Role::LoopHeader) {
        // No two loops share a header.
        if (offset == last_header) offset += info_of(Op::Nop).size;
        last_header = offset;
      }
      offsets_[i] = offset;
      if (instruction.role == Role::Entry) {
        offset += undefined_registers_.size() * info_of(Op::Move).size;
      } else if (instruction.role == Role::Ordinary) {
        offset += info.size + (info.has_list ? instruction.operands[info.operand_count - 1] : 0);
      }
    }
    offsets_.back() = offset;
  }

  void write_unit(uint32_t unit) { function_.code.push_back(static_cast<uint16_t>(unit)); }
  void write_op(Op op) { write_unit(static_cast<uint16_t>(op)); }
  void write_wide(uint32_t value) {
    write_unit(value);
    write_unit(value >> 16);
  }
  void write_source(int32_t source) {
    bool is_late = source >= Draft::first_late_register;
    write_unit(is_late ? source - Draft::first_late_register + draft_.register_count : source);
  }

  void write_entry() {
    for (Register reg : undefined_registers_) {
      write_op(Op::Move);
      write_unit(reg);
      write_source(undefined_);
    }
  }

  void write_instruction(const DraftInstruction& instruction) {
    uint32_t start = offset();
    const OpInfo& info = instruction.info();
    write_op(instruction.op);
    for (size_t i = 0; i < info.operand_count; i++) {
      Operand kind = info.operands[i];
      int32_t operand = instruction.operands[i];
      if (kind == Operand::Out || kind == Operand::In) {
        write_source(operand);
      } else if (kind == Operand::Target) {
        write_wide(offset_of(instruction.target()) - start);
      } else if (is_slot(kind)) {
        write_wide(new_slot(slot_size(kind)));
      } else if (unit_count(kind) == 2) {
        write_wide(operand);
      } else {
        write_unit(operand);
      }
      if (kind != Operand::InList) continue;
      for (int32_t item : draft_.lists.span().subspan(instruction.list_start, operand)) {
        write_source(item);
      }
    }
    if (instruction.op == Op::Switch) write_switch_table(instruction.operands[1]);
    function_.reads_actual_arguments |= instruction.op == Op::NewArguments ||
                                        instruction.op == Op::NewRest ||
                                        instruction.op == Op::ConstructForwarding;
    if (can_throw(instruction.op)) record_handler(instruction.handler, start);
    // Assigning a variable may break an assumption, and reports say where.
    if (can_throw(instruction.op) || instruction.op == Op::SetScoped ||
        function_.positions.empty()) {
      record_position(instruction.position, start);
    }
  }

  // Small slots share words, so that aligning the large ones wastes nothing.
  uint32_t new_slot(uint32_t size) {
    if (size >= 8) return std::exchange(feedback_size_, feedback_size_ + size);
    if (next_small_slot_ % 8 == 0) next_small_slot_ = new_slot(8);
    return std::exchange(next_small_slot_, next_small_slot_ + size);
  }

  void write_switch_table(uint32_t index) {
    const DraftSwitch& table = draft_.switches[index];
    SwitchTable& result = function_.switch_tables[index];
    result.low = table.low;
    for (Label target : table.targets) {
      bool is_unreachable = table.is_for_resuming &&
                            draft_.instructions[draft_.labels[target.id]].role == Role::Omitted;
      result.targets.push_back(is_unreachable ? offset() : offset_of(target));
    }
  }

  void record_handler(Label handler, uint32_t start) {
    Label previous = std::exchange(last_handler_, handler);
    if (!handler.exists()) return;
    if (handler != previous) function_.handlers.push_back({start, 0, offset_of(handler)});
    function_.handlers.back().end = offset();
  }

  void record_position(SourcePosition position, uint32_t start) {
    if (!function_.positions.empty()) {
      const SourcePosition& last = function_.positions.back();
      if (last.position == position.position && last.subject_start == position.subject_start &&
          last.subject_end == position.subject_end) {
        return;
      }
    }
    position.offset = function_.positions.empty() ? 0 : start;
    function_.positions.push_back(position);
  }

  const Draft& draft_;
  FunctionBytecode& function_;
  Source undefined_;
  std::span<Register> undefined_registers_;
  std::span<uint32_t> offsets_;  // by draft instruction
  uint32_t feedback_size_ = 0;
  uint32_t next_small_slot_ = 0;
  Label last_handler_;
};

}  // namespace

bool encode(Arena& arena, Draft& draft, Source undefined, FunctionBytecode& function) {
  function.register_count = draft.register_count + draft.late_register_count;
  if (function.register_count > max_registers) return false;
  simplify_control_flow(arena, draft);
  return Encoder(arena, draft, undefined, function).run();
}

}  // namespace hunch::internal::bytecode
