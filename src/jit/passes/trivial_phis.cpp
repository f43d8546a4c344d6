// The builder gives a phi to every register that a loop assigns, and other passes leave phis with
// one distinct input. Each of those is that input.
#include "jit/passes/passes.h"

namespace hunch::internal::jit {

namespace {

Node* only_input(const Node* phi) {
  Node* found = nullptr;
  for (Node* input : phi->inputs) {
    input = resolve(input);
    if (input == phi || input == found) continue;
    if (found != nullptr) return nullptr;
    found = input;
  }
  return found;
}

}  // namespace

bool remove_trivial_phis(Graph& graph) {
  bool has_changed = false;
  for (bool is_changing = true; is_changing;) {
    is_changing = false;
    for (Block* block : graph.blocks) {
      for (Node* phi : block->phis) {
        if (phi->replacement != nullptr) continue;
        phi->replacement = only_input(phi);
        if (phi->replacement != nullptr) is_changing = has_changed = true;
      }
    }
  }
  if (has_changed) graph.apply_replacements();
  return has_changed;
}

}  // namespace hunch::internal::jit
