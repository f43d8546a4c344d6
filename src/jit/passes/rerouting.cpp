#include "jit/passes/rerouting.h"

namespace hunch::internal::jit {

void Rerouter::route_all_uses() {
  for (Block* block : graph_.blocks) route_uses(block);
  while (!unfinished_phis_.empty()) {
    auto [phi, value] = unfinished_phis_.back();
    unfinished_phis_.pop_back();
    for (Block* predecessor : phi->block->predecessors)
      phi->inputs.push_back(graph_.arena, value_in(predecessor, value));
  }
}

void Rerouter::route_uses(Block* block) {
  // Routing adds phis to this block too; those are filled in later.
  for (uint32_t p = 0; p < block->phis.size(); p++) {
    Node* phi = block->phis[p];
    for (uint32_t i = 0; i < phi->inputs.size(); i++)
      phi->inputs[i] = value_in(block->predecessors[i], phi->inputs[i]);
  }
  for (Node* node : graph_.take_nodes(block)) {
    node->for_each_use([&](Node*& input) { input = value_in(block, input); });
    graph_.append(block, node);
  }
}

Node* Rerouter::value_in(Block* block, Node* value) {
  Block* arrival = value->is_constant() ? nullptr : arrival_of(value, block);
  if (arrival == nullptr) return value;
  if (is_copied(value)) {
    Node* copy = graph_.clone(value);
    for (Node*& input : copy->inputs) input = value_in(block, input);
    graph_.place(block, copy);
    return copy;
  }
  Node*& phi = phis_[uint64_t{arrival->id} << 32 | value->id];
  if (phi == nullptr) {
    phi = graph_.make_phi(arrival, value->representation);
    unfinished_phis_.emplace_back(phi, value);
  }
  // It may have arrived in another region.
  return value_in(block, phi);
}

Block* Rerouter::add_block_between(Block* from, Block* to) {
  Block* between = graph_.make_block();
  between->is_cold = to->is_cold;
  between->predecessors.push_back(graph_.arena, from);
  graph_.append(between, graph_.make_node(Op::Jump, {}));
  graph_.connect(between, to);
  return between;
}

}  // namespace hunch::internal::jit
