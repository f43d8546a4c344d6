// Leaving statements early, and the code that has to run on the way: `finally` and `using`.
//
// An exit jumps to the innermost cleanup in its way, which runs once for all the exits that it
// holds and then takes each of them again from outside itself.
#include <algorithm>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

void FunctionGenerator::push_control(Control& control, const Statement* statement) {
  control.outer = std::exchange(control_, &control);
  control.statement = statement;
  control.break_label = writer_.new_label();
  control.continue_label = writer_.new_label();
}

void FunctionGenerator::begin_cleanup(Control& cleanup) {
  cleanup.outer = std::exchange(control_, &cleanup);
  cleanup.value = writer_.new_register();
  cleanup.outer_handler = writer_.handler();
  cleanup.handler = writer_.new_label();
  writer_.set_handler(cleanup.handler);
}

void FunctionGenerator::end_cleanup(Control& cleanup) {
  pop_control(cleanup);
  writer_.set_handler(cleanup.outer_handler);
}

// Only a `return` uses the value.
void FunctionGenerator::take_exit(Exit exit, Input value) {
  for (Control* control = control_; control != nullptr; control = control->outer) {
    if (control->statement != nullptr) {
      if (control->statement != exit.statement) continue;
      return writer_.jump(exit.is_continue ? control->continue_label : control->break_label);
    }
    if (exit.is_continue && exit.statement == control->continued_loop) continue;
    if (exit.statement == nullptr) writer_.move(control->value, value);
    const HeldExit* held = std::ranges::find(control->exits, exit, &HeldExit::exit);
    if (held == control->exits.end()) {
      control->exits.push_back(arena_, {exit, writer_.new_label()});
      held = &control->exits.back();
    }
    return writer_.jump(held->label);
  }
  leave_function(value);
}

void FunctionGenerator::leave_function(Input value) {
  if (constructor_exit_.exists()) {
    has_constructor_exit_ = true;
    writer_.move(constructor_result_, value);
    return writer_.jump(constructor_exit_);
  }
  if (function_.is_async && !function_.is_generator) {
    Register promise = next_free().reg;
    Label handler = writer_.handler();
    writer_.set_handler({});
    call_runtime(promise, RuntimeFunction::ResolveAsync, {new_target_register, value});
    writer_.set_handler(handler);
    value = promise;
  }
  emit(Op::Return, {value});
}

void FunctionGenerator::generate_try(const syntax::Try* statement) {
  reset_completion();
  if (statement->finalizer == nullptr) return generate_try_catch(statement);
  Control cleanup;
  begin_cleanup(cleanup);
  if (statement->handler != nullptr) {
    generate_try_catch(statement);
  } else {
    generate(statement->block);
  }
  end_cleanup(cleanup);

  Register token = enter_finally(cleanup, /*rethrows=*/true);
  // A finalizer gives the statement its value only by breaking out of it.
  Register completion = completion_ ? writer_.new_register() : 0;
  if (completion_) writer_.move(completion, *completion_);
  reset_completion();
  generate(statement->finalizer);
  if (completion_) writer_.move(*completion_, completion);
  locate(statement->finalizer);
  leave_finally(cleanup, token);
}

void FunctionGenerator::generate_try_catch(const syntax::Try* statement) {
  Temporaries temporaries(writer_);
  Label outer_handler = writer_.handler();
  Label handler = writer_.new_label();
  Label done = writer_.new_label();
  writer_.set_handler(handler);
  generate(statement->block);
  writer_.set_handler(outer_handler);
  writer_.jump(done);

  writer_.bind(handler);
  Register exception = writer_.new_register();
  emit(Op::Catch, {exception});
  reset_completion();
  enter_scope(statement->catch_scope);
  if (statement->catch_parameter != nullptr) {
    assign_value(statement->catch_parameter, exception, Binding::Initialize);
  }
  generate(statement->handler);
  leave_scope(statement->catch_scope);
  writer_.bind(done);
}

// Gathers every way out of the cleanup's range. The token that is returned tells them apart: it is
// undefined for the end of the range, null for an exception, or the index of an exit.
Register FunctionGenerator::enter_finally(const Control& cleanup, bool rethrows) {
  Register token = writer_.new_register();
  Label finalizer = writer_.new_label();
  auto enter = [&](Input way, bool has_value) {
    if (!has_value) writer_.move(cleanup.value, undefined());
    writer_.move(token, way);
    writer_.jump(finalizer);
  };
  enter(undefined(), false);
  writer_.bind(cleanup.handler);
  emit(Op::Catch, {cleanup.value});
  if (!rethrows) call_runtime(RuntimeFunction::AddDisposalError, {resources_, cleanup.value});
  enter(constant(Constant::Kind::Null), true);
  for (uint32_t i = 0; i < cleanup.exits.size(); i++) {
    writer_.bind(cleanup.exits[i].label);
    enter(number(i), cleanup.exits[i].exit.statement == nullptr);
  }
  writer_.bind(finalizer);
  return token;
}

void FunctionGenerator::leave_finally(const Control& cleanup, Register token) {
  Label done = writer_.new_label();
  emit(Op::JumpIfSame, {token, undefined(), true, done});
  uint32_t table = 0;
  if (!cleanup.exits.empty()) {
    table = writer_.new_switch(0, /*is_for_resuming=*/false);
    emit(Op::Switch, {token, table});
  }
  emit(Op::Throw, {cleanup.value});
  for (const HeldExit& held : cleanup.exits) {
    Label label = writer_.new_label();
    writer_.add_switch_target(table, label);
    writer_.bind(label);
    take_exit(held.exit, cleanup.value);
  }
  writer_.bind(done);
}

void FunctionGenerator::add_resource(const syntax::VariableDeclaration* declaration, Input value) {
  bool is_async = declaration->declaration_kind == syntax::DeclarationKind::AwaitUsing;
  locate(declaration);
  call_runtime(RuntimeFunction::AddResource, {resources_, value, boolean(is_async)});
}

void FunctionGenerator::generate_disposal(const Control& cleanup, const syntax::Scope* scope) {
  Register token = enter_finally(cleanup, /*rethrows=*/false);
  if (!scope->has_await_using) {
    call_runtime(RuntimeFunction::DisposeResources, {resources_});
    return leave_finally(cleanup, token);
  }
  Label disposed = writer_.new_label();
  Label rejected = writer_.new_label();
  Label next = writer_.new_label();
  ResumePath path;
  begin_loop(path);
  Register result = runtime_result(RuntimeFunction::DisposeResources, {resources_});
  emit(Op::JumpIfSame, {result, hole(), true, disposed});
  writer_.set_handler(rejected);
  await(result, result);
  writer_.set_handler(cleanup.outer_handler);
  writer_.jump(next);
  writer_.bind(rejected);
  emit(Op::Catch, {result});
  call_runtime(RuntimeFunction::AddDisposalError, {resources_, result});
  writer_.bind(next);
  end_loop(path);
  writer_.bind(disposed);
  leave_finally(cleanup, token);
}

}  // namespace hunch::internal::bytecode
