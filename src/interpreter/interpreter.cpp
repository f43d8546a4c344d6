// The ways into a function that the dispatch loop does not take itself.
#include "interpreter/interpreter.h"

#include "heap/native_stack.h"
#include "interpreter/slow_paths.h"
#include "runtime/objects/array.h"
#include "runtime/optimizer.h"

namespace hunch::internal {

namespace interpreter {

namespace {

// Does the bookkeeping of a call. Afterwards the function is compiled, or ready to be interpreted.
Result<void> count_call(Runtime& runtime, Function* function) {
  FunctionCode* code = function->code;
  if (HUNCH_UNLIKELY(code->feedback == nullptr)) TRY(prepare_to_run(runtime, code));
  TRY(runtime.poll());
  if (code->compiled) return {};
  code->call_count += code->call_count != UINT32_MAX;
  code->budget -= static_cast<int32_t>(code->call_cost);
  if (HUNCH_LIKELY(code->budget >= 0)) return {};
  if (runtime.optimizer == nullptr) {
    code->budget = INT32_MAX;
  } else {
    runtime.optimizer->function_is_hot(function);
  }
  return {};
}

Result<Frame*> push_frame(Runtime& runtime, Stack& stack, Frame* caller, const Call& call) {
  auto* function = static_cast<Function*>(call.callee);
  FunctionCode* code = function->code;
  auto* frame =
      reinterpret_cast<Frame*>(TRY(stack.try_push(runtime, frame_words + code->register_count)));
  frame->caller = caller;
  frame->code = code;
  frame->pc = code->first_instruction;
  frame->arguments = call.arguments;
  frame->argument_count = call.count;
  Value* parameters = set_fixed_registers(frame, function, call.this_value, call.new_target);
  for (uint32_t i = 0; i < code->parameter_count; i++) parameters[i] = call[i];
  // `Suspend` moves every register into the heap, where stale words must not go.
  if (code->is_resumable()) std::fill(parameters + code->parameter_count, stack.top, Value());
  return frame;
}

Result<Value> start_function(Runtime& runtime, const Call& call) {
  auto* function = static_cast<Function*>(call.callee);
  TRY(count_call(runtime, function));
  if (Optimizer::can_call(runtime, call)) return runtime.optimizer->call(runtime, call);
  Activation* activation = runtime.activation;
  activation->frame = TRY(push_frame(runtime, runtime.service<Stack>(), activation->frame, call));
  return frame_was_pushed;
}

// The elements of an array or an arguments object, if reading them would run no script.
Elements* plain_elements_of(Runtime& runtime, Value list) {
  if (!list.is_object() || list.as_object()->has_flags(Object::Sparse)) return nullptr;
  Object* object = list.as_object();
  Elements* elements = object->elements();
  if (object->kind() == CellKind::Arguments) {
    Value length = *reinterpret_cast<Value*>(object + 1);
    bool has_usual_shape = object->shape() == arguments_shape(runtime, true) ||
                           object->shape() == arguments_shape(runtime, false);
    if (!has_usual_shape || length != Value::int32(elements->length())) return nullptr;
  } else if (object->kind() != CellKind::Array) {
    return nullptr;
  }
  Value* end = elements->data() + elements->length();
  return std::find(elements->data(), end, Value::hole()) == end ? elements : nullptr;
}

Result<std::span<const Value>> push_arguments(Runtime& runtime, std::span<const Value> first,
                                              std::span<const Value> rest = {}) {
  size_t count = first.size() + rest.size();
  if (count > max_argument_count) return runtime.throw_stack_overflow();
  Value* values = TRY(runtime.service<Stack>().try_push(runtime, count));
  std::ranges::copy(rest, std::ranges::copy(first, values).out);
  return std::span<const Value>(values, count);
}

// Holds the runtime's state while frames run in the dispatch loop.
Result<Value> run_activation(Runtime& runtime, Stack& stack, Frame* frame, Value* base) {
  Activation activation = {runtime.activation, frame, nullptr, nullptr};
  CellRef<Realm> caller_realm = runtime.current_realm;
  runtime.activation = &activation;
  Result<Value> result = run(runtime, stack, frame);
  // A compiled loop runs from here, where the dispatch loop's frame and its stale words are gone.
  while (!result.threw() && result.value() == loop_needs_service) {
    clear_dead_stack(runtime.limits().stack_limit());
    Continuation next = service_loop(runtime, activation.frame);
    result = next.frame != nullptr ? run(runtime, stack, next.frame) : next.result;
  }
  runtime.activation = activation.previous;
  runtime.current_realm = caller_realm;
  stack.top = base;
  return result;
}

}  // namespace

Result<std::span<const Value>> push_elements(Runtime& runtime, Value array) {
  if (array.as<Array>()->length() > max_argument_count) return runtime.throw_stack_overflow();
  Elements* elements = array.as_object()->elements();
  return push_arguments(runtime, {elements->data(), elements->length()});
}

// Looks through `call`, `apply` and bound functions, so that what they call runs in the same loop.
Result<Value> start_call(Runtime& runtime, Value callee, Value this_value,
                         std::span<const Value> arguments) {
  while (true) {
    if (HUNCH_UNLIKELY(!callee.is_callable()))
      return throw_subject_is_not(runtime, callee, "a function");
    Call call = {callee.as<Callable>(),
                 this_value,
                 {},
                 arguments.data(),
                 static_cast<uint32_t>(arguments.size())};
    if (callee.is<Function>()) return start_function(runtime, call);

    if (auto* bound = callee.as_if<BoundFunction>()) {
      if (ValueArray* leading = bound->bound_arguments;
          leading != nullptr && leading->size() != 0) {
        arguments = TRY(push_arguments(runtime, leading->span(), arguments));
      }
      callee = bound->target.get();
      this_value = bound->bound_this;
      continue;
    }
    if (!is_call_or_apply(callee) || !this_value.is_callable()) return enter(runtime, call);
    if (callee == call.callee->realm->intrinsic(Intrinsic::FunctionCall)) {
      arguments = call.from(1);
    } else if (Elements* elements = plain_elements_of(runtime, call[1])) {
      arguments = TRY(push_arguments(runtime, {elements->data(), elements->length()}));
    } else {
      return enter(runtime, call);
    }
    callee = this_value;
    this_value = call[0];
  }
}

Result<Value> start_resuming(Runtime& runtime, Generator* generator, Value value) {
  return start_function(runtime, generator->prepare_to_resume(bytecode::ResumeMode::Next, value));
}

Result<Value> start_construct(Runtime& runtime, Value callee, Value this_value, Value new_target,
                              std::span<const Value> arguments) {
  Call call = {callee.as<Callable>(), this_value, new_target, arguments.data(),
               static_cast<uint32_t>(arguments.size())};
  if (!callee.is<Function>()) return enter(runtime, call);
  Value result = TRY(start_function(runtime, call));
  return result.is_object() || result == frame_was_pushed ? result : this_value;
}

}  // namespace interpreter

using interpreter::Stack;

Result<Value> enter_script_function(Runtime& runtime, const Call& call) {
  auto* function = static_cast<Function*>(call.callee);
  TRY(runtime.check_stack());
  TRY(function->code->compiled ? runtime.poll() : interpreter::count_call(runtime, function));
  if (Optimizer::can_call(runtime, call)) return runtime.optimizer->call(runtime, call);
  auto& stack = runtime.service<Stack>();
  Frame* frame = TRY(interpreter::push_frame(runtime, stack, nullptr, call));
  return interpreter::run_activation(runtime, stack, frame, reinterpret_cast<Value*>(frame));
}

Frame* push_rebuilt_frame(Runtime& runtime, FunctionCode* code, Frame* caller,
                          std::span<const Value> arguments) {
  auto& stack = runtime.service<Stack>();
  if (!stack.has_reserve_for(arguments.size() + interpreter::frame_words + code->register_count)) {
    return nullptr;
  }
  Value* copied = stack.push(arguments.size());
  std::ranges::copy(arguments, copied);
  auto* frame = new (stack.push(interpreter::frame_words))
      Frame{caller, code, code->first_instruction, copied, arguments.size(), {}};
  std::fill_n(stack.push(code->register_count), code->register_count, Value());
  return frame;
}

Result<Value> resume_frames(Runtime& runtime, Frame* newest, bool has_run, Result<Value> result) {
  Frame* oldest = newest;
  while (oldest->caller != nullptr) oldest = oldest->caller;
  auto* base = const_cast<Value*>(oldest->arguments);
  auto& stack = runtime.service<Stack>();
  if (has_run) newest = interpreter::continue_in(runtime, newest, result).frame;
  if (newest != nullptr) return interpreter::run_activation(runtime, stack, newest, base);
  stack.top = base;
  return Exception{};
}

}  // namespace hunch::internal
