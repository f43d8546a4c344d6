// The collector takes any register or stack slot for a root. One that a loop never writes would
// keep what it last held for as long as the loop runs, such as the head of a list that the loop is
// working through. So the way into a loop that allocates clears those that are dead.
#include <set>

#include "jit/backend/program.h"

namespace hunch::internal::jit {

namespace {

// Keeps the code linear in the size of the function. Those written last are cleared first.
constexpr size_t max_cleared_slots = 32;

bool may_allocate(const Graph& graph, const Loop* loop) {
  for (uint32_t i = loop->header->order; i <= loop->header->predecessors[1]->order; i++) {
    for (const Node* node : graph.blocks[i]->nodes) {
      if (node->op == Op::Allocate || node->has_trait(MayThrow)) return true;
    }
  }
  return false;
}

RegisterSet registers_written_by(const LoweredBlock& block) {
  RegisterSet written = 0;
  auto add = [&](std::span<const Move> moves) {
    for (const Move& move : moves) written |= only(move.to.index());
  };
  for (const Instruction& instruction : block.instructions) {
    written |= only(instruction.output_register);
    add(instruction.moves_before);
  }
  add(block.final_moves);
  return written;
}

class Clearer {
 public:
  explicit Clearer(Program& program) : program_(program), slots_written_(program.blocks.size()) {
    for (VariableId id = 1; id < program.variables.size(); id++) {
      const Variable& variable = program.variables[id];
      if (!variable.is_float && variable.block != nullptr && program.web_of(id).needs_slot)
        slots_written_[variable.block->order].push_back(program.web_of(id).slot_offset);
    }
    for (const LoweredBlock& block : program.blocks)
      registers_written_.push_back(registers_written_by(block));
  }

  void clear_before(const Loop* loop) {
    std::vector<Move>& moves = program_.lowered(loop->header->predecessors[0]).final_moves;
    for_each_register(stale_registers(loop), [&](RegisterIndex index) {
      moves.push_back({Location::in_register(index), Location::constant(0)});
    });
    for (int32_t offset : stale_slots(loop))
      moves.push_back({Location::on_stack(offset), Location::constant(0)});
  }

 private:
  // An outermost loop also finds what other frames left. An inner one finds only what its parent
  // has written.
  RegisterSet stale_registers(const Loop* loop) const {
    RegisterSet stale = loop->parent == nullptr ? general_registers : 0;
    if (loop->parent != nullptr) {
      for (uint32_t i = loop->parent->header->order; i < loop->header->order; i++)
        stale |= registers_written_[i];
    }
    // What each round overwrites needs no clearing.
    for (const Block* block = loop->header->predecessors[1]; block != loop->header->dominator;
         block = block->dominator) {
      stale &= ~registers_written_[block->order];
    }
    return stale & general_registers & ~program_.lowered(loop->header).occupied_on_entry;
  }

  std::set<int32_t> stale_slots(const Loop* loop) const {
    std::set<int32_t> live = live_slots(program_.lowered(loop->header));
    std::set<int32_t> stale;
    auto add = [&](int32_t offset) {
      if (stale.size() < max_cleared_slots && !live.contains(offset)) stale.insert(offset);
    };
    uint32_t first = loop->parent == nullptr ? 0 : loop->parent->header->order;
    for (uint32_t i = loop->header->order; i > first && stale.size() < max_cleared_slots; i--)
      std::ranges::for_each(slots_written_[i - 1], add);
    auto end =
        loop->parent == nullptr ? program_.slots_end : static_cast<int32_t>(program_.outgoing_size);
    for (int32_t offset = 0; offset < end; offset += word_size) add(offset);
    return stale;
  }

  std::set<int32_t> live_slots(const LoweredBlock& header) const {
    std::set<int32_t> offsets;
    auto add = [&](VariableId variable) {
      const Variable& web = program_.web_of(variable);
      if (web.needs_slot) offsets.insert(web.slot_offset);
    };
    for (const LiveVariable& live : header.live_in) add(live.variable);
    for (const Phi& phi : header.phis) add(phi.variable);
    return offsets;
  }

  Program& program_;
  // For each block.
  std::vector<std::vector<int32_t>> slots_written_;
  std::vector<RegisterSet> registers_written_;
};

}  // namespace

void clear_dead_locations(Program& program) {
  if (program.graph.loops.empty()) return;
  Clearer clearer(program);
  for (const Loop* loop : program.graph.loops) {
    if (may_allocate(program.graph, loop)) clearer.clear_before(loop);
  }
}

}  // namespace hunch::internal::jit
