// Where the operands of a call go. Lowering takes its hints from this, and code generation its
// moves.
#pragma once

#include <vector>

#include "jit/backend/program.h"

namespace hunch::internal::jit {

struct CallLayout {
  // For each input of the node, except for last ones that the callee would not read.
  std::vector<Location> inputs;
  uint32_t stack_size = 0;

  // For a helper that takes some inputs as a pointer and a count: where those two go, and where the
  // inputs start.
  Location packed_pointer;
  Location packed_count;
  int32_t packed_offset = 0;
};

// The inputs of a `Call` before its arguments.
enum CallInput : uint32_t { CalleeInput, ThisInput, NewTargetInput, FirstArgumentInput };

// A native function's `Call` is at the stack pointer, and is followed by its arguments.
CallLayout layout_of_call(const Node* node);

}  // namespace hunch::internal::jit
