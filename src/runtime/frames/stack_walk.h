// Walks the script's calls, newest first, whether they are interpreted, compiled or inlined.
#pragma once

#include <optional>

#include "runtime/frames/frame.h"

namespace hunch::internal {

struct StackFrame {
  FunctionCode* code;
  uint32_t offset;  // of the running instruction
};

class FrameVisitor {
 public:
  // Returns whether to go on.
  virtual bool visit(StackFrame frame) = 0;

 protected:
  ~FrameVisitor() = default;
};

void walk_stack(Runtime& runtime, FrameVisitor& visitor);
std::optional<StackFrame> newest_frame(Runtime& runtime);

// The same with `bool function(StackFrame)`.
template <typename Function>
void for_each_frame(Runtime& runtime, Function function) {
  struct Visitor final : FrameVisitor {
    explicit Visitor(Function& visit_frame) : function(visit_frame) {}
    bool visit(StackFrame frame) override { return function(frame); }
    Function& function;
  } visitor(function);
  walk_stack(runtime, visitor);
}

}  // namespace hunch::internal
