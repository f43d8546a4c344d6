// What the lower layers ask of the optimizing compiler.
#pragma once

#include <string_view>

#include "runtime/frames/frame.h"

namespace hunch::internal {

struct CompiledFrame;

class Optimizer {
 public:
  virtual ~Optimizer() = default;

  // Sets the `direct_entry` of new code, now or before any compiled code runs. Makes no cell.
  virtual void adopt(FunctionCode* code) = 0;
  // Sets the budget of a function that is about to run for the first time.
  virtual void prepare(FunctionCode* code) = 0;
  // The budget ran out at a call. Resets it, and may set `code->compiled`, now or later.
  virtual void function_is_hot(Function* function) = 0;
  // The budget ran out at the back edge of a loop, and the frame is at the loop's first
  // instruction. Resets it, and returns code for `enter_loop` that the stack has room for, or null.
  virtual CompiledCode* loop_is_hot(Frame* frame) = 0;
  // After `Interrupt::CodeReady`.
  virtual void install_finished_code() = 0;
  // Gives up those that are in the background, and tells no observer.
  virtual void abandon_compilations() {}

  // Arguments go on the native stack, which is small, so a call with very many is interpreted.
  static bool can_call(Runtime& runtime, const Call& call) {
    return static_cast<Function*>(call.callee)->code->compiled && call.count <= 1024 &&
           runtime.limits().has_stack_for_compiled_code();
  }
  Result<Value> call(Runtime& runtime, const Call& call) const {
    CompiledActivation activation(runtime, nullptr);
    return trampoline_(runtime, call, static_cast<Function*>(call.callee)->code->direct_entry);
  }
  // Machine code that passes a call from C++ on to a direct entry.
  using Trampoline = Result<Value> (*)(Runtime&, const Call&, const void* entry);

  struct LoopExit {
    // Null if the function has finished, with `result`. Otherwise the code was deoptimized, and
    // this is the frame to go on with: the one that was entered, or an inlined callee above it.
    Frame* frame;
    // With a frame: whether its instruction has run already, with `result`; see `resume_frames`.
    bool has_run;
    Result<Value> result;
  };
  virtual LoopExit enter_loop(CompiledCode* code, Frame* frame) = 0;

  // From the frame state of an inlined function, or of the outermost at index zero. See
  // `read_register` in frames/stack_walk.h.
  virtual Value read_register(const CompiledFrame& frame, uint32_t inlined_index,
                              bytecode::Register index) {
    return {};
  }

  // No call enters the code again, and its live frames leave it when they are returned to.
  virtual void invalidate(CompiledCode* code, std::string_view reason) = 0;
  // In the middle of a collection, for code that has no live frame and has just been marked
  // invalid.
  virtual void discard_collected(CompiledCode* code) = 0;

 protected:
  Trampoline trampoline_ = nullptr;  // set before any function is compiled
};

// As `enter`, but it spares a compiled function the way through its `entry`.
[[gnu::always_inline]] inline Result<Value> enter_directly(Runtime& runtime, const Call& call) {
  bool is_ready = is<Function>(call.callee) && Optimizer::can_call(runtime, call) &&
                  !runtime.limits().is_interrupted();
  return is_ready ? runtime.optimizer->call(runtime, call) : enter(runtime, call);
}

}  // namespace hunch::internal
