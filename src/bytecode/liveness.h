// Finds a function's basic blocks and loops, and which registers each instruction still needs.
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
// the new.target register.
class Liveness {
 public:
  Liveness(Arena& arena, const FunctionBytecode& function);

  const BitSet& live_before(uint32_t offset) const;
  // On any way out of the instruction.
  const BitSet& live_after(uint32_t offset) const;

  // The loop that starts exactly here, or null.
  const LoopInfo* loop_at(uint32_t offset) const;
  // The innermost loop that holds this instruction, or null.
  const LoopInfo* loop_around(uint32_t offset) const;
};

}  // namespace hunch::internal::bytecode
