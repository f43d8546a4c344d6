// Allocates registers within a block.
#include "jit/backend/register_allocator.h"

#include <ranges>

#include "jit/deopt/state_nodes.h"
#include "runtime/frames/stack_walk.h"

namespace hunch::internal::jit {

RegisterIndex RegisterState::find(VariableId variable) const {
  for (RegisterSet rest = occupied; rest != 0; rest &= rest - 1) {
    if (variables[first_of(rest)] == variable) return first_of(rest);
  }
  return no_register;
}

void RegisterState::assign(RegisterIndex index, VariableId variable, bool is_saved) {
  HUNCH_ASSERT(variables[index] == no_variable && (allocatable_registers & only(index)) != 0);
  variables[index] = variable;
  occupied |= only(index);
  if (is_saved) saved |= only(index);
}

void RegisterState::release(RegisterIndex index) {
  variables[index] = no_variable;
  occupied &= ~only(index);
  saved &= ~only(index);
}

void allocate_registers(Program& program) { RegisterAllocator(program).run(); }

RegisterAllocator::RegisterAllocator(Program& program)
    : program_(program),
      entry_states_(program.blocks.size()),
      exit_states_(program.blocks.size()),
      registers_(program.variables.size(), no_register),
      web_registers_(program.variables.size(), no_register),
      next_uses_(program.variables.size()),
      save_costs_(program.variables.size()),
      live_in_marks_(program.variables.size()) {}

void RegisterAllocator::run() {
  for (LoweredBlock& block : program_.blocks) allocate_block(block);

  // Backwards, so that the way into a loop comes after all that may move a save there.
  for (LoweredBlock& block : std::views::reverse(program_.blocks)) {
    if (block.block->predecessors.size() > 1 || !block.block->phis.empty()) {
      connect_predecessors(block);
    }
  }
  for (VariableId id = no_variable + 1; id < program_.variables.size(); id++) {
    Variable& variable = program_.variables[id];
    variable.is_saved_at_definition = save_costs_[id] >= program_.lowered(variable.block).frequency;
  }
}

void RegisterAllocator::allocate_block(LoweredBlock& block) {
  block_ = block.block;
  mark_live_in(block);
  state_ = entry_states_[block_->order] = choose_entry_state(block);
  block.occupied_on_entry = state_.occupied;
  for_each_register(state_.occupied,
                    [&](RegisterIndex index) { registers_[state_.variables[index]] = index; });
  auto call = block.instructions.begin();
  for (auto next = call; next != block.instructions.end(); next++) {
    if (call <= next)
      call = std::ranges::find_if(next, block.instructions.end(), &Instruction::is_call);
    next_call_ = call != block.instructions.end() ? &*call : nullptr;
    allocate_instruction(*next);
  }
  exit_states_[block_->order] = state_;
  for_each_register(state_.occupied, [&](RegisterIndex index) { release(index); });
}

void RegisterAllocator::allocate_instruction(Instruction& instruction) {
  position_ = instruction.position;
  moves_.clear();
  RegisterSet operands = place_operands(instruction);

  RegisterSet dying_operands = 0;
  RegisterSet late_operands = 0;
  for (const Use& use : instruction.uses) {
    if (use.variable == no_variable) continue;
    next_uses_[use.variable] = use.next_use;
    if (use.next_use == dead) dying_operands |= only(use.location.index());
    if (use.is_late) late_operands |= only(use.location.index());
  }
  RegisterSet traced = save_for_stack_traces(instruction);
  if (instruction.clobbers != 0) {
    RegisterSet unwanted = dying_operands;
    for (const StateUse& use : instruction.state_uses) unwanted &= ~only(registers_[use.variable]);
    vacate(instruction.clobbers, unwanted);
  }
  if (instruction.output != no_variable && instruction.output_register == no_register) {
    instruction.output_register =
        choose_output_register(instruction, dying_operands & ~late_operands, operands);
  }

  Arena& arena = program_.graph.arena;
  if (!moves_.empty()) instruction.moves_before = arena.copy<Move>(moves_);
  instruction.has_live_floats = (state_.occupied & float_registers) != 0;
  if (needs_state(instruction.node)) {
    instruction.registers_for_state = arena.make<RegisterFile>(state_.variables);
    for_each_register(traced, [&](RegisterIndex index) {
      (*instruction.registers_for_state)[index] = no_variable;
    });
  }

  for (const Use& use : instruction.uses) {
    if (use.next_use == dead) release(registers_[use.variable]);
  }
  for (const StateUse& use : instruction.state_uses) {
    if (use.is_last) release(registers_[use.variable]);
  }
  if (instruction.output != no_variable && instruction.output_next_use != dead) {
    assign(instruction.output_register, instruction.output, false);
    next_uses_[instruction.output] = instruction.output_next_use;
    RegisterIndex& web_register = web_registers_[program_.variables[instruction.output].web];
    if (web_register == no_register) web_register = instruction.output_register;
  }
}

// A stack trace cannot read a register that C++ preserves, so what it shows of a frame must be in
// memory during a call. Returns such registers that hold a copy.
RegisterSet RegisterAllocator::save_for_stack_traces(const Instruction& instruction) {
  if (!instruction.is_call() || !instruction.node->has_trait(MayThrow)) return 0;
  RegisterSet traced = 0;
  for (const Node* state = instruction.node->state; state != nullptr; state = next_state(state)) {
    if (state->op != Op::FrameState) continue;
    const auto& point = state->pointed_payload<ResumePoint>();
    for (size_t i = 0; i < point.registers.size(); i++) {
      if (!is_read_by_stack_traces(point.function->code, point.registers[i])) continue;
      VariableId variable = program_.variable_of_node[values_of_state(state)[i]->id];
      RegisterIndex index = variable != no_variable ? registers_[variable] : no_register;
      if (index == no_register || program_.variables[variable].is_constant) continue;
      if (!state_.is_saved(index)) save(variable, index, block_, moves_);
      state_.saved |= only(index);
      traced |= only(index) & ~instruction.clobbers;
    }
  }
  return traced;
}

// Returns the registers that the operands are in.
RegisterSet RegisterAllocator::place_operands(Instruction& instruction) {
  RegisterSet locked = 0;
  for (const Use& use : instruction.uses) locked |= only(registers_[use.variable]);
  auto load = [&](VariableId variable, RegisterIndex index) {
    moves_.push_back({Location::in_register(index), location_of(variable, no_register)});
    assign(index, variable, true);
    locked |= only(index);
  };
  for (const Use& use : instruction.uses) {
    if (use.variable == no_variable || registers_[use.variable] != no_register) continue;
    RegisterSet available = free_registers(use.variable);
    if (use.policy != Use::Policy::Any) {
      bool is_float = program_.variables[use.variable].is_float;
      load(use.variable,
           available != 0 ? choose_among(available, use.variable) : evict_one(is_float, locked));
    } else if (instruction.clobbers == 0 && use.next_use - position_ < far &&
               std::popcount(available) > 1) {
      load(use.variable, choose_among(available, use.variable));
    }
  }
  for (Use& use : instruction.uses) {
    if (use.variable != no_variable)
      use.location = location_of(use.variable, registers_[use.variable]);
  }
  return locked;
}

// Moves what is still wanted out of the registers that an instruction overwrites. They keep their
// contents until it runs, so its operands stay where they are.
void RegisterAllocator::vacate(RegisterSet clobbers, RegisterSet unwanted) {
  for_each_register(state_.occupied & clobbers & unwanted,
                    [&](RegisterIndex index) { release(index); });
  bool is_call = (clobbers & float_registers) != 0;
  for_each_register(state_.occupied & clobbers, [&](RegisterIndex index) {
    VariableId variable = state_.variables[index];
    bool is_saved = state_.is_saved(index);
    RegisterSet available = free_registers(variable) & ~clobbers;
    if (available == 0 || (is_call && is_saved)) return evict(index);
    RegisterIndex refuge = choose_among(available, variable);
    moves_.push_back({Location::in_register(refuge), Location::in_register(index)});
    release(index);
    assign(refuge, variable, is_saved);
  });
}

RegisterIndex RegisterAllocator::choose_output_register(const Instruction& instruction,
                                                        RegisterSet reusable, RegisterSet locked) {
  const Variable& output = program_.variables[instruction.output];
  reusable &= registers_of_class(output.is_float);
  RegisterSet available = free_registers(instruction.output) | reusable;
  if (available == 0) return evict_one(output.is_float, locked);
  for (RegisterIndex wanted : {web_registers_[output.web], output.hint}) {
    if ((available & only(wanted)) != 0) return wanted;
  }
  // An argument may as well have its register now, if the call is going to empty it anyway.
  if ((only(output.hint) & ~locked) != 0 && next_call_ != nullptr &&
      instruction.output_next_use == next_call_->position &&
      next_uses_[state_.variables[output.hint]] > next_call_->position) {
    evict(output.hint);
    return output.hint;
  }
  // Most instructions overwrite their first operand.
  for (const Use& use : instruction.uses) {
    if ((reusable & only(use.location.index())) != 0) return use.location.index();
  }
  return choose_among(available, instruction.output);
}

RegisterIndex RegisterAllocator::choose_among(RegisterSet available, VariableId id) const {
  const Variable& variable = program_.variables[id];
  for (RegisterIndex wanted : {web_registers_[variable.web], variable.hint}) {
    if ((available & only(wanted)) != 0) return wanted;
  }
  // The registers that the loop starts with will be wanted again at its end.
  if (block_->loop != nullptr) {
    RegisterSet unclaimed = available & ~entry_states_[block_->loop->header->order].occupied;
    if (unclaimed != 0) return first_of(unclaimed);
  }
  return first_of(available);
}

// Takes the register that is not needed for longest, leaning to one that need not be saved.
RegisterIndex RegisterAllocator::evict_one(bool is_float, RegisterSet locked) {
  RegisterIndex victim = no_register;
  uint64_t best_score = 0;
  for_each_register(registers_of_class(is_float) & ~locked, [&](RegisterIndex index) {
    uint64_t distance = next_uses_[state_.variables[index]] - position_ + 1;
    uint64_t score = state_.is_saved(index) ? distance * 3 : distance;
    if (score > best_score) {
      best_score = score;
      victim = index;
    }
  });
  evict(victim);
  return victim;
}

void RegisterAllocator::evict(RegisterIndex index) {
  if (!state_.is_saved(index)) save(state_.variables[index], index, block_, moves_);
  release(index);
}

void RegisterAllocator::save(VariableId variable, RegisterIndex from, const Block* block,
                             std::vector<Move>& moves) {
  program_.web_of(variable).needs_slot = true;
  if (try_save_before_loop(variable, block)) return;
  save_costs_[variable] += program_.lowered(block).frequency;
  moves.push_back({Location::slot_of(variable), Location::in_register(from), variable});
}

// Claims that the variable is saved when a loop starts, which the way into the loop then makes
// true.
bool RegisterAllocator::try_save_before_loop(VariableId variable, const Block* block) {
  const Block* definition = program_.variables[variable].block;
  double lowest_frequency = program_.lowered(block).frequency;
  RegisterState* best = nullptr;
  for (const Loop* loop = block->loop; loop && !loop->contains(definition); loop = loop->parent) {
    RegisterState& state = entry_states_[loop->header->order];
    RegisterIndex index = state.find(variable);
    if (index == no_register || state.is_saved(index)) return true;
    double frequency = program_.lowered(loop->header->predecessors[0]).frequency;
    if (frequency <= lowest_frequency) {
      lowest_frequency = frequency;
      best = &state;
    }
  }
  if (best != nullptr) best->saved |= only(best->find(variable));
  return best != nullptr;
}

void RegisterAllocator::assign(RegisterIndex index, VariableId variable, bool is_saved) {
  state_.assign(index, variable, is_saved);
  registers_[variable] = index;
}

void RegisterAllocator::release(RegisterIndex index) {
  if (index == no_register) return;
  registers_[state_.variables[index]] = no_register;
  state_.release(index);
}

RegisterSet RegisterAllocator::free_registers(VariableId variable) const {
  return registers_of_class(program_.variables[variable].is_float) & ~state_.occupied;
}

Location RegisterAllocator::location_of(VariableId variable, RegisterIndex index) const {
  return index != no_register ? Location::in_register(index)
                              : program_.variables[variable].home(variable);
}

}  // namespace hunch::internal::jit
