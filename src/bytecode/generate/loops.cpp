// Loops, and the iterator protocol that they share with destructuring and `yield*`.
#include <algorithm>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::DeclarationKind;

void FunctionGenerator::begin_loop(ResumePath& path) {
  loop_depth_++;
  path.header = writer_.bind_loop_header();
  if (resume_path_ == nullptr) return;
  path.outer = std::exchange(resume_path_, &path);
  path.table = writer_.new_switch(static_cast<int32_t>(state_count_), /*is_for_resuming=*/true);
  path.dispatch = writer_.emit_dormant(Op::Switch, {state_register_, path.table});
}

void FunctionGenerator::end_loop(ResumePath& path) {
  loop_depth_--;
  emit(Op::Loop, {path.header});
  resume_path_ = path.outer;
}

void FunctionGenerator::generate_loop(const Statement* statement, const Expression* condition,
                                      const Statement* body, const Expression* update,
                                      bool copies_scope) {
  auto copy_scope = [&] {
    if (copies_scope)
      emit(Op::CopyScope, {current_scope(), current_scope(), scopes_.back().layout});
  };
  reset_completion();
  copy_scope();
  Control control;
  ResumePath path;
  push_control(control, statement);
  begin_loop(path);
  if (condition != nullptr) branch(condition, false, control.break_label);
  generate(body);
  writer_.bind(control.continue_label);
  copy_scope();
  if (update != nullptr) evaluate_for_effect(update);
  locate(statement);
  end_loop(path);
  pop_control(control);
  writer_.bind(control.break_label);
}

void FunctionGenerator::generate_do_while(const syntax::DoWhile* statement) {
  reset_completion();
  Control control;
  ResumePath path;
  push_control(control, statement);
  begin_loop(path);
  generate(statement->body);
  writer_.bind(control.continue_label);
  branch(statement->condition, false, control.break_label);
  locate(statement);
  end_loop(path);
  pop_control(control);
  writer_.bind(control.break_label);
}

void FunctionGenerator::generate_for(const syntax::For* statement) {
  enter_scope(statement->scope);
  with_resources(statement->scope, [&] {
    const Statement* initializer = statement->initializer;
    bool copies_scope = false;
    if (initializer != nullptr && initializer->is<syntax::VariableDeclaration>()) {
      const auto* declaration = initializer->as<syntax::VariableDeclaration>();
      generate_declaration(declaration);
      copies_scope = declaration->declaration_kind == DeclarationKind::Let &&
                     has_scope_object(statement->scope);
    } else if (initializer != nullptr) {
      evaluate_for_effect(initializer->as<syntax::ExpressionStatement>()->expression);
    }
    generate_loop(statement, statement->condition, statement->body, statement->update,
                  copies_scope);
  });
  leave_scope(statement->scope);
}

Input FunctionGenerator::evaluate_loop_subject(const syntax::ForEach* statement) {
  reset_completion();
  const syntax::VariableDeclaration* declaration = statement->declaration;
  if (declaration != nullptr && declaration->declarators[0].initializer != nullptr) {
    generate_declaration(declaration);
  }
  const Expression* subject = statement->subject;
  if (statement->scope == nullptr ||
      std::ranges::none_of(statement->scope->variables, &Variable::needs_hole)) {
    return evaluate(subject);
  }
  Register result = writer_.new_register();
  Temporaries temporaries(writer_);
  open_scope(statement->scope);
  evaluate_into(subject, {result, true});
  leave_scope(statement->scope);
  return result;
}

void FunctionGenerator::generate_iteration(const syntax::ForEach* statement, Register value) {
  Temporaries temporaries(writer_);
  const syntax::VariableDeclaration* declaration = statement->declaration;
  bool is_lexical = declaration != nullptr && declaration->declaration_kind != DeclarationKind::Var;
  open_scope(statement->scope);
  if (is_lexical && statement->target->is<syntax::Identifier>()) {
    // The variable lives where the step has put its value.
    const Variable* variable = statement->target->as<syntax::Identifier>()->variable;
    if (is_in_register(variable)) register_of(variable) = value;
  }
  with_resources(statement->scope, [&] {
    if (is_lexical && declaration->declaration_kind >= DeclarationKind::Using) {
      add_resource(declaration, value);
    }
    assign_value(statement->target, value, is_lexical ? Binding::Initialize : Binding::Assign);
    generate(statement->body);
  });
  leave_scope(statement->scope);
}

void FunctionGenerator::generate_for_in(const syntax::ForEach* statement) {
  Input subject = evaluate_loop_subject(statement);
  locate(statement->subject->start, statement->subject);
  Register enumerator = runtime_result(RuntimeFunction::ForInStart, {subject});
  Control control;
  ResumePath path;
  push_control(control, statement);
  begin_loop(path);
  Register key = runtime_result(RuntimeFunction::ForInNext, {enumerator});
  emit(Op::JumpIfSame, {key, hole(), true, control.break_label});
  generate_iteration(statement, key);
  writer_.bind(control.continue_label);
  locate(statement);
  end_loop(path);
  pop_control(control);
  writer_.bind(control.break_label);
}

void FunctionGenerator::generate_for_of(const syntax::ForEach* statement) {
  bool is_async = statement->loop_kind == syntax::ForEachKind::AwaitOf;
  Iterator iterator = get_iterator(evaluate_loop_subject(statement), statement->subject,
                                   statement->subject->start, is_async);
  Register value = writer_.new_register();
  Control control;
  Control cleanup;
  ResumePath path;
  push_control(control, statement);
  begin_loop(path);
  step_iterator(iterator, value, control.break_label);
  begin_cleanup(cleanup);
  cleanup.continued_loop = statement;
  generate_iteration(statement, value);
  end_cleanup(cleanup);
  writer_.bind(control.continue_label);
  locate(statement);
  end_loop(path);
  close_iterator_on_exits(cleanup, iterator);
  pop_control(control);
  writer_.bind(control.break_label);
}

FunctionGenerator::Iterator FunctionGenerator::get_iterator(Input iterable,
                                                            const Expression* subject,
                                                            uint32_t position, bool is_async) {
  Iterator iterator = {writer_.new_register(), writer_.new_register(), subject, position, is_async};
  locate(position, subject);
  if (is_async) {
    call_runtime(iterator.object, RuntimeFunction::GetAsyncIterator, {iterable});
  } else {
    emit(Op::GetIterator, {iterator.object, iterable});
    emit(Op::CheckIterator, {iterator.object});
  }
  emit(Op::GetNamed, {iterator.next, iterator.object, name_index(u"next")});
  return iterator;
}

void FunctionGenerator::step_iterator(const Iterator& iterator, Register value, Label done) {
  Label is_builtin = writer_.new_label();
  Label has_value = writer_.new_label();
  writer_.set_position(iterator.position);
  if (!iterator.is_async) {
    emit(Op::JumpIfBuiltinIterator, {iterator.object, iterator.next, true, is_builtin});
  }
  emit(Op::Call, {value, iterator.next, iterator.object});
  branch_if_result_is_done(iterator, value, done);
  emit(Op::GetNamed, {value, value, name_index(u"value")});
  writer_.jump(has_value);
  writer_.bind(is_builtin);
  emit(Op::IteratorStep, {value, iterator.object, iterator.next});
  emit(Op::JumpIfSame, {value, hole(), true, done});
  writer_.bind(has_value);
}

void FunctionGenerator::check_iterator_result(const Iterator& iterator, Register result) {
  if (iterator.is_async) await(result, result);
  require_object(result, u"Iterator result is not an object");
}

void FunctionGenerator::branch_if_result_is_done(const Iterator& iterator, Register result,
                                                 Label done) {
  check_iterator_result(iterator, result);
  Register is_done = next_free().reg;
  emit(Op::GetNamed, {is_done, result, name_index(u"done")});
  emit(Op::JumpIfTruthy, {is_done, true, done});
}

// If there is a `step`, does nothing when that is the hole.
void FunctionGenerator::close_iterator(const Iterator& iterator, std::optional<Register> step) {
  Temporaries temporaries(writer_);
  Label done = writer_.new_label();
  writer_.set_position(iterator.position);
  if (step) emit(Op::JumpIfSame, {*step, hole(), true, done});
  if (iterator.is_async) {
    Register result = writer_.new_register();
    emit(Op::GetNamed, {result, iterator.object, name_index(u"return")});
    emit(Op::JumpIfNullish, {result, true, done});
    emit(Op::Call, {result, result, iterator.object});
    check_iterator_result(iterator, result);
  } else {
    emit(Op::IteratorClose, {iterator.object});
  }
  writer_.bind(done);
}

// Does not fall through, and must not be fallen into.
void FunctionGenerator::close_iterator_on_exits(const Control& cleanup, const Iterator& iterator,
                                                std::optional<Register> step) {
  // The exception that ends the iteration wins over one from closing.
  Label closing_failed = writer_.new_label();
  writer_.bind(cleanup.handler);
  emit(Op::Catch, {cleanup.value});
  writer_.set_handler(closing_failed);
  close_iterator(iterator, step);
  writer_.set_handler(cleanup.outer_handler);
  emit(Op::Throw, {cleanup.value});
  writer_.bind(closing_failed);
  emit(Op::Catch, {next_free().reg});
  emit(Op::Throw, {cleanup.value});

  for (const HeldExit& held : cleanup.exits) {
    writer_.bind(held.label);
    close_iterator(iterator, step);
    take_exit(held.exit, cleanup.value);
  }
}

}  // namespace hunch::internal::bytecode
