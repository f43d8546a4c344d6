// Walks the dominator tree, for passes that keep facts which hold in the blocks that a block
// dominates.
#pragma once

#include <utility>
#include <vector>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

// Calls `enter(block)`, which returns a mark, then visits the blocks that it dominates, and then
// calls `leave(mark)`. Every block is entered after all of its predecessors but a back edge.
template <typename Enter, typename Leave>
void walk_dominator_tree(const Graph& graph, Enter enter, Leave leave) {
  std::vector<Block*> first_child(graph.blocks.size());
  std::vector<Block*> next_sibling(graph.blocks.size());
  for (size_t i = graph.blocks.size(); i-- > 1;) {
    Block* block = graph.blocks[i];
    next_sibling[i] = std::exchange(first_child[block->dominator->order], block);
  }
  std::vector<std::pair<Block*, decltype(enter(graph.blocks[0]))>> path;
  for (Block* block = graph.blocks[0]; block != nullptr || !path.empty();) {
    if (block != nullptr) {
      path.emplace_back(block, enter(block));
      block = first_child[block->order];
    } else {
      leave(path.back().second);
      block = next_sibling[path.back().first->order];
      path.pop_back();
    }
  }
}

// A fact for each node, whose changes can be taken back.
template <typename Fact>
class ScopedFacts {
 public:
  const Fact& of(const Node* node) const {
    return node->id < facts_.size() ? facts_[node->id] : unknown_;
  }
  Fact& change(const Node* node) {
    if (node->id >= facts_.size()) facts_.resize(node->id * 2 + 1);
    undo_.emplace_back(node->id, facts_[node->id]);
    return facts_[node->id];
  }

  size_t mark() const { return undo_.size(); }
  void rewind(size_t mark) {
    for (; undo_.size() > mark; undo_.pop_back()) facts_[undo_.back().first] = undo_.back().second;
  }

 private:
  const Fact unknown_ = {};
  std::vector<Fact> facts_;
  std::vector<std::pair<uint32_t, Fact>> undo_;
};

// The branch that alone leads to this block, or null.
inline Node* branch_into(const Block* block) {
  if (block->predecessors.size() != 1) return nullptr;
  Node* last = block->predecessors[0]->terminator();
  return last->op == Op::Branch ? last : nullptr;
}

}  // namespace hunch::internal::jit
