// A function's instructions before they are encoded, when jumps still name labels.
#pragma once

#include <array>
#include <cstdint>

#include "base/arena.h"
#include "bytecode/function_bytecode.h"

namespace hunch::internal::bytecode {

struct Label {
  static constexpr uint32_t none = UINT32_MAX;

  bool exists() const { return id != none; }
  bool operator==(const Label&) const = default;

  uint32_t id = none;
};

struct DraftInstruction {
  enum class Role : uint8_t {
    Ordinary,
    Omitted,
    // These are `Nop`s that mark a place.
    LoopHeader,
    Entry,  // where registers get their starting values
  };

  const OpInfo& info() const { return info_of(op); }
  bool has_output() const { return info().has_output(); }
  bool has_target() const { return info().has_target(); }
  Label target() const { return {static_cast<uint32_t>(operands[info().operand_count - 1])}; }
  void set_target(Label label) {
    operands[info().operand_count - 1] = static_cast<int32_t>(label.id);
  }

  Op op;
  Role role;
  Label handler;
  // As in the op's row. That of an `InList` is its length; those of slots are not used.
  std::array<int32_t, OpInfo::max_operands> operands;
  uint32_t list_start;  // in `Draft::lists`
  SourcePosition position;
};

struct DraftSwitch {
  int32_t low = 0;
  // It leads to `Resume`s, which are reachable only if their `Suspend` is.
  bool is_for_resuming = false;
  ArenaVector<Label> targets;
};

struct Draft {
  // Registers from here up are numbered after all the others, once those have been counted.
  static constexpr int32_t first_late_register = 1 << 16;

  ArenaVector<DraftInstruction> instructions;
  ArenaVector<int32_t> lists;
  ArenaVector<uint32_t> labels;  // the index of the instruction at each
  ArenaVector<DraftSwitch> switches;
  uint32_t register_count = 0;
  uint32_t late_register_count = 0;
  // The registers that start as undefined. In a function that does not suspend, each is given its
  // value only if some path reads it before writing it.
  Register first_undefined_register = 0;
  Register end_of_undefined_registers = 0;
  bool suspends = false;  // then all from the first one up start as undefined
};

}  // namespace hunch::internal::bytecode
