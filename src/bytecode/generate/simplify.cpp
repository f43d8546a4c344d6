// Each pass is a single sweep: only `Loop` jumps backward, and it tells a sweep nothing new.
#include "bytecode/generate/simplify.h"

#include <algorithm>

#include "base/bit_set.h"

namespace hunch::internal::bytecode {

namespace {

using Role = DraftInstruction::Role;

// Calls `function` with each label that the instruction may lead to later in the same run.
template <typename Function>
void for_each_forward_target(const Draft& draft, const DraftInstruction& instruction,
                             Function function) {
  if (instruction.has_target() && instruction.op != Op::Loop) function(instruction.target());
  if (instruction.handler.exists() && can_throw(instruction.op)) function(instruction.handler);
  if (instruction.op != Op::Switch) return;
  const DraftSwitch& table = draft.switches[instruction.operands[1]];
  if (table.is_for_resuming) return;
  for (Label target : table.targets) function(target);
}

class Simplifier {
 public:
  Simplifier(Arena& arena, Draft& draft)
      : arena_(arena),
        draft_(draft),
        code_(draft.instructions.span()),
        next_kept_(arena.make_array<uint32_t>(code_.size() + 1)) {
    next_kept_.back() = code_.size();
  }

  void run() {
    sweep_backward([&](uint32_t index) { thread_jumps(code_[index]); });
    omit_unreachable_code();
    sweep_backward([&](uint32_t index) { omit_needless_jump(index); });
  }

 private:
  template <typename Function>
  void sweep_backward(Function visit) {
    for (uint32_t i = code_.size(); i-- > 0;) {
      if (code_[i].role != Role::Omitted) visit(i);
      next_kept_[i] = code_[i].role == Role::Omitted ? next_kept_[i + 1] : i;
    }
  }

  uint32_t index_at(Label label) const { return next_kept_[draft_.labels[label.id]]; }
  bool is_op(uint32_t index, Op op) const { return index < code_.size() && code_[index].op == op; }

  // A loop's header is a `Nop`, so no jump is led into the middle of a loop.
  Label final_target(Label label) const {
    uint32_t index = index_at(label);
    return is_op(index, Op::Jump) ? code_[index].target() : label;
  }

  void thread_jumps(DraftInstruction& instruction) {
    if (instruction.op == Op::Switch) {
      for (Label& target : draft_.switches[instruction.operands[1]].targets) {
        target = final_target(target);
      }
    }
    if (!instruction.has_target() || instruction.op == Op::Loop) return;
    instruction.set_target(final_target(instruction.target()));
    uint32_t target = index_at(instruction.target());
    if (instruction.op == Op::Jump && is_op(target, Op::Return)) instruction = code_[target];
  }

  void omit_unreachable_code() {
    BitSet is_target(arena_, code_.size() + 1);
    bool is_reachable = true;
    for (uint32_t i = 0; i < code_.size(); i++) {
      DraftInstruction& instruction = code_[i];
      is_reachable |= is_target.contains(i);
      if (!is_reachable) instruction.role = Role::Omitted;
      if (instruction.role == Role::Omitted) continue;
      for_each_forward_target(draft_, instruction,
                              [&](Label target) { is_target.add(draft_.labels[target.id]); });
      is_reachable = falls_through(instruction.op) || instruction.op == Op::Suspend;
    }
  }

  void omit_needless_jump(uint32_t index) {
    DraftInstruction& jump = code_[index];
    if (!jump.has_target() || jump.op == Op::Loop) return;
    uint32_t next = next_kept_[index + 1];
    if (jump.op == Op::Jump) {
      if (index_at(jump.target()) == next) jump.role = Role::Omitted;
      return;
    }
    // A branch over a `Jump` becomes the opposite branch. After threading, nothing else leads
    // there.
    if (!is_op(next, Op::Jump) || index_at(jump.target()) != next_kept_[next + 1]) return;
    const auto& kinds = jump.info().operands;
    jump.operands[std::ranges::find(kinds, Operand::Sense) - kinds.begin()] ^= 1;
    jump.set_target(code_[next].target());
    code_[next].role = Role::Omitted;
  }

  Arena& arena_;
  Draft& draft_;
  std::span<DraftInstruction> code_;
  std::span<uint32_t> next_kept_;  // the first instruction from each index on that is not omitted
};

// Follows the set of registers that may still be unwritten along every path.
class UnwrittenReadFinder {
 public:
  UnwrittenReadFinder(Arena& arena, const Draft& draft)
      : arena_(arena),
        draft_(draft),
        count_(draft.end_of_undefined_registers - draft.first_undefined_register),
        unwritten_(arena, count_),
        found_(arena, count_),
        unwritten_at_(arena.make_array<BitSet*>(draft.instructions.size() + 1)) {}

  BitSet run() {
    for (uint32_t i = 0; i < count_; i++) unwritten_.add(i);
    for (uint32_t i = 0; i < draft_.instructions.size(); i++) {
      if (unwritten_at_[i] != nullptr) unwritten_.add_all(*unwritten_at_[i]);
      if (draft_.instructions[i].role != Role::Omitted) visit(draft_.instructions[i]);
    }
    return found_;
  }

 private:
  uint32_t bit_of(int32_t source) const { return source - draft_.first_undefined_register; }

  void read(int32_t source) {
    if (bit_of(source) < count_ && unwritten_.contains(bit_of(source))) found_.add(bit_of(source));
  }

  void visit(const DraftInstruction& instruction) {
    const OpInfo& info = instruction.info();
    for (size_t i = 0; i < info.operand_count; i++) {
      if (info.operands[i] == Operand::In) read(instruction.operands[i]);
      if (info.operands[i] != Operand::InList) continue;
      for (int32_t item :
           draft_.lists.span().subspan(instruction.list_start, instruction.operands[i])) {
        read(item);
      }
    }
    for_each_forward_target(draft_, instruction, [&](Label target) {
      BitSet*& set = unwritten_at_[draft_.labels[target.id]];
      if (set == nullptr) set = arena_.make<BitSet>(arena_, count_);
      set->add_all(unwritten_);
    });
    if (instruction.has_output() && bit_of(instruction.operands[0]) < count_) {
      unwritten_.remove(bit_of(instruction.operands[0]));
    }
    if (!falls_through(instruction.op)) unwritten_.clear();
  }

  Arena& arena_;
  const Draft& draft_;
  uint32_t count_;
  BitSet unwritten_;
  BitSet found_;
  std::span<BitSet*> unwritten_at_;
};

}  // namespace

void simplify_control_flow(Arena& arena, Draft& draft) { Simplifier(arena, draft).run(); }

std::span<Register> find_undefined_registers(Arena& arena, const Draft& draft) {
  ArenaVector<Register> registers;
  Register first = draft.first_undefined_register;
  if (draft.suspends) {
    // `Suspend` saves every register where the collector reads it as a value.
    uint32_t end = draft.register_count + draft.late_register_count;
    for (uint32_t reg = first; reg < end; reg++) registers.push_back(arena, reg);
  } else if (first != draft.end_of_undefined_registers) {
    BitSet found = UnwrittenReadFinder(arena, draft).run();
    found.for_each([&](uint32_t bit) { registers.push_back(arena, first + bit); });
  }
  return registers.span();
}

}  // namespace hunch::internal::bytecode
