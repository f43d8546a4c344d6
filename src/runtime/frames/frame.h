// Interpreter frames, and the list that orders them with compiled ones.
#pragma once

#include <atomic>
#include <span>

#include "runtime/functions/function.h"

namespace hunch::internal {

// It lives on the interpreter's own stack, which is scanned conservatively, and is followed there
// by its registers.
struct Frame {
  Frame* caller;  // null for the first frame of an activation
  FunctionCode* code;
  const uint16_t* pc;  // the instruction that is running, or is waiting for a call to return
  // As they were passed. Valid only if the bytecode `reads_actual_arguments`.
  const Value* arguments;
  uint64_t argument_count;
  // While a `Construct` op of this frame waits for a base constructor: the object that was made.
  Value constructed;

  Value* registers() { return reinterpret_cast<Value*>(this + 1); }
  uint32_t offset() const { return pc - code->bytecode()->code.data(); }
};

// One entry from C++ into the interpreter or into compiled code. It lives on the native stack.
struct Activation {
  Activation* previous;
  // The interpreter's newest frame; null in an activation of compiled code.
  Frame* frame;
  // For compiled code: the runtime's `exit_stack_pointer` before this entry, which locates the
  // frames of the next older activation of compiled code.
  void* previous_exit_stack_pointer;
  // For code entered from a loop: the frame that it stands in for. That is the newest frame of the
  // previous activation, and is hidden meanwhile.
  Frame* replaced_frame;
};

// An activation of compiled code, which is the runtime's newest for as long as it lasts.
class CompiledActivation : public Activation {
 public:
  CompiledActivation(Runtime& runtime, Frame* replaced)
      : Activation{runtime.activation, nullptr, runtime.exit_stack_pointer, replaced},
        runtime_(runtime),
        realm_(runtime.current_realm) {
    runtime.activation = this;
  }
  CompiledActivation(const CompiledActivation&) = delete;
  ~CompiledActivation() {
    runtime_.activation = previous;
    // Merged into one wide load, the two would stall on the constructor's narrow stores.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    runtime_.exit_stack_pointer = previous_exit_stack_pointer;
    runtime_.current_realm = realm_;
  }

  void* trampoline_stack_pointer = nullptr;
  // For code entered from a loop, once it has been deoptimized.
  Frame* resumed_frame = nullptr;
  bool has_run = false;

 private:
  Runtime& runtime_;
  CellRef<Realm> realm_;
};

}  // namespace hunch::internal
