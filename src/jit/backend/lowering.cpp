// The walk over the graph that lowers it, and the making of variables.
#include "jit/backend/lowering.h"

#include <algorithm>
#include <ranges>

#include "bytecode/ops.h"
#include "jit/deopt/state_nodes.h"

namespace hunch::internal::jit {

namespace {

constexpr double iterations_per_loop = 8;
constexpr double cold_share = 0.001;
constexpr uint32_t max_constants_per_loop = std::popcount(general_registers) * 2 / 3;

bool leaves_loop(const Block* from, const Block* to) {
  return from->loop != nullptr && !from->loop->contains(to);
}

double weight_of_edge(const Block* from, const Block* to) {
  if (to->is_cold && !from->is_cold) return cold_share;
  return leaves_loop(from, to) ? 1 / (iterations_per_loop - 1) : 1;
}

bool is_same_as_input(const Node* node) {
  return node->op == Op::BooleanToInt32 && !node->inputs[0]->is_constant();
}

}  // namespace

Lowering::Lowering(Program& program)
    : program_(program),
      graph_(program.graph),
      use_counts_(graph_.node_count()),
      epochs_(graph_.node_count()),
      kept_alive_in_(graph_.node_count()),
      loop_constant_counts_(graph_.loops.size()) {}

void Lowering::run() {
  program_.blocks.resize(graph_.blocks.size());
  program_.variables.resize(no_variable + 1);
  program_.variable_of_node.resize(graph_.node_count());
  count_uses();
  estimate_frequencies();
  for (const Block* block : graph_.blocks) lower_phis(block);
  for (const Block* block : std::views::reverse(graph_.blocks)) lower_block(block);
}

void Lowering::count_uses() {
  uint32_t epoch = 0;
  std::vector<bool> is_counted(graph_.node_count());
  auto count = [&](const Node* input) { use_counts_[input->id]++; };
  for (const Block* block : graph_.blocks) {
    epoch++;
    for (const Node* phi : block->phis) std::ranges::for_each(phi->inputs, count);
    for (const Node* node : block->nodes) {
      if (node->has_trait(State)) continue;
      std::ranges::for_each(node->inputs, count);
      for (const Node* state = node->state; state != nullptr && !is_counted[state->id];
           state = next_state(state)) {
        is_counted[state->id] = true;
        std::ranges::for_each(values_of_state(state), count);
      }
      if (node->op == Op::Store || node->writes() != no_heaps || node->has_trait(MayCollect)) {
        epoch++;
      }
      epochs_[node->id] = epoch;
    }
  }
}

void Lowering::estimate_frequencies() {
  program_.blocks[0].frequency = 1;
  for (const Block* block : graph_.blocks) {
    LoweredBlock& lowered = program_.lowered(block);
    lowered.block = block;
    if (block->is_loop_header()) lowered.frequency *= iterations_per_loop;
    lowered.frequency = std::clamp(lowered.frequency, 1e-30, 1e30);
    double total = 0;
    for (const Block* successor : block->successors) total += weight_of_edge(block, successor);
    for (const Block* successor : block->successors) {
      if (successor->order <= block->order) continue;
      double share = weight_of_edge(block, successor) / total;
      program_.lowered(successor).frequency += lowered.frequency * share;
    }
  }
}

void Lowering::lower_phis(const Block* block) {
  for (const Node* node : block->phis) {
    uses_.clear();
    for (const Node* input : node->inputs) {
      program_.variables[use_any(input).variable].meets_phi = true;
    }
    VariableId variable = variable_for(node);
    program_.variables[variable].meets_phi = true;
    program_.lowered(block).phis.push_back({variable, graph_.arena.copy<Use>(uses_)});
  }
}

void Lowering::lower_block(const Block* block) {
  block_ = block;
  std::span<Instruction> instructions = graph_.arena.make_array<Instruction>(block->nodes.size());
  size_t first = instructions.size();
  for (const Node* node : std::views::reverse(block->nodes.span())) {
    if (node->has_trait(State) || is_same_as_input(node)) continue;
    if (arrival_register(node) != Register::None) continue;
    VariableId output = program_.variable_of_node[node->id];
    bool has_effects = node->has_trait(Required | MayDeoptimize) || node->op == Op::CallHelper;
    if (output == no_variable && !has_effects) continue;

    instruction_ = {.node = node};
    uses_.clear();
    state_uses_.clear();
    if (node->representation != Representation::None) instruction_.output = variable_for(node);
    lower_node(node);
    if (needs_state(node)) keep_state_alive(node->state);
    instruction_.uses = graph_.arena.copy<Use>(uses_);
    instruction_.state_uses = graph_.arena.copy<StateUse>(state_uses_);
    instructions[--first] = instruction_;
  }
  program_.lowered(block).instructions = instructions.subspan(first);
}

void Lowering::keep_alive(const Node* value) {
  if (value->is_constant() || value->op == Op::VirtualObject) return;
  if (std::exchange(kept_alive_in_[value->id], block_) == block_) return;
  state_uses_.push_back({variable_for(value)});
}

void Lowering::keep_state_alive(const Node* state) {
  for (; state != nullptr; state = next_state(state)) {
    if (std::exchange(kept_alive_in_[state->id], block_) == block_) return;
    for (const Node* value : values_of_state(state)) keep_alive(value);
  }
}

VariableId Lowering::make_variable(const Block* block, bool is_float) {
  auto id = static_cast<VariableId>(program_.variables.size());
  program_.variables.push_back({.block = block, .is_float = is_float, .web = id});
  program_.uses_floats |= is_float;
  return id;
}

VariableId Lowering::variable_for(const Node* node) {
  VariableId& variable = program_.variable_of_node[node->id];
  if (variable != no_variable) return variable;
  if (is_same_as_input(node)) return variable = variable_for(node->inputs[0]);
  Register arrives_in = arrival_register(node);
  if (arrives_in != Register::None) return variable = entry_variable(arrives_in);
  return variable = make_variable(node->block, node->representation == Representation::Float64);
}

// A constant lives for one block, or for a whole innermost loop, where it can stay in a register.
// Longer lives would make liveness quadratic.
VariableId Lowering::constant_variable(uint64_t bits, bool is_float) {
  const Block* owner = block_;
  if (const Loop* loop = block_->loop; loop && !loop->has_inner_loops && !block_->is_cold) {
    const Block* before_loop = loop->header->predecessors[0];
    if (constants_.contains({before_loop->id, bits, is_float}) ||
        loop_constant_counts_[loop->index]++ < max_constants_per_loop) {
      owner = before_loop;
    }
  }
  VariableId& id = constants_[{owner->id, bits, is_float}];
  if (id == no_variable) {
    id = make_variable(owner, is_float);
    program_.variables[id].is_constant = true;
    program_.variables[id].bits = bits;
  }
  return id;
}

VariableId Lowering::entry_variable(Register arrives_in) {
  VariableId& id = program_.entry_variables[index_of(arrives_in)];
  if (id == no_variable) {
    id = make_variable(graph_.blocks[0], false);
    program_.blocks[0].phis.push_back(
        {.variable = id, .location = Location::in_register(index_of(arrives_in))});
  }
  return id;
}

Register Lowering::arrival_register(const Node* node) const {
  if (graph_.is_loop_entry) return Register::None;
  if (node->op == Op::ArgumentCount) return count_register;
  if (node->op != Op::Parameter) return Register::None;
  auto index = node->payload<uint32_t>();
  if (index == bytecode::callee_register) return callee_register;
  if (index == bytecode::this_register) return this_register;
  if (index == bytecode::new_target_register) return new_target_register;
  HUNCH_ASSERT(index >= bytecode::first_parameter_register);
  index -= bytecode::first_parameter_register;
  return index < register_argument_count ? argument_registers[index] : Register::None;
}

}  // namespace hunch::internal::jit
