// Gives registers to variables, in one linear scan over the blocks.
//
// A variable holds a register until the register is needed for something sooner, and gets a second
// chance at its next use. So its life is split wherever that pays, and holes in it cost nothing.
// Each block starts from what its predecessors left, weighted by how often they run. A call in a
// cold block thus saves and reloads registers there, and the paths around it pay nothing.
//
// A variable is saved to its slot when it first loses its register. If that would happen in a loop
// that does not change it, it is saved before the loop; and if all its saves together would run
// more often than its definition, it is saved there instead.
#pragma once

#include "jit/backend/program.h"

namespace hunch::internal::jit {

// A live variable that no register holds is in its slot, or is a constant.
struct RegisterState {
  RegisterFile variables = {};
  RegisterSet occupied = 0;
  RegisterSet saved = 0;  // those whose variable is at home as well

  RegisterIndex find(VariableId variable) const;
  void assign(RegisterIndex index, VariableId variable, bool is_saved);
  void release(RegisterIndex index);
  bool is_saved(RegisterIndex index) const { return (saved & only(index)) != 0; }
};

class RegisterAllocator {
 public:
  explicit RegisterAllocator(Program& program);
  void run();

 private:
  struct Candidate;

  // register_allocator.cpp: within a block.
  void allocate_block(LoweredBlock& block);
  void allocate_instruction(Instruction& instruction);
  RegisterSet save_for_stack_traces(const Instruction& instruction);
  RegisterSet place_operands(Instruction& instruction);
  void vacate(RegisterSet clobbers, RegisterSet unwanted);
  RegisterIndex choose_output_register(const Instruction& instruction, RegisterSet reusable,
                                       RegisterSet locked);
  RegisterIndex choose_among(RegisterSet available, VariableId variable) const;
  RegisterIndex evict_one(bool is_float, RegisterSet locked);
  void evict(RegisterIndex index);
  void save(VariableId variable, RegisterIndex from, const Block* block, std::vector<Move>& moves);
  bool try_save_before_loop(VariableId variable, const Block* block);
  void assign(RegisterIndex index, VariableId variable, bool is_saved);
  void release(RegisterIndex index);
  RegisterSet free_registers(VariableId variable) const;
  Location location_of(VariableId variable, RegisterIndex index) const;

  // register_allocator_edges.cpp: between blocks.
  void mark_live_in(const LoweredBlock& block);
  bool is_live_in(VariableId variable, const LoweredBlock& block) const {
    return live_in_marks_[variable] == &block;
  }
  RegisterState choose_entry_state(LoweredBlock& block);
  std::vector<Candidate> candidates_at_merge(LoweredBlock& block);
  std::vector<Candidate> candidates_at_loop(LoweredBlock& block);
  RegisterState seat(std::span<Candidate> candidates);
  void connect_predecessors(LoweredBlock& block);
  void connect(LoweredBlock& block, uint32_t predecessor_index);

  Program& program_;
  std::vector<RegisterState> entry_states_;  // by block
  std::vector<RegisterState> exit_states_;
  // By variable.
  std::vector<RegisterIndex> registers_;
  std::vector<RegisterIndex> web_registers_;  // where a member of the web was last put
  std::vector<Distance> next_uses_;
  std::vector<double> save_costs_;
  std::vector<const LoweredBlock*> live_in_marks_;

  const Block* block_ = nullptr;
  Distance position_ = 0;
  const Instruction* next_call_ = nullptr;  // in this block
  RegisterState state_;
  std::vector<Move> moves_;  // before the current instruction
};

}  // namespace hunch::internal::jit
