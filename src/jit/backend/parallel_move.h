// Emits moves between registers and the stack, singly or as if all at once.
#pragma once

#include <span>
#include <vector>

#include "assembler/assembler.h"
#include "jit/backend/program.h"

namespace hunch::internal::jit {

// The location is not a `Slot`. A constant becomes an immediate.
Operand operand_at(Location location);

// It leaves the flags alone, and overwrites both scratch registers.
class MoveEmitter {
 public:
  explicit MoveEmitter(Assembler& masm) : masm_(masm) {}

  void emit(Location to, Location from);
  // No two moves have the same destination. Takes time linear in their number.
  void emit_parallel(std::span<Move> moves);

 private:
  struct Traffic {
    uint32_t readers = 0;
    Move* writer = nullptr;
  };

  Traffic& traffic_at(Location location);
  void emit_chain(Move* move);

  Assembler& masm_;
  std::vector<Traffic> traffic_;  // by register, then by stack slot
};

}  // namespace hunch::internal::jit
