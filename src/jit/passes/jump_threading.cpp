// Where paths meet only to part again, on a value that each of them has settled, leads each path
// straight to where it will go. That is what an inlined function with several results leaves, such
// as the `next` of an iterator, and the merge would blur all else that the paths know.
#include <algorithm>

#include "jit/ir/control_flow.h"
#include "jit/ir/fold.h"
#include "jit/passes/passes.h"
#include "jit/passes/rerouting.h"

namespace hunch::internal::jit {
namespace {

constexpr size_t max_block_size = 12;  // in nodes

// Whether it can be skipped, and made again wherever it is needed.
bool is_movable(const Node* node) {
  if (node->op == Op::Rely) return node->inputs[0]->op == Op::Phi;
  if (node->has_trait(State | Terminator) || node->op == Op::Claim) return true;
  return node->has_trait(Test | Converts) && !node->has_trait(Required | MayCollect) &&
         node->reads() == no_heaps;
}

bool is_candidate(const Block* block) {
  Op last = block->terminator()->op;
  return !block->phis.empty() && !block->is_loop_header() &&
         (last == Op::Branch || last == Op::Switch) && block->nodes.size() <= max_block_size &&
         std::ranges::all_of(block->nodes, is_movable);
}

class JumpThreader final : Rerouter {
 public:
  explicit JumpThreader(Graph& graph) : Rerouter(graph), targets_(graph.block_count()) {}

  bool run() {
    std::vector<Block*> chosen;
    for (Block* block : graph_.blocks) {
      if (is_candidate(block) && find_targets(block)) chosen.push_back(block);
    }
    if (chosen.empty()) return false;
    route_all_uses();
    for (Block* block : chosen) thread(block);
    analyze_control_flow(graph_);
    if (!remove_trivial_phis(graph_)) graph_.infer_phi_types();
    return true;
  }

 private:
  // What the value is for those who come by this way; null if it would have to be computed.
  Node* value_by_way(Block* block, uint32_t way, Node* value) {
    if (value->block != block) return value;
    if (value->op == Op::Phi) return value->inputs[way];
    Node* copy = graph_.clone(value);
    for (Node*& input : copy->inputs) {
      input = value_by_way(block, way, input);
      if (input == nullptr) return nullptr;
    }
    return fold(graph_, block->predecessors[way], copy);
  }

  bool find_targets(Block* block) {
    Node* choice = block->terminator();
    std::vector<Block*> targets(block->predecessors.size());
    for (uint32_t way = 0; way < targets.size(); way++) {
      Node* value = value_by_way(block, way, choice->inputs[0]);
      if (value == nullptr || !value->is_constant()) continue;
      targets[way] = block->successors[choice->op == Op::Branch
                                           ? value->payload_bits == 0
                                           : successor_for(choice->pointed_payload<SwitchCases>(),
                                                           value->int32())];
    }
    if (std::ranges::none_of(targets, std::identity())) return false;
    targets_[block->id] = std::move(targets);
    return true;
  }

  Block* arrival_of(const Node* value, Block* block) const override {
    if (value->block == block || targets_[value->block->id].empty()) return nullptr;
    while (block->dominator != value->block) block = block->dominator;
    return block;
  }
  bool is_copied(const Node* value) const override { return value->op != Op::Phi; }

  void thread(Block* block) {
    const std::vector<Block*>& targets = targets_[block->id];
    // Those successors become merges, so the way from this block needs a block of its own.
    for (Block*& successor : block->successors) {
      if (std::ranges::count(targets, successor) == 0) continue;
      successor->predecessors.truncate(0);
      successor = add_block_between(block, successor);
    }
    for (uint32_t way = targets.size(); way-- > 0;) {
      if (targets[way] == nullptr) continue;
      Block* source = block->predecessors[way];
      for (Node* node : block->nodes) {
        if (node->op == Op::Rely)
          rely_on(graph_, source, value_by_way(block, way, node->inputs[0]));
      }
      for (Node* phi : targets[way]->phis)
        phi->inputs.push_back(graph_.arena, value_by_way(block, way, phi->inputs[0]));
      source->successors.truncate(0);
      graph_.connect(source, targets[way]);
      graph_.remove_predecessor(block, way);
    }
  }

  std::vector<std::vector<Block*>> targets_;  // by block id and way in; null where it is not known
};

}  // namespace

bool thread_jumps(Graph& graph) { return JumpThreader(graph).run(); }

}  // namespace hunch::internal::jit
