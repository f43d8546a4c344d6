// The call that a frame is waiting for, from which a stack trace finds a built-in.
#pragma once

#include "runtime/frames/compiled_code.h"

namespace hunch::internal {

struct PendingCall {
  Value callee;
  Value receiver;
  Value first_argument;
  bool is_construct = false;
};

// While it lasts, a helper is making this call for the compiled frame that called the helper.
class HelperCall {
 public:
  HelperCall(Runtime& runtime, PendingCall call)
      : call_(call),
        frame_(runtime.exit_stack_pointer),
        newest_(runtime.service<CodeMap>().newest_helper_call),
        previous_(std::exchange(newest_, this)) {}
  HelperCall(const HelperCall&) = delete;
  HelperCall& operator=(const HelperCall&) = delete;
  ~HelperCall() { newest_ = previous_; }

  // Without a callee if there is none.
  static PendingCall find(Runtime& runtime, const CompiledFrame& frame) {
    const HelperCall* next = runtime.service<CodeMap>().newest_helper_call;
    while (next != nullptr && next->frame_ < frame.stack_pointer) next = next->previous_;
    return next != nullptr && next->frame_ == frame.stack_pointer ? next->call_ : PendingCall();
  }

 private:
  const PendingCall call_;
  const void* const frame_;
  const HelperCall*& newest_;
  const HelperCall* const previous_;
};

}  // namespace hunch::internal
