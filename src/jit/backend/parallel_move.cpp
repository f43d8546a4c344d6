// Orders simultaneous moves so that none overwrites what another has yet to read.
#include "jit/backend/parallel_move.h"

namespace hunch::internal::jit {

Operand operand_at(Location location) {
  HUNCH_ASSERT(location.kind != Location::Kind::Slot);
  if (location.is_register()) return register_at(location.index());
  if (location.is_constant()) return location.value;
  return Address(stack_pointer, static_cast<int32_t>(location.value));
}

void MoveEmitter::emit(Location to, Location from) {
  if (to == from) return;
  Operand destination = operand_at(to);
  Operand source = operand_at(from);
  if (destination.is_float_register() || source.is_float_register()) {
    masm_.move_double(destination, source);
  } else if (destination.is_address() && source.is_address()) {
    // The general scratch register may be holding a value of a cycle.
    masm_.move_double(scratch_float_register, source);
    masm_.move_double(destination, scratch_float_register);
  } else {
    masm_.move64(destination, source);
  }
}

MoveEmitter::Traffic& MoveEmitter::traffic_at(Location location) {
  size_t index =
      location.is_register() ? location.index() : register_index_count + location.value / word_size;
  if (index >= traffic_.size()) traffic_.resize(index + 1);
  return traffic_[index];
}

// Emits a move whose destination nothing reads, and then each move that was waiting for it.
void MoveEmitter::emit_chain(Move* move) {
  while (move != nullptr) {
    emit(move->to, move->from);
    traffic_at(move->to).writer = nullptr;
    Traffic& source = traffic_at(move->from);
    move = --source.readers == 0 ? source.writer : nullptr;
  }
}

void MoveEmitter::emit_parallel(std::span<Move> moves) {
  for (Move& move : moves) {
    if (move.from.is_constant() || move.from == move.to) continue;
    traffic_at(move.from).readers++;
    traffic_at(move.to).writer = &move;
  }
  for (Move& move : moves) {
    Traffic& destination = traffic_at(move.to);
    if (destination.writer == &move && destination.readers == 0) emit_chain(&move);
  }
  // Only cycles are left. Each is opened by setting one value aside.
  for (Move& move : moves) {
    if (traffic_at(move.to).writer != &move) continue;
    Location aside = Location::in_register(index_of(scratch_register));
    Move opening = {aside, std::exchange(move.from, aside)};
    traffic_at(aside).readers++;
    emit_chain(&opening);
  }
  for (const Move& move : moves) {
    if (move.from.is_constant()) emit(move.to, move.from);
  }
}

}  // namespace hunch::internal::jit
