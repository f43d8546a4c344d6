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

// An element is checked for the hole and then, usually, for a type that the hole fails too. If both
// guards go back to the same instruction, the second is enough.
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
    if (!test->has_trait(Test)) continue;
    if (hole_guard != nullptr && hole_guard->state == node->state &&
        hole_guard->inputs[0]->inputs[0] == test->inputs[0] &&
        !narrow_by_test(test, expected, Type::Any).may_be(Type::Hole)) {
      std::exchange(hole_guard, nullptr)->replacement = node;
    }
    if (test->op == Op::Same && !expected && test->inputs[1]->is_constant(Value::hole()))
      hole_guard = node;
  }
}

}  // namespace

bool prepare_for_backend(Graph& graph) {
  remove_markers(graph);
  join_straight_lines(graph);
  for (Block* block : graph.blocks) merge_hole_guards(block);
  graph.apply_replacements();
  box_where_used(graph);
  return remove_dead_code(graph);
}

}  // namespace hunch::internal::jit
