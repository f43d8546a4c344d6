// Replaces a compiled frame with the interpreter frames that it stood for.
#pragma once

#include "jit/backend/backend.h"
#include "jit/backend/conventions.h"

namespace hunch::internal::jit {

// What the deoptimization stub keeps on the stack.
struct ExitState {
  uint64_t registers[register_index_count];
  // That of the compiled frame. Afterwards, that of its caller.
  void* stack_pointer;

  // The arguments for `resume_frames`. Without a frame, the stub returns the result.
  Frame* frame;
  Value result;  // zero for an exception
  bool has_run;
};

class Deoptimizer {
 public:
  Deoptimizer(Runtime& runtime, DeoptListener& listener) : runtime_(runtime), listener_(listener) {}

  void deoptimize(ExitState& exit);

  // Under stress, each guard counts this down, and fails when it is negative.
  const int32_t* stress_counter() const { return &stress_counter_; }

 private:
  void rearm_stress_counter();

  Runtime& runtime_;
  DeoptListener& listener_;
  int32_t stress_counter_ = 5;
  uint32_t stress_failures_ = 0;
};

}  // namespace hunch::internal::jit
