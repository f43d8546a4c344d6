// Walks the activations, and hands those of compiled code to the tables that describe it.
#include "runtime/frames/stack_walk.h"

#include "runtime/frames/compiled_code.h"

namespace hunch::internal {

void walk_stack(Runtime& runtime, FrameVisitor& visitor) {
  void* exit_stack_pointer = runtime.exit_stack_pointer;
  Frame* hidden = nullptr;
  for (Activation* activation = runtime.activation; activation != nullptr;
       activation = activation->previous) {
    if (activation->frame == nullptr) {
      if (!walk_compiled_frames(runtime, exit_stack_pointer, visitor)) return;
      exit_stack_pointer = activation->previous_exit_stack_pointer;
      hidden = activation->replaced_frame;
      continue;
    }
    for (Frame* frame = activation->frame; frame != nullptr; frame = frame->caller) {
      if (frame != hidden && !visitor.visit({frame->code, frame->offset()})) return;
    }
  }
}

std::optional<StackFrame> newest_frame(Runtime& runtime) {
  std::optional<StackFrame> found;
  for_each_frame(runtime, [&](StackFrame frame) {
    found = frame;
    return false;
  });
  return found;
}

}  // namespace hunch::internal
