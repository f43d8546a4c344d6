// The collector takes any register or stack slot for a root. One that a loop never writes would
// keep what it last held for as long as the loop runs, such as the head of a list that the loop is
// working through. So the way into a loop that allocates clears those that are dead.
#include <set>

#include "jit/backend/program.h"

namespace hunch::internal::jit {

namespace {

// A large frame is seldom that of a loop which runs long without returning.
constexpr int32_t max_cleared_slots = 32;

bool may_allocate(const Graph& graph, const Loop* loop) {
  for (uint32_t i = loop->header->order; i <= loop->header->predecessors[1]->order; i++) {
    for (const Node* node : graph.blocks[i]->nodes) {
      if (node->op == Op::Allocate || node->has_trait(MayThrow)) return true;
    }
  }
  return false;
}

std::set<int32_t> live_slots(Program& program, const LoweredBlock& header) {
  std::set<int32_t> offsets;
  auto add = [&](VariableId variable) {
    const Variable& web = program.web_of(variable);
    if (web.needs_slot) offsets.insert(web.slot_offset);
  };
  for (const LiveVariable& live : header.live_in) add(live.variable);
  for (const Phi& phi : header.phis) add(phi.variable);
  return offsets;
}

}  // namespace

void clear_dead_locations(Program& program) {
  for (const Loop* loop : program.graph.loops) {
    if (loop->parent != nullptr || !may_allocate(program.graph, loop)) continue;
    const LoweredBlock& header = program.lowered(loop->header);
    std::vector<Move>& moves = program.lowered(loop->header->predecessors[0]).final_moves;
    for_each_register(general_registers & ~header.occupied_on_entry, [&](RegisterIndex index) {
      moves.push_back({Location::in_register(index), Location::constant(0)});
    });
    std::set<int32_t> live = live_slots(program, header);
    int32_t end = std::min(program.slots_end, max_cleared_slots * word_size);
    for (int32_t offset = 0; offset < end; offset += word_size) {
      if (!live.contains(offset))
        moves.push_back({Location::on_stack(offset), Location::constant(0)});
    }
  }
}

}  // namespace hunch::internal::jit
