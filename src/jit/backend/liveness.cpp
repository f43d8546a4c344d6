// Finds where each variable is live, and how far away its next use is.
//
// Blocks are visited backwards. Loops are reducible and contiguous, so two visits are enough for
// those in a loop: after the first, each header knows what is live around its back edge.
#include <algorithm>
#include <ranges>

#include "jit/backend/program.h"

namespace hunch::internal::jit {

namespace {

Distance add_distance(Distance distance, Distance more) {
  return distance >= never ? never : std::min(distance + more, never - 1);
}

class LivenessAnalysis {
 public:
  explicit LivenessAnalysis(Program& program)
      : program_(program),
        next_uses_(program.variables.size(), dead),
        range_ends_(program.variables.size()) {}

  void run();

 private:
  void number_instructions();
  void visit_loop_nest(const Loop* outermost);
  void inherit_from_outer_loop(const Loop* loop);
  void visit_block(LoweredBlock& block);
  void add_successor(const Block* from, const Block* to, uint32_t end);
  void visit_instruction(Instruction& instruction, uint32_t position);

  void make_live(VariableId variable, Distance next_use, uint32_t end);
  Distance define(VariableId variable, uint32_t position);
  std::vector<LiveVariable> take_live_variables(uint32_t position);

  Program& program_;
  std::vector<uint32_t> block_starts_;
  bool is_final_visit_ = true;

  std::vector<Distance> next_uses_;
  std::vector<uint32_t> range_ends_;
  std::vector<VariableId> live_;  // and some that no longer are
  std::array<uint32_t, 2> pressure_ = {};
  LoopSummary block_summary_;
};

void LivenessAnalysis::run() {
  number_instructions();
  program_.loops.resize(program_.graph.loops.size());
  for (size_t order = program_.blocks.size(); order-- > 0;) {
    const Loop* loop = program_.blocks[order].block->loop;
    if (loop == nullptr) {
      visit_block(program_.blocks[order]);
      continue;
    }
    while (loop->parent != nullptr) loop = loop->parent;
    visit_loop_nest(loop);
    order = loop->header->order;
  }
  HUNCH_CHECK(program_.blocks[0].live_in.empty());

  for (const Loop* loop : std::views::reverse(program_.graph.loops)) {
    if (loop->parent != nullptr)
      program_.loops[loop->parent->index].add(program_.loops[loop->index]);
  }
}

void LivenessAnalysis::number_instructions() {
  uint32_t start = 0;
  for (LoweredBlock& block : program_.blocks) {
    block_starts_.push_back(start);
    start += 2 * (block.instructions.size() + 1);
    Distance position = 0;
    for (Instruction& instruction : block.instructions) {
      instruction.position = position;
      position = add_distance(position, instruction.is_call() ? far : 1);
    }
  }
  block_starts_.push_back(start);
}

void LivenessAnalysis::visit_loop_nest(const Loop* outermost) {
  uint32_t first = outermost->header->order;
  auto blocks = std::span(program_.blocks)
                    .subspan(first, outermost->header->predecessors[1]->order + 1 - first);
  is_final_visit_ = false;
  for (LoweredBlock& block : std::views::reverse(blocks)) visit_block(block);
  for (const LoweredBlock& block : blocks.subspan(1)) {
    if (block.block->is_loop_header()) inherit_from_outer_loop(block.block->loop);
  }
  is_final_visit_ = true;
  for (LoweredBlock& block : std::views::reverse(blocks)) visit_block(block);
}

// What is live around a loop is live everywhere in it.
void LivenessAnalysis::inherit_from_outer_loop(const Loop* loop) {
  std::vector<LiveVariable>& live_in = program_.lowered(loop->header).live_in;
  for (auto [variable, next_use] : live_in) make_live(variable, next_use, 0);
  for (auto [variable, next_use] : program_.lowered(loop->parent->header).live_in) {
    make_live(variable, add_distance(next_use, far), 0);
  }
  live_in = take_live_variables(0);
}

void LivenessAnalysis::visit_block(LoweredBlock& lowered) {
  const Block* block = lowered.block;
  uint32_t start = block_starts_[block->order];
  uint32_t position = block_starts_[block->order + 1];
  block_summary_ = {};
  for (const Block* successor : block->successors) add_successor(block, successor, position);
  for (Instruction& instruction : std::views::reverse(lowered.instructions)) {
    position -= 2;
    visit_instruction(instruction, position);
  }
  for (Phi& phi : lowered.phis) phi.next_use = define(phi.variable, start);
  for (VariableId variable : live_) {
    const Variable& candidate = program_.variables[variable];
    if (candidate.is_constant && candidate.block == block) define(variable, start);
  }
  lowered.live_in = take_live_variables(start);

  if (!is_final_visit_ || block->loop == nullptr) return;
  if (!block->is_cold || block->loop->header->is_cold) {
    program_.loops[block->loop->index].add(block_summary_);
  }
}

void LivenessAnalysis::add_successor(const Block* from, const Block* to, uint32_t end) {
  Distance distance = program_.lowered(from).instructions.back().position + 1;
  bool leaves_loop = from->loop != nullptr && !from->loop->contains(to);
  if (leaves_loop || (to->is_cold && !from->is_cold)) distance = add_distance(distance, far);

  const LoweredBlock& successor = program_.lowered(to);
  for (auto [variable, next_use] : successor.live_in) {
    make_live(variable, add_distance(next_use, distance), end);
  }
  if (successor.phis.empty()) return;
  uint32_t index = to->predecessor_index(from);
  for (const Phi& phi : successor.phis) {
    make_live(phi.inputs[index].variable, add_distance(phi.next_use, distance), end);
  }
}

void LivenessAnalysis::visit_instruction(Instruction& instruction, uint32_t position) {
  if (instruction.output != no_variable) {
    instruction.output_next_use = define(instruction.output, position + 1);
  }
  for (Use& use : instruction.uses) use.next_use = next_uses_[use.variable];
  for (StateUse& use : instruction.state_uses) use.is_last = next_uses_[use.variable] == dead;

  for (const Use& use : instruction.uses) {
    make_live(use.variable, instruction.position, position + 1);
  }
  for (const StateUse& use : instruction.state_uses) make_live(use.variable, never, position + 1);
  block_summary_.add({instruction.is_call(), pressure_});
}

void LivenessAnalysis::make_live(VariableId variable, Distance next_use, uint32_t end) {
  if (variable == no_variable) return;
  if (next_uses_[variable] == dead) {
    live_.push_back(variable);
    range_ends_[variable] = end;
    pressure_[program_.variables[variable].is_float]++;
  }
  next_uses_[variable] = std::min(next_uses_[variable], next_use);
}

// Ends the backward walk of a variable's life in this block, and returns its first use.
Distance LivenessAnalysis::define(VariableId id, uint32_t position) {
  Variable& variable = program_.variables[id];
  Distance next_use = std::exchange(next_uses_[id], dead);
  if (next_use != dead) pressure_[variable.is_float]--;
  if (!is_final_visit_) return next_use;

  LiveRange range = {position, next_use != dead ? range_ends_[id] : position + 1};
  variable.extent = {range.start, std::max(variable.extent.end, range.end)};
  if (!variable.meets_phi) return next_use;
  if (!variable.ranges.empty() && variable.ranges.back().start == range.end) {
    variable.ranges.back().start = range.start;
  } else {
    variable.ranges.push_back(program_.graph.arena, range);
  }
  return next_use;
}

std::vector<LiveVariable> LivenessAnalysis::take_live_variables(uint32_t position) {
  std::vector<LiveVariable> taken;
  taken.reserve(pressure_[0] + pressure_[1]);
  for (VariableId variable : live_) {
    if (next_uses_[variable] != dead) taken.push_back({variable, define(variable, position)});
  }
  live_.clear();
  return taken;
}

}  // namespace

void compute_liveness(Program& program) { LivenessAnalysis(program).run(); }

}  // namespace hunch::internal::jit
