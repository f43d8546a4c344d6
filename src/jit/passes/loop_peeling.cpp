// Runs the first iteration of an inner loop in a copy, ahead of the loop. Whatever is the same in
// every iteration is then dominated by its copy, and value numbering removes it from the loop. This
// hoists guards and loads without ever executing one that the program would not have.
#include <unordered_map>

#include "jit/ir/control_flow.h"
#include "jit/passes/passes.h"
#include "jit/passes/rerouting.h"

namespace hunch::internal::jit {

namespace {

constexpr size_t max_loop_size = 900;  // in nodes
constexpr size_t max_total_size = 6000;

std::span<Block* const> blocks_of(const Graph& graph, const Loop* loop) {
  uint32_t first = loop->header->order;
  return std::span(graph.blocks).subspan(first, loop->header->predecessors[1]->order + 1 - first);
}

// The loop's size, or zero if peeling it would gain nothing.
size_t size_if_worthwhile(const Graph& graph, const Loop* loop) {
  if (loop->has_inner_loops || loop->header->is_cold) return 0;
  size_t size = 0;
  HeapSet writes = no_heaps;
  for (Block* block : blocks_of(graph, loop)) {
    size += block->nodes.size() + block->phis.size();
    for (Node* node : block->nodes) writes |= node->writes();
  }
  if (size > max_loop_size || (writes == all_heaps && size > max_loop_size / 8)) return 0;
  for (Block* block = loop->header->predecessors[1]; loop->contains(block);
       block = block->dominator) {
    for (Node* node : block->nodes) {
      bool is_invariant = !node->inputs.empty() && node->representation != Representation::None &&
                          !node->has_trait(State | Unique | MayThrow) &&
                          (node->reads() & writes) == 0;
      for (Node* input : node->inputs) {
        is_invariant = is_invariant && (input->is_constant() || !loop->contains(input->block));
      }
      if (is_invariant) return size;
    }
  }
  return 0;
}

class LoopPeeler final : Rerouter {
 public:
  explicit LoopPeeler(Graph& graph)
      : Rerouter(graph), block_copies_(graph.block_count()), is_peeled_(graph.loops.size()) {}

  bool run() {
    std::vector<Loop*> chosen;
    size_t total = 0;
    for (Loop* loop : graph_.loops) {
      size_t size = size_if_worthwhile(graph_, loop);
      if (size == 0 || total + size > max_total_size) continue;
      total += size;
      chosen.push_back(loop);
      is_peeled_[loop->index] = true;
    }
    if (chosen.empty()) return false;
    route_all_uses();
    // Only now: routing out of one loop may have put nodes into another.
    copies_.resize(graph_.node_count());
    for (Loop* loop : chosen) peel(loop);
    analyze_control_flow(graph_);
    if (!remove_trivial_phis(graph_)) graph_.infer_phi_types();
    return true;
  }

 private:
  Block* arrival_of(const Node* value, Block* block) const override {
    const Loop* loop = value->block->loop;
    if (loop == nullptr || !is_peeled_[loop->index] || block->loop == loop) return nullptr;
    // Paths from different exits meet only at blocks that the loop itself dominates directly.
    while (block->dominator->loop != loop) block = block->dominator;
    return block;
  }
  bool is_copied(const Node* value) const override { return value->has_trait(State); }

  Node* copy_of(Node* node) const {
    return node->id < copies_.size() && copies_[node->id] != nullptr ? copies_[node->id] : node;
  }

  void peel(Loop* loop) {
    Block* header = loop->header;
    std::span<Block* const> blocks = blocks_of(graph_, loop);
    for (Block* block : blocks) {
      Block* copy = block_copies_[block->id] = graph_.make_block();
      copy->is_cold = block->is_cold;
      copy_nodes(block, copy);
    }
    for (Block* block : blocks) copy_edges(block, loop);

    Block* entry = header->predecessors[0];
    Block* first = block_copies_[header->id];
    entry->successors[0] = first;
    first->predecessors.push_back(graph_.arena, entry);
    header->predecessors[0] = block_copies_[blocks.back()->id];
    for (Node* phi : header->phis) phi->inputs[0] = copy_of(phi->inputs[1]);
  }

  void copy_nodes(Block* block, Block* copy) {
    for (Node* phi : block->phis) {
      if (block->is_loop_header()) {
        copies_[phi->id] = phi->inputs[0];
        continue;
      }
      Node* twin = graph_.make_phi(copy, phi->representation);
      for (Node* input : phi->inputs) twin->inputs.push_back(graph_.arena, copy_of(input));
      copies_[phi->id] = twin;
    }
    for (Node* node : block->nodes) {
      if (node->op == Op::Poll) continue;
      Node* twin = graph_.clone(node);
      twin->for_each_use([&](Node*& input) { input = copy_of(input); });
      graph_.append(copy, twin);
      copies_[node->id] = twin;
    }
  }

  void copy_edges(Block* block, const Loop* loop) {
    Block* copy = block_copies_[block->id];
    if (block != loop->header) {
      for (Block* predecessor : block->predecessors)
        copy->predecessors.push_back(graph_.arena, block_copies_[predecessor->id]);
    }
    for (Block*& successor : block->successors) {
      if (successor->loop == loop) {
        copy->successors.push_back(
            graph_.arena, successor == loop->header ? successor : block_copies_[successor->id]);
        continue;
      }
      // The exit becomes a merge, so each way into it needs a block of its own.
      Block* exit = successor;
      exit->predecessors.truncate(0);
      successor = add_block_between(block, exit);
      copy->successors.push_back(graph_.arena, add_block_between(copy, exit));
      for (Node* phi : exit->phis) phi->inputs.push_back(graph_.arena, copy_of(phi->inputs[0]));
    }
  }

  std::vector<Node*> copies_;
  std::vector<Block*> block_copies_;
  std::vector<bool> is_peeled_;
};

}  // namespace

bool peel_loops(Graph& graph) { return LoopPeeler(graph).run(); }

}  // namespace hunch::internal::jit
