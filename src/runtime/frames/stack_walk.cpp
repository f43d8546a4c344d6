// Walks the activations, and hands those of compiled code to the tables that describe it.
#include "runtime/frames/stack_walk.h"

#include "runtime/frames/pending_call.h"
#include "runtime/functions/native_function.h"
#include "runtime/optimizer.h"

namespace hunch::internal {
namespace {

PendingCall pending_call_of(Frame* frame) {
  using bytecode::Op;
  bytecode::Instruction instruction = frame->code->bytecode()->at(frame->offset());
  auto read = [&](bytecode::Source source) {
    return source >= 0 ? frame->registers()[source] : frame->code->constant(~source);
  };
  Op op = instruction.op();
  if (is_construction(op)) return {.callee = read(instruction.source(1)), .is_construct = true};
  PendingCall call = {read(instruction.source(1)), read(instruction.source(2))};
  if (op == Op::CallWithArray) {
    call.first_argument = read(instruction.source(3)).as_object()->dense_element(0);
  } else if (!instruction.list().empty()) {
    call.first_argument = read(instruction.list()[0]);
  }
  return call;
}

PendingCall pending_call_of(const CompiledFrame& frame) {
  if (frame.site->call_offset == CallSite::no_call)
    return HelperCall::find(Runtime::of(frame.code), frame);
  const auto& call = *reinterpret_cast<const Call*>(static_cast<char*>(frame.stack_pointer) +
                                                    frame.site->call_offset);
  // The callee may yet turn out to be no function.
  Value callee = Value::from_bits(reinterpret_cast<uintptr_t>(call.callee));
  return {callee, call.this_value, call[0], call.is_construct()};
}

bool is_call_or_apply(Value callee) {
  if (!callee.is<NativeFunction>()) return false;
  Intrinsic owner = callee.as<NativeFunction>()->owner();
  return owner == Intrinsic::FunctionCall || owner == Intrinsic::FunctionApply;
}

}  // namespace

Value read_register(Runtime& runtime, const LiveFrame& frame, bytecode::Register index) {
  if (frame.interpreted != nullptr) return frame.interpreted->registers()[index];
  return runtime.optimizer->read_register(*frame.compiled, frame.inlined_index, index);
}

NativeCall native_call_of(const LiveFrame& frame) {
  HUNCH_ASSERT(frame.is_newest_of_activation);
  // Only compiled code could tell which accessor an instruction is calling.
  if (!bytecode::is_call(frame.code->bytecode()->at(frame.offset).op())) return {};
  PendingCall call = frame.interpreted != nullptr ? pending_call_of(frame.interpreted)
                                                  : pending_call_of(*frame.compiled);
  if (call.is_construct && !is_constructor(call.callee)) return {};
  // Compiled code may have done away with these steps, so they never show.
  while (true) {
    if (auto* bound = call.callee.as_if<BoundFunction>()) {
      call.callee = bound->target.get();
      call.receiver = bound->bound_this;
      if (bound->bound_arguments->size() != 0) {
        call.first_argument = bound->bound_arguments->span()[0];
      }
    } else if (is_call_or_apply(call.callee)) {
      call = {call.receiver, call.first_argument};
    } else {
      return {call.callee.as_if<NativeFunction>(), call.receiver, call.is_construct};
    }
  }
}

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
      if (frame == hidden) continue;
      LiveFrame live = {{frame->code, frame->offset()}, frame};
      live.is_newest_of_activation = frame == activation->frame;
      if (!visitor.visit(live)) return;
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
