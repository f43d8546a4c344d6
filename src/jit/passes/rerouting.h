// For passes that give a region of the graph a second way round or through it. First each value
// leaves the region through a phi where paths from the region arrive. Then the new way needs only
// to add an input to each of those phis.
#pragma once

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

class Rerouter {
 protected:
  explicit Rerouter(Graph& graph) : graph_(graph) {}
  ~Rerouter() = default;

  // Null if the value does not leave such a region on its way to this block. Otherwise the block
  // that dominates this one, and whose own dominator is in the region.
  virtual Block* arrival_of(const Node* value, Block* block) const = 0;
  // Whether the value is made again where it is used, as a state must be.
  virtual bool is_copied(const Node* value) const = 0;

  void route_all_uses();
  // The edge must have been taken out of `to`, and the result takes its place in `from`.
  Block* add_block_between(Block* from, Block* to);

  Graph& graph_;

 private:
  void route_uses(Block* block);
  Node* value_in(Block* block, Node* value);

  std::unordered_map<uint64_t, Node*> phis_;  // by block and value
  std::vector<std::pair<Node*, Node*>> unfinished_phis_;
};

}  // namespace hunch::internal::jit
