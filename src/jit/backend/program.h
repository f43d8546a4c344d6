// The back end's form of a function: for each node that needs code, an instruction that says what
// it wants of its operands. Each stage fills in more of it:
//
//   lower, compute_liveness, join_phi_webs, allocate_registers, assign_spill_slots,
//   clear_dead_locations, generate_code
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "jit/backend/conventions.h"
#include "jit/ir/graph.h"

namespace hunch::internal::jit {

using VariableId = uint32_t;
inline constexpr VariableId no_variable = 0;

// How many instructions lie before the next one that reads a value. A call, the way out of a loop
// and the way into cold code each count as `far`: a register is not worth holding across them.
using Distance = uint32_t;
inline constexpr Distance far = 1 << 12;
inline constexpr Distance never = 1 << 30;  // live, but only for deoptimization or the collector
inline constexpr Distance dead = UINT32_MAX;

struct Location {
  enum class Kind : uint8_t {
    Register,  // a `RegisterIndex`
    Slot,      // the spill slot of a variable
    Stack,     // an offset from the stack pointer
    Constant,  // bits
  };
  Kind kind = Kind::Constant;
  int64_t value = 0;

  static Location in_register(RegisterIndex index) { return {Kind::Register, index}; }
  static Location slot_of(VariableId variable) { return {Kind::Slot, variable}; }
  static Location on_stack(int32_t offset) { return {Kind::Stack, offset}; }
  static Location constant(uint64_t bits) { return {Kind::Constant, static_cast<int64_t>(bits)}; }

  bool operator==(const Location&) const = default;
  bool is_register() const { return kind == Kind::Register; }
  bool is_constant() const { return kind == Kind::Constant; }
  RegisterIndex index() const { return is_register() ? value : no_register; }
};

struct Move {
  Location to;
  Location from;
  // If this puts a variable in its own slot. The move is left out if its definition did so.
  VariableId saves = no_variable;
};

// Positions count through all the blocks in order, two for each instruction. The end is excluded.
struct LiveRange {
  uint32_t start;
  uint32_t end;
};

// A value that is assigned once.
struct Variable {
  const Block* block = nullptr;  // that defines it
  bool is_float = false;
  // No instruction defines a constant. It is made where a register wants it, and never saved.
  bool is_constant = false;
  bool meets_phi = false;  // it is a phi, or an input of one
  bool is_saved_at_definition = false;
  RegisterIndex hint = no_register;  // where a call or a return wants it
  uint64_t bits = 0;

  LiveRange extent = {UINT32_MAX, 0};  // holes included
  ArenaVector<LiveRange> ranges;       // if it meets a phi; last first
  // Variables that phis join, and whose lives do not overlap, form a web. They share a spill slot
  // and if possible a register, so that those phis cost nothing. This names one member for all.
  VariableId web = no_variable;

  // For the member that names a web.
  bool needs_slot = false;
  int32_t slot_offset = 0;

  // Where it is when no register holds it.
  Location home(VariableId self) const {
    return is_constant ? Location::constant(bits) : Location::slot_of(self);
  }
};

struct Use {
  enum class Policy : uint8_t {
    Register,
    Any,  // a register or a spill slot; without a variable, a constant
    // Memory at `displacement` from a register or, without a variable, from the start of the heap.
    Memory,
    RefMemory,  // the same where the register holds a `CellRef`
  };
  VariableId variable = no_variable;
  Policy policy = Policy::Any;
  // It is still needed after the output has been written, so the two cannot share a register.
  bool is_late = false;
  int32_t displacement = 0;
  Distance next_use = dead;  // from the start of the block
  Location location;
};

// A variable that has to exist, anywhere, while an instruction runs.
struct StateUse {
  VariableId variable;
  bool is_last = false;
};

// Which variable each register holds.
using RegisterFile = std::array<VariableId, register_index_count>;

// The test that a branch, a guard or a select computes for itself. Its operands come first.
struct FusedTest {
  const Node* node = nullptr;  // null if the first operand is a Boolean
  bool is_negated = false;
  bool is_swapped = false;  // the operands are in the other order
  Width width = Width::Bits32;
};

struct Instruction {
  const Node* node = nullptr;
  FusedTest test;
  // An input that it computes for itself, whose operands come last. Its processor chooses these.
  const Node* folded = nullptr;
  std::span<Use> uses;
  // Without those that a later state in the block keeps alive.
  std::span<StateUse> state_uses;
  VariableId output = no_variable;
  RegisterIndex output_register = no_register;  // set by lowering if there is no choice
  // Overwritten after the operands are read, and before the state is.
  RegisterSet clobbers = 0;

  uint32_t position = 0;  // as a `Distance` from the start of the block
  Distance output_next_use = dead;

  std::span<Move> moves_before;  // one after the other
  RegisterFile* registers_for_state = nullptr;
  bool has_live_floats = false;

  bool is_call() const { return (clobbers & float_registers) != 0; }
};

struct LiveVariable {
  VariableId variable;
  Distance next_use;
};

struct Phi {
  VariableId variable;
  std::span<Use> inputs;
  Distance next_use = dead;
  Location location;
};

struct LoweredBlock {
  const Block* block = nullptr;
  double frequency = 0;  // an estimate, where the function's entry is 1
  // Those of the first block have no inputs: they arrive in their locations.
  std::vector<Phi> phis;
  std::span<Instruction> instructions;

  std::vector<LiveVariable> live_in;  // without the phis
  RegisterSet occupied_on_entry = 0;
  std::vector<Move> final_moves;  // all at once, before a jump
};

struct LoopSummary {
  bool has_call = false;
  std::array<uint32_t, 2> pressure = {};  // the most variables live at once: general, float

  void add(const LoopSummary& part) {
    has_call |= part.has_call;
    pressure = {std::max(pressure[0], part.pressure[0]), std::max(pressure[1], part.pressure[1])};
  }
};

struct Program {
  explicit Program(Graph& source) : graph(source) {}

  LoweredBlock& lowered(const Block* block) { return blocks[block->order]; }
  Variable& web_of(VariableId variable) { return variables[variables[variable].web]; }
  bool reads_on_entry(Register arrives_in) const {
    return entry_variables[index_of(arrives_in)] != no_variable;
  }
  // Whether recursive calls need not pass the callee.
  bool omits_callee() const { return constant_self != nullptr && !reads_on_entry(callee_register); }
  // Turns a `Slot` into a `Stack` location, once slots are assigned.
  Location resolve(Location location) {
    if (location.kind != Location::Kind::Slot) return location;
    HUNCH_ASSERT(web_of(location.value).needs_slot);
    return Location::on_stack(web_of(location.value).slot_offset);
  }

  Graph& graph;
  std::vector<LoweredBlock> blocks;
  std::vector<Variable> variables;
  std::vector<VariableId> variable_of_node;
  std::vector<LoopSummary> loops;

  RegisterFile entry_variables = {};
  const Node* constant_self = nullptr;  // the callee of recursive calls, if it is a constant
  bool has_calls = false;
  bool may_run_script = false;
  bool uses_floats = false;
  uint32_t outgoing_size = 0;
  int32_t slots_end = 0;  // of the outgoing arguments and the spill slots
  uint32_t frame_size = 0;
  // Its return address stays in the link register, and it has a frame only while it calls a stub.
  bool is_frameless = false;
};

void lower(Program& program);
void compute_liveness(Program& program);
void join_phi_webs(Program& program);
void allocate_registers(Program& program);
void assign_spill_slots(Program& program);
void clear_dead_locations(Program& program);

}  // namespace hunch::internal::jit
