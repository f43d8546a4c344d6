// Finds a function's jump targets and loops, and which registers each instruction still needs.
#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/bit_set.h"
#include "bytecode/function_bytecode.h"

namespace hunch::internal::bytecode {

struct LoopInfo {
  uint32_t header;   // the offset of its first instruction
  uint32_t end;      // the offset after its `Loop` instruction
  LoopInfo* parent;  // null for an outermost loop
  bool has_inner_loops;
  BitSet assigned;  // the registers that it writes; all of them if it holds a `Resume`
};

// A register that an instruction's handler reads is live before and after the instruction, even if
// it is the output. What is live after a `Resume` is live before its `Suspend`, and is not live
// before the `Resume`. The callee register is always live, and in a function that suspends, so is
// the new.target register. On the way from a generator's entry to a `Resume`, the registers that a
// loop needs are live at its header although nothing has written them; no instruction reads them.
class Liveness {
 public:
  Liveness(Arena& arena, const FunctionBytecode& function);

  const BitSet& live_before(uint32_t offset) const { return *facts_at(offset).before; }
  // On any way out of the instruction.
  const BitSet& live_after(uint32_t offset) const { return *facts_at(offset).after; }

  // Whether a jump, a switch or an exception can lead here.
  bool is_jump_target(uint32_t offset) const { return facts_at(offset).is_jump_target; }
  // Null also for an instruction that cannot throw.
  const Handler* handler_for(uint32_t offset) const { return facts_at(offset).handler; }

  // The loop that starts exactly here, or null.
  const LoopInfo* loop_at(uint32_t offset) const {
    const LoopInfo* loop = loop_around(offset);
    return loop != nullptr && loop->header == offset ? loop : nullptr;
  }
  // The innermost loop that holds this instruction, or null.
  const LoopInfo* loop_around(uint32_t offset) const { return facts_at(offset).loop; }

 private:
  class Analysis;

  // Equal sets are shared, which keeps a function with many registers small.
  struct Facts {
    uint32_t offset;
    bool is_jump_target;
    const Handler* handler;
    LoopInfo* loop;
    const BitSet* before;
    const BitSet* after;
  };

  Facts& facts_at(uint32_t offset) const { return facts_[index_of_offset_[offset]]; }

  std::span<Facts> facts_;  // one per instruction
  std::span<uint32_t> index_of_offset_;
};

}  // namespace hunch::internal::bytecode
