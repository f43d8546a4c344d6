// Generators, async functions and modules: code that suspends, and the switches that resume it.
//
// A resumed call loads its state into a register, and each switch on the way to the `Resume` reads
// that. It is cleared after the `Resume`, so the loops' switches fall through from then on.
#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

void FunctionGenerator::begin_resumable(ResumePath& entry) {
  writer_.draft().suspends = true;
  resume_path_ = &entry;
  state_register_ = writer_.new_register();
  entry.table = writer_.new_switch(0, /*is_for_resuming=*/true);
  Label first_call = writer_.new_label();
  emit(Op::JumpIfSame, {new_target_register, undefined(), true, first_call});
  emit(Op::GetGeneratorField, {state_register_, GeneratorField::State});
  entry.dispatch = writer_.emit_dormant(Op::Switch, {state_register_, entry.table});
  writer_.bind(first_call);
}

void FunctionGenerator::suspend(Input result) {
  emit(Op::Suspend, {state_count_++, result});
  Label target = writer_.new_label();
  writer_.bind(target);
  emit(Op::Resume, {});
  writer_.move(state_register_, undefined());
  for (ResumePath* path = resume_path_; path != nullptr; path = path->outer) {
    writer_.add_switch_target(path->table, target);
    writer_.wake(path->dispatch);
    target = path->header;
  }
}

void FunctionGenerator::branch_on_resume_mode(Register mode, ResumeMode expected, bool sense,
                                              Label target) {
  emit(Op::JumpIfStrictEqual, {mode, number(static_cast<int32_t>(expected)), sense, target});
}

// `out` is written before a rejection is thrown.
void FunctionGenerator::await(Input value, Register out) {
  Temporaries temporaries(writer_);
  Register mode = runtime_result(RuntimeFunction::Await, {new_target_register, value});
  suspend(mode);
  Label is_fulfilled = writer_.new_label();
  emit(Op::GetGeneratorField, {mode, GeneratorField::ResumeMode});
  emit(Op::GetGeneratorField, {out, GeneratorField::ResumeValue});
  branch_on_resume_mode(mode, ResumeMode::Next, true, is_fulfilled);
  emit(Op::Throw, {out});
  writer_.bind(is_fulfilled);
}

void FunctionGenerator::suspend_for_yield(Input value, Register mode, Register received) {
  suspend(value);
  emit(Op::GetGeneratorField, {mode, GeneratorField::ResumeMode});
  emit(Op::GetGeneratorField, {received, GeneratorField::ResumeValue});
}

Input FunctionGenerator::evaluate_yield(const syntax::Yield* yield, Destination out) {
  if (yield->is_delegating) return evaluate_delegation(yield, out);
  Register received = work_register(out);
  Input value = yield->operand != nullptr ? evaluate(yield->operand) : undefined();
  locate(yield);
  if (is_async_generator()) {
    await(value, received);
    value = received;
  }
  Register mode = writer_.new_register();
  suspend_for_yield(value, mode, received);

  Label goes_on = writer_.new_label();
  Label returns = writer_.new_label();
  branch_on_resume_mode(mode, ResumeMode::Next, true, goes_on);
  branch_on_resume_mode(mode, ResumeMode::Return, true, returns);
  emit(Op::Throw, {received});
  writer_.bind(returns);
  if (is_async_generator()) await(received, received);
  take_exit({}, received);
  writer_.bind(goes_on);
  return received;
}

Input FunctionGenerator::evaluate_delegation(const syntax::Yield* yield, Destination out) {
  Register received = work_register(out);
  Iterator iterator = get_iterator(evaluate(yield->operand), yield->operand, yield->operand->start,
                                   function_.is_async);
  Register mode = writer_.new_register();
  Register result = writer_.new_register();
  writer_.move(received, undefined());
  writer_.move(mode, number(static_cast<int32_t>(ResumeMode::Next)));
  Label has_method = writer_.new_label();
  Label is_throw = writer_.new_label();
  Label is_done = writer_.new_label();
  Label returns = writer_.new_label();

  ResumePath path;
  begin_loop(path);
  locate(yield);
  writer_.move(result, iterator.next);
  branch_on_resume_mode(mode, ResumeMode::Next, true, has_method);
  branch_on_resume_mode(mode, ResumeMode::Throw, true, is_throw);
  if (iterator.is_async) await_delegated_return(mode, received, is_throw);
  emit(Op::GetNamed, {result, iterator.object, name_index(u"return")});
  emit(Op::JumpIfNullish, {result, false, has_method});
  if (iterator.is_async) await(received, received);
  writer_.jump(returns);

  writer_.bind(is_throw);
  emit(Op::GetNamed, {result, iterator.object, name_index(u"throw")});
  emit(Op::JumpIfNullish, {result, false, has_method});
  close_iterator(iterator);
  throw_error(RuntimeFunction::ThrowTypeError, u"The iterator does not provide a 'throw' method");

  writer_.bind(has_method);
  Input argument = received;
  emit(Op::Call, {result, result, iterator.object}, {&argument, 1});
  branch_if_result_is_done(iterator, result, is_done);
  if (iterator.is_async) {
    emit(Op::GetNamed, {result, result, name_index(u"value")});
  } else {
    call_runtime(RuntimeFunction::MarkDelegating, {new_target_register});
  }
  suspend_for_yield(result, mode, received);
  end_loop(path);

  Label goes_on = writer_.new_label();
  writer_.bind(is_done);
  emit(Op::GetNamed, {received, result, name_index(u"value")});
  branch_on_resume_mode(mode, ResumeMode::Return, false, goes_on);
  writer_.bind(returns);
  take_exit({}, received);
  writer_.bind(goes_on);
  return received;
}

// An async generator awaits the value of a `return` request. If that fails, it is a `throw`
// request.
void FunctionGenerator::await_delegated_return(Register mode, Register received, Label is_throw) {
  Label outer_handler = writer_.handler();
  Label rejected = writer_.new_label();
  Label fulfilled = writer_.new_label();
  writer_.set_handler(rejected);
  await(received, received);
  writer_.set_handler(outer_handler);
  writer_.jump(fulfilled);
  writer_.bind(rejected);
  emit(Op::Catch, {received});
  writer_.move(mode, number(static_cast<int32_t>(ResumeMode::Throw)));
  writer_.jump(is_throw);
  writer_.bind(fulfilled);
}

}  // namespace hunch::internal::bytecode
