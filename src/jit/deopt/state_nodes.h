// Reads a frame state in the graph: a chain of `FrameState` and `ObjectState` nodes.
#pragma once

#include <span>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

inline bool needs_state(const Node* node) { return node->has_trait(MayDeoptimize | MayThrow); }

// The state that this one wraps, or that of its caller. Null at the end.
inline const Node* next_state(const Node* state) {
  if (state->op == Op::ObjectState) return state->inputs[0];
  return state->pointed_payload<ResumePoint>().function->caller ? state->inputs.back() : nullptr;
}

inline std::span<Node* const> values_of_state(const Node* state) {
  std::span<Node* const> inputs = state->inputs.span();
  if (state->op == Op::ObjectState) return inputs.subspan(2);
  return next_state(state) != nullptr ? inputs.first(inputs.size() - 1) : inputs;
}

}  // namespace hunch::internal::jit
