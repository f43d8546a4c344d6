// Walks the script's calls, newest first, whether they are interpreted, compiled or inlined.
#pragma once

#include <optional>

#include "runtime/frames/frame.h"

namespace hunch::internal {

class NativeFunction;

struct StackFrame {
  FunctionCode* code;
  uint32_t offset;  // of the running instruction
};

struct CompiledFrame;

// A frame while it is being visited.
struct LiveFrame : StackFrame {
  Frame* interpreted = nullptr;
  const CompiledFrame* compiled = nullptr;
  uint32_t inlined_index = 0;  // in the compiled code's `FrameTables::functions`
  bool is_newest_of_activation = false;
};

// The receiver of a method, and the generator of an async function.
inline bool is_read_by_stack_traces(const FunctionCode* code, bytecode::Register index) {
  if (index == bytecode::this_register) return code->bytecode()->names_receiver;
  return index == bytecode::new_target_register && code->is_async();
}
// For one of those. An object that compiled code has not allocated is given as
// its shape.
Value read_register(Runtime& runtime, const LiveFrame& frame, bytecode::Register index);

// A function written in C++ has no frame, and recording its calls would slow them all. So it is
// found from its caller: in the operands of the waiting instruction, or in the `Call` on the stack.
struct NativeCall {
  NativeFunction* callee = nullptr;  // null if the frame is not waiting for one
  Value receiver;
  bool is_construct = false;
};
// Only the newest frame of an activation can be.
NativeCall native_call_of(const LiveFrame& frame);

class FrameVisitor {
 public:
  // Returns whether to go on.
  virtual bool visit(const LiveFrame& frame) = 0;

 protected:
  ~FrameVisitor() = default;
};

void walk_stack(Runtime& runtime, FrameVisitor& visitor);
std::optional<StackFrame> newest_frame(Runtime& runtime);

// The same with `bool function(const LiveFrame&)`.
template <typename Function>
void for_each_frame(Runtime& runtime, Function function) {
  struct Visitor final : FrameVisitor {
    explicit Visitor(Function& visit_frame) : function(visit_frame) {}
    bool visit(const LiveFrame& frame) override { return function(frame); }
    Function& function;
  } visitor(function);
  walk_stack(runtime, visitor);
}

}  // namespace hunch::internal
