#include "jit/ir/verifier.h"

#include <fmt/core.h>

#include <algorithm>

#include "jit/ir/control_flow.h"
#include "jit/ir/printer.h"

namespace hunch::internal::jit {

namespace {

bool matches(char letter, Representation representation) {
  switch (letter) {
    case 'T':
      return representation == Representation::Tagged;
    case 'I':
      return representation == Representation::Int32;
    case 'F':
      return representation == Representation::Float64;
    case 'W':
      return representation == Representation::Word;
    case 'B':
      return representation == Representation::Boolean;
    default:
      return true;
  }
}

const char* fault_in_type(const Node* node) {
  const ResultInfo& result = node->info().result;
  switch (result.source) {
    case ResultInfo::Source::Row:
      if (node->representation == result.kind.representation && node->type() == result.kind.type)
        return nullptr;
      return "has another type than its row gives it";
    case ResultInfo::Source::Inputs:
      for (const Node* input : node->inputs) {
        if (node->representation == Representation::Tagged && !input->type().is(node->type()))
          return "has an input outside its type";
      }
      return nullptr;
    case ResultInfo::Source::Node:
      return nullptr;  // only --stress=types can tell
  }
  HUNCH_UNREACHABLE();
}

const char* fault_in_signature(const Node* node) {
  std::string_view letters = node->info().inputs;
  bool repeats = letters.ends_with('*');
  size_t fixed = repeats ? letters.size() - 2 : letters.size();
  if (repeats ? node->inputs.size() < fixed : node->inputs.size() != fixed)
    return "has the wrong number of inputs";
  for (size_t i = 0; i < node->inputs.size(); i++) {
    const Node* input = node->inputs[i];
    if (!matches(letters[std::min(i, fixed)], input->representation))
      return "has an input of the wrong representation";
    if (input->has_trait(State) && !node->has_trait(State)) return "uses a state as a value";
    bool is_passed_on = node->op == Op::Phi || (node->op == Op::Select && i > 0);
    if (is_passed_on && input->representation != node->representation)
      return "mixes representations";
  }
  if (node->op == Op::Store &&
      node->inputs[1]->representation != representation_of(node->payload<MemoryAccess>().type)) {
    return "stores a value of the wrong representation";
  }
  if (node->has_trait(MayDeoptimize | MayThrow) != (node->state != nullptr))
    return "has a state that it should not, or lacks one";
  bool may_blame_nothing = node->op == Op::Deoptimize || node->op == Op::CountDown;
  if (node->has_trait(MayDeoptimize) && node->guess == Guess::None && !may_blame_nothing)
    return "checks a guess that has no name";
  if (node->has_trait(MayRunScript) && node->writes() != all_heaps)
    return "runs script, and claims to leave some memory alone";
  return fault_in_type(node);
}

const char* fault_in_edges(const Block* block) {
  if (block->nodes.empty() || !block->terminator()->has_trait(Terminator))
    return "has no terminator";
  Op last = block->terminator()->op;
  uint32_t expected = last == Op::Jump     ? 1
                      : last == Op::Branch ? 2
                      : last == Op::Switch ? block->successors.size()
                                           : 0;
  if (block->successors.size() != expected) return "has the wrong number of successors";
  for (const Block* successor : block->successors) {
    if (std::ranges::count(successor->predecessors, block) != 1)
      return "has an edge that its successor lacks";
    if (expected > 1 && successor->predecessors.size() > 1) return "has a critical edge";
    bool is_back_edge = successor->order <= block->order;
    if (is_back_edge && !(successor->is_loop_header() && dominates(successor, block)))
      return "makes a loop irreducible";
  }
  for (const Node* phi : block->phis) {
    if (phi->inputs.size() != block->predecessors.size())
      return "has a phi that does not match its predecessors";
  }
  return nullptr;
}

}  // namespace

std::optional<std::string> find_fault(const Graph& graph) {
  // Blocks are in an order that puts definitions first, except for the inputs of phis.
  std::vector<bool> is_defined(graph.node_count());
  auto is_available = [&](const Node* input, const Block* block) {
    return input->is_constant() || (is_defined[input->id] && dominates(input->block, block));
  };
  auto blame = [&](const Node* node, const char* fault) {
    return fmt::format("v{} = {} {}", node->id, describe(graph, node), fault);
  };
  for (const Block* block : graph.blocks) {
    if (const char* fault = fault_in_edges(block)) return fmt::format("b{} {}", block->id, fault);
    for (const Node* phi : block->phis) is_defined[phi->id] = true;
    for (Node* node : block->nodes) {
      const char* fault = fault_in_signature(node);
      if (node->block != block) fault = "is in the wrong block";
      if (node->has_trait(Terminator) && node != block->terminator())
        fault = "ends its block early";
      node->for_each_use([&](const Node* input) {
        if (!is_available(input, block)) fault = "uses a node that does not dominate it";
      });
      if (fault != nullptr) return blame(node, fault);
      is_defined[node->id] = true;
    }
  }
  for (const Block* block : graph.blocks) {
    for (const Node* phi : block->phis) {
      if (const char* fault = fault_in_signature(phi)) return blame(phi, fault);
      for (uint32_t i = 0; i < phi->inputs.size(); i++) {
        if (!is_available(phi->inputs[i], block->predecessors[i]))
          return blame(phi, "has an input that does not reach it");
      }
    }
  }
  return std::nullopt;
}

}  // namespace hunch::internal::jit
