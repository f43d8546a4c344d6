// Removes what only the passes needed, and puts the graph in the form that gives the best code.
#include <algorithm>

#include "jit/ir/control_flow.h"
#include "jit/ir/fold.h"
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

void remove_markers(Graph& graph) {
  for (Block* block : graph.blocks) {
    block->nodes.erase_if([](Node* node) {
      if (node->op == Op::Alias) node->replacement = node->inputs[0];
      return node->op == Op::Checkpoint;
    });
  }
  graph.apply_replacements();
}

void join_straight_lines(Graph& graph) {
  for (Block* block : graph.blocks) {
    while (block->successors.size() == 1 && block->terminator()->op == Op::Jump) {
      Block* next = block->successors[0];
      if (next->predecessors.size() != 1 || next->is_cold != block->is_cold) break;
      block->nodes.pop_back();
      for (Node* node : next->nodes) graph.append(block, node);
      block->successors = std::exchange(next->successors, {});
      for (Block* successor : block->successors)
        successor->predecessors[successor->predecessor_index(next)] = block;
    }
  }
  analyze_control_flow(graph);
}

// Boxing is cheaper than keeping a second copy of a value alive, or than boxing it in every
// iteration for a use after the loop.
void box_where_used(Graph& graph) {
  auto localize = [&](Block* block, Node*& input) -> Node* {
    if (!is_box(input) || input->block == block || block->loop_depth() > input->block->loop_depth())
      return nullptr;
    return input = graph.clone(input);
  };
  for (Block* block : graph.blocks) {
    ArenaVector<Node*> nodes = std::exchange(block->nodes, {});
    for (Node* node : nodes) {
      for (Node*& input : node->inputs) {
        if (Node* box = localize(block, input)) graph.append(block, box);
      }
      graph.append(block, node);
    }
    if (block->successors.size() != 1) continue;
    uint32_t index = block->successors[0]->predecessor_index(block);
    for (Node* phi : block->successors[0]->phis) {
      if (Node* box = localize(block, phi->inputs[index]))
        graph.insert_before_terminator(block, box);
    }
  }
}

// An element is checked for the hole and then, usually, for a type that the hole fails too. The
// second guard is enough, if it goes back as far as the first would have.
void merge_hole_guards(Block* block) {
  Node* hole_guard = nullptr;
  for (Node* node : block->nodes) {
    if (node->op != Op::Guard) {
      bool may_read_through =
          node->op == Op::Load || node->op == Op::CallHelper || node->op == Op::Truthy;
      if (node->has_trait(Required | MayCollect) || may_read_through) hole_guard = nullptr;
      continue;
    }
    Node* test = node->inputs[0];
    bool expected = node->payload<GuardInfo>().expected;
    if (hole_guard != nullptr && test->has_trait(Test) &&
        hole_guard->inputs[0]->inputs[0] == test->inputs[0] &&
        !narrow_by_test(test, expected, Type::Any).may_be(Type::Hole)) {
      node->state = hole_guard->state;
      std::exchange(hole_guard, nullptr)->replacement = node;
    }
    // A later state may hold the element, and the interpreter must not be given the hole.
    if (hole_guard != nullptr && hole_guard->state != node->state) hole_guard = nullptr;
    if (test->op == Op::Same && !expected && test->inputs[1]->is_constant(Value::hole()))
      hole_guard = node;
  }
}

// Whether a counter that rises from zero or more leaves the loop at the length of some elements.
bool is_bounded_by_elements(const Loop* loop) {
  const Node* exit = loop->header->terminator();
  if (exit->op != Op::Branch || loop->contains(loop->header->successors[1])) return false;
  const Node* test = exit->inputs[0];
  if (test->op != Op::Int32Compare || test->payload<Comparison>() != Comparison::Less) return false;
  const Node* counter = test->inputs[0];
  const Node* limit = test->inputs[1];
  if (counter->op != Op::Phi || counter->block != loop->header || limit->op != Op::Load ||
      limit->payload<MemoryAccess>().heap != AbstractHeap::ElementsLength ||
      loop->contains(limit->block)) {
    return false;
  }
  auto is_at_least = [](const Node* node, int32_t least) {
    return node->is_constant() && node->int32() >= least;
  };
  const Node* step = counter->inputs[1];
  return is_at_least(counter->inputs[0], 0) &&
         (step->op == Op::Int32Add || step->op == Op::Int32AddChecked) &&
         step->inputs[0] == counter && is_at_least(step->inputs[1], 1);
}

// A short loop over an array takes about as long as the collector takes to scan that array, so it
// is enough to poll before it.
void hoist_polls(Graph& graph) {
  constexpr size_t max_size = 40;
  for (const Loop* loop : graph.loops) {
    if (loop->has_inner_loops || !is_bounded_by_elements(loop)) continue;
    Block* last = loop->header->predecessors[1];
    size_t size = 0;
    for (uint32_t i = loop->header->order; i <= last->order; i++) {
      for (const Node* node : graph.blocks[i]->nodes) {
        bool is_slow =
            node->op == Op::CallHelper || (node->has_trait(MayCollect) && node->op != Op::Poll);
        size += is_slow ? max_size : !node->has_trait(State);
      }
    }
    if (size > max_size) continue;
    last->nodes.erase_if([&](Node* node) {
      if (node->op == Op::Poll) graph.insert_before_terminator(loop->header->predecessors[0], node);
      return node->op == Op::Poll;
    });
  }
}

}  // namespace

bool prepare_for_backend(Graph& graph) {
  remove_markers(graph);
  join_straight_lines(graph);
  for (Block* block : graph.blocks) merge_hole_guards(block);
  graph.apply_replacements();
  box_where_used(graph);
  remove_dead_code(graph);
  hoist_polls(graph);
  return false;
}

}  // namespace hunch::internal::jit
