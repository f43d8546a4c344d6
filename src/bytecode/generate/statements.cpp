// The dispatch over statements, and those that neither loop nor handle exceptions.
#include <algorithm>

#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::DeclarationKind;
using syntax::NodeKind;

namespace {

std::optional<int32_t> integer_literal(const syntax::Expression* expression) {
  bool is_negated = expression->is<syntax::Unary>() &&
                    expression->as<syntax::Unary>()->op == syntax::Operator::Negate;
  if (is_negated) expression = expression->as<syntax::Unary>()->operand;
  if (!expression->is<syntax::NumberLiteral>()) return {};
  double value = expression->as<syntax::NumberLiteral>()->value;
  if (value > INT32_MAX || value != static_cast<int32_t>(value)) return {};
  return static_cast<int32_t>(is_negated ? -value : value);
}

}  // namespace

void FunctionGenerator::generate(const Statement* statement) {
  if (!can_descend()) return;
  Temporaries temporaries(writer_);
  writer_.forget_snapshots();
  locate(statement);
  switch (statement->kind) {
    case NodeKind::Empty:
    case NodeKind::Debugger:
      return;
    case NodeKind::ExpressionStatement: {
      const Expression* expression = statement->as<syntax::ExpressionStatement>()->expression;
      return completion_ ? evaluate_into(expression, {*completion_})
                         : evaluate_for_effect(expression);
    }
    case NodeKind::VariableDeclaration:
      return generate_declaration(statement->as<syntax::VariableDeclaration>());
    case NodeKind::FunctionDeclaration:
      return generate_function_declaration(statement->as<syntax::FunctionDeclaration>());
    case NodeKind::ClassDeclaration: {
      const auto* declaration = statement->as<syntax::ClassDeclaration>();
      assign_expression(declaration->target, declaration->value, Binding::Initialize);
      return;
    }
    case NodeKind::FieldDefinition:
      return generate_field(statement->as<syntax::FieldDefinition>());
    case NodeKind::Block:
      return generate_block(statement->as<syntax::Block>());
    case NodeKind::If:
      return generate_if(statement->as<syntax::If>());
    case NodeKind::While: {
      const auto* loop = statement->as<syntax::While>();
      return generate_loop(loop, loop->condition, loop->body, nullptr, /*copies_scope=*/false);
    }
    case NodeKind::DoWhile:
      return generate_do_while(statement->as<syntax::DoWhile>());
    case NodeKind::For:
      return generate_for(statement->as<syntax::For>());
    case NodeKind::ForEach: {
      const auto* loop = statement->as<syntax::ForEach>();
      return loop->loop_kind == syntax::ForEachKind::In ? generate_for_in(loop)
                                                        : generate_for_of(loop);
    }
    case NodeKind::Switch:
      return generate_switch(statement->as<syntax::Switch>());
    case NodeKind::Labeled:
      return generate_labeled(statement->as<syntax::Labeled>());
    case NodeKind::Break:
      return take_exit({statement->as<syntax::Break>()->target, false}, undefined());
    case NodeKind::Continue:
      return take_exit({statement->as<syntax::Continue>()->target, true}, undefined());
    case NodeKind::Return:
      return generate_return(statement->as<syntax::Return>()->value);
    case NodeKind::Throw: {
      Input value = evaluate(statement->as<syntax::Throw>()->value);
      locate(statement);
      return emit(Op::Throw, {value});
    }
    case NodeKind::Try:
      return generate_try(statement->as<syntax::Try>());
    case NodeKind::With:
      return generate_with(statement->as<syntax::With>());
    default:
      HUNCH_UNREACHABLE();
  }
}

void FunctionGenerator::generate_statements(std::span<Statement* const> statements) {
  for (const Statement* statement : statements) generate(statement);
}

// A compound statement whose parts give no value gives undefined.
void FunctionGenerator::reset_completion() {
  if (completion_) writer_.move(*completion_, undefined());
}

void FunctionGenerator::generate_block(const syntax::Block* block) {
  enter_scope(block->scope);
  with_resources(block->scope, [&] { generate_statements(block->statements); });
  leave_scope(block->scope);
}

void FunctionGenerator::generate_declaration(const syntax::VariableDeclaration* declaration) {
  DeclarationKind kind = declaration->declaration_kind;
  Binding binding = kind == DeclarationKind::Var ? Binding::Assign : Binding::Initialize;
  for (const auto& [target, initializer] : declaration->declarators) {
    Temporaries temporaries(writer_);
    writer_.forget_snapshots();
    if (kind == DeclarationKind::Using || kind == DeclarationKind::AwaitUsing) {
      Input value = evaluate(initializer);
      add_resource(declaration, value);
      assign_value(target, value, binding);
    } else if (initializer != nullptr) {
      assign_expression(target, initializer, binding);
    } else if (binding == Binding::Initialize) {
      assign_value(target, undefined(), binding);
    }
  }
}

void FunctionGenerator::generate_function_declaration(
    const syntax::FunctionDeclaration* declaration) {
  if (!declaration->is_copied_to_var) return;
  Input function = read_variable(declaration->variable);
  Input name = string(declaration->name->text());
  if (declaration->var_variable != nullptr) {
    overwrite_variable(declaration->var_variable, function);
  } else if (const syntax::HeapScope* scope = tree_.outer_declarations.variable_scope) {
    emit(Op::SetNamed, {read_variable(scope->object), name.constant_index(), function});
  } else {
    call_runtime(RuntimeFunction::CopyFunctionToGlobal, {name, function});
  }
}

void FunctionGenerator::generate_if(const syntax::If* statement) {
  reset_completion();
  Label done = writer_.new_label();
  const Statement* rest = statement;
  while (rest != nullptr && rest->is<syntax::If>()) {
    const auto* arm = rest->as<syntax::If>();
    Label otherwise = writer_.new_label();
    branch(arm->condition, false, otherwise);
    generate(arm->consequent);
    writer_.jump(done);
    writer_.bind(otherwise);
    rest = arm->alternate;
  }
  if (rest != nullptr) generate(rest);
  writer_.bind(done);
}

void FunctionGenerator::generate_switch(const syntax::Switch* statement) {
  reset_completion();
  Input value = evaluate(statement->discriminant);
  enter_scope(statement->scope);
  with_resources(statement->scope, [&] {
    Control control;
    push_control(control, statement);
    std::span<Label> labels = arena_.make_array<Label>(statement->cases.size());
    Label otherwise = control.break_label;
    for (size_t i = 0; i < labels.size(); i++) {
      labels[i] = writer_.new_label();
      if (statement->cases[i].test == nullptr) otherwise = labels[i];
    }
    if (!try_switch_table(statement, value, labels, otherwise)) {
      for (size_t i = 0; i < labels.size(); i++) {
        const Expression* test = statement->cases[i].test;
        if (test == nullptr) continue;
        Temporaries temporaries(writer_);
        branch_on_strict_equality(value, evaluate(test), true, labels[i]);
      }
    }
    writer_.jump(otherwise);
    for (size_t i = 0; i < labels.size(); i++) {
      writer_.bind(labels[i]);
      generate_statements(statement->cases[i].statements);
    }
    pop_control(control);
    writer_.bind(control.break_label);
  });
  leave_scope(statement->scope);
}

bool FunctionGenerator::try_switch_table(const syntax::Switch* statement, Input value,
                                         std::span<Label> labels, Label otherwise) {
  constexpr int64_t min_cases = 3;
  constexpr int64_t max_entries_per_case = 10;
  int64_t low = INT32_MAX;
  int64_t high = INT32_MIN;
  int64_t count = 0;
  for (const syntax::SwitchCase& clause : statement->cases) {
    if (clause.test == nullptr) continue;
    std::optional<int32_t> integer = integer_literal(clause.test);
    if (!integer) return false;
    low = std::min<int64_t>(low, *integer);
    high = std::max<int64_t>(high, *integer);
    count++;
  }
  if (count < min_cases || high - low >= count * max_entries_per_case) return false;

  uint32_t table = writer_.new_switch(static_cast<int32_t>(low), /*is_for_resuming=*/false);
  for (int64_t i = low; i <= high; i++) writer_.add_switch_target(table, otherwise);
  // Backward, so that the first of two equal cases wins.
  for (size_t i = labels.size(); i-- > 0;) {
    const Expression* test = statement->cases[i].test;
    if (test == nullptr) continue;
    writer_.draft().switches[table].targets[*integer_literal(test) - low] = labels[i];
  }
  emit(Op::Switch, {value, table});
  return true;
}

void FunctionGenerator::generate_labeled(const syntax::Labeled* statement) {
  Control control;
  push_control(control, statement);
  generate(statement->body);
  pop_control(control);
  writer_.bind(control.break_label);
}

void FunctionGenerator::generate_return(const Expression* value) {
  if (value == nullptr) return take_exit({}, undefined());
  if (value->is<syntax::Conditional>()) {
    return choose(value->as<syntax::Conditional>(),
                  [&](const Expression* arm) { generate_return(arm); });
  }
  Temporaries temporaries(writer_);
  Input result = evaluate(value);
  if (is_async_generator()) {
    Register awaited = writer_.new_register();
    await(result, awaited);
    result = awaited;
  }
  take_exit({}, result);
}

void FunctionGenerator::generate_with(const syntax::With* statement) {
  reset_completion();
  Input value = evaluate(statement->object);
  locate(statement->object->start, statement->object);
  Register object = runtime_result(RuntimeFunction::ToObject, {value});
  enter_scope(statement->scope);
  initialize_variable(statement->scope->heap_scope->object, object);
  generate(statement->body);
  leave_scope(statement->scope);
}

}  // namespace hunch::internal::bytecode
