#include "jit/ir/control_flow.h"

#include <algorithm>
#include <ranges>

namespace hunch::internal::jit {

namespace {

constexpr uint32_t unreached = UINT32_MAX;

// A first successor comes before a second, unless something else forces their order.
std::vector<Block*> reverse_postorder(Graph& graph) {
  std::vector<bool> is_visited(graph.block_count());
  std::vector<Block*> order;
  std::vector<std::pair<Block*, uint32_t>> stack;
  auto visit = [&](Block* block) {
    if (is_visited[block->id]) return;
    is_visited[block->id] = true;
    stack.emplace_back(block, block->successors.size());
  };
  visit(graph.blocks[0]);
  while (!stack.empty()) {
    auto& [block, remaining] = stack.back();
    if (remaining > 0) {
      visit(block->successors[--remaining]);
    } else {
      order.push_back(block);
      stack.pop_back();
    }
  }
  std::ranges::reverse(order);
  return order;
}

void number_blocks(Graph& graph) {
  for (uint32_t i = 0; i < graph.blocks.size(); i++) graph.blocks[i]->order = i;
}

void drop_unreachable_blocks(Graph& graph) {
  graph.blocks = reverse_postorder(graph);
  for (Block* block : graph.blocks) {
    for (Block* predecessor : block->predecessors) predecessor->order = unreached;
  }
  number_blocks(graph);
  for (Block* block : graph.blocks) {
    for (uint32_t i = block->predecessors.size(); i-- > 0;) {
      Block* predecessor = block->predecessors[i];
      bool is_cut = predecessor->order == unreached || predecessor->successors.empty();
      if (is_cut) graph.remove_predecessor(block, i);
    }
  }
}

// Loops are reducible, so one pass over the forward edges is enough.
void find_dominators(Graph& graph) {
  for (Block* block : graph.blocks) {
    Block* common = nullptr;
    for (Block* other : block->predecessors) {
      if (other->order >= block->order) continue;
      while (common != nullptr && common != other) {
        Block*& later = common->order > other->order ? common : other;
        later = later->dominator;
      }
      common = other;
    }
    block->dominator = common;
    block->dominator_depth = common != nullptr ? common->dominator_depth + 1 : 0;
  }
}

// Walks back from the back edge, stepping over the inner loops that were found before.
void find_loop_body(Loop* loop) {
  loop->header->loop = loop;
  std::vector<Block*> pending = {loop->header->predecessors[1]};
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    if (block->loop == nullptr) {
      block->loop = loop;
      pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
      continue;
    }
    Loop* outermost = block->loop;
    while (outermost->parent != nullptr) outermost = outermost->parent;
    if (outermost == loop) continue;
    outermost->parent = loop;
    loop->has_inner_loops = true;
    pending.push_back(outermost->header->predecessors[0]);
  }
}

void find_loops(Graph& graph) {
  graph.loops.clear();
  for (Block* block : graph.blocks) block->loop = nullptr;
  for (Block* block : std::views::reverse(graph.blocks)) {
    if (block->predecessors.size() != 2 || block->predecessors[1]->order < block->order) continue;
    graph.loops.push_back(graph.arena.make<Loop>(Loop{.header = block}));
    find_loop_body(graph.loops.back());
  }
  std::ranges::reverse(graph.loops);
  for (uint32_t i = 0; i < graph.loops.size(); i++) {
    Loop* loop = graph.loops[i];
    loop->index = i;
    loop->depth = loop->parent != nullptr ? loop->parent->depth + 1 : 1;
  }
}

// Lists each loop's own blocks, with an inner loop's header standing for all of it, and then
// expands the lists.
void make_loops_contiguous(Graph& graph) {
  if (graph.loops.empty()) return;
  std::vector<std::vector<Block*>> members(graph.loops.size() + 1);
  auto members_of = [&](const Loop* loop) -> auto& { return members[loop ? loop->index + 1 : 0]; };
  for (Block* block : graph.blocks) {
    members_of(block->is_loop_header() ? block->loop->parent : block->loop).push_back(block);
  }
  graph.blocks.clear();
  std::vector<Block*> pending(members[0].rbegin(), members[0].rend());
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    graph.blocks.push_back(block);
    if (!block->is_loop_header()) continue;
    auto& body = members_of(block->loop);
    pending.insert(pending.end(), body.rbegin(), body.rend());
  }
  number_blocks(graph);
}

void spread_coldness(Graph& graph) {
  auto is_cold = [](const Block* block) { return block->is_cold; };
  for (Block* block : graph.blocks) {
    Op last = block->terminator()->op;
    if (block->order != 0 && (last == Op::Deoptimize || last == Op::Unreachable)) {
      block->is_cold = true;
    }
    auto entries = block->predecessors.span();
    if (block->is_loop_header()) entries = entries.first(1);
    if (!entries.empty() && std::ranges::all_of(entries, is_cold)) block->is_cold = true;
  }
  // An edge to a cold block may have been split by an empty one.
  for (Block* block : std::views::reverse(graph.blocks)) {
    bool only_jumps =
        block->order != 0 && block->nodes.size() == 1 && block->successors.size() == 1;
    if (only_jumps && block->predecessors.size() == 1 && block->successors[0]->is_cold) {
      block->is_cold = true;
    }
  }
}

}  // namespace

void analyze_control_flow(Graph& graph) {
  drop_unreachable_blocks(graph);
  find_dominators(graph);
  find_loops(graph);
  make_loops_contiguous(graph);
  spread_coldness(graph);
}

bool dominates(const Block* dominator, const Block* block) {
  while (block->dominator_depth > dominator->dominator_depth) block = block->dominator;
  return block == dominator;
}

}  // namespace hunch::internal::jit
