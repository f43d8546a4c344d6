// Enters and leaves scopes, and makes the functions and the outer names that they declare.
//
// Each scope object that the function makes has a register of its own. So leaving a scope, by any
// way, takes no instruction.
#include "bytecode/generate/function_generator.h"

namespace hunch::internal::bytecode {

using syntax::VariableKind;

bool FunctionGenerator::has_scope_object(const syntax::Scope* scope) const {
  return scope != nullptr && scope->heap_scope != nullptr && scope->heap_scope != demoted_scope_;
}

Register FunctionGenerator::current_scope() const {
  return scopes_.empty() ? scope_register : scopes_.back().reg;
}

const syntax::HeapScope* FunctionGenerator::current_heap_scope() const {
  return scopes_.empty() ? function_.outer_scope : scopes_.back().heap_scope;
}

uint32_t FunctionGenerator::add_scope_layout(const syntax::HeapScope& scope) {
  ScopeLayout& layout = result_.scope_layouts.emplace_back();
  layout.slots.resize(scope.slot_count);
  for (const Variable& variable : scope.variables) {
    layout.slots[variable.index] = {variable.name != nullptr ? variable.name->text() : u"",
                                    variable.kind == VariableKind::Var};
  }
  return result_.scope_layouts.size() - 1;
}

void FunctionGenerator::open_scope(const syntax::Scope* scope) {
  if (scope == nullptr) return;
  if (has_scope_object(scope)) {
    const syntax::HeapScope* heap_scope = scope->heap_scope;
    uint32_t layout = add_scope_layout(*heap_scope);
    Register object = writer_.new_register();
    emit(Op::NewScope, {object, current_scope(), layout});
    scopes_.push_back(arena_, {heap_scope, object, layout});
    if (heap_scope->object != nullptr && scope->kind != syntax::ScopeKind::With) {
      Temporaries temporaries(writer_);
      initialize_variable(heap_scope->object,
                          runtime_result(RuntimeFunction::NewVariableObject, {}));
    }
  }
  bool is_function_scope = scope == tree_.scope;
  for (const Variable* variable : scope->variables) {
    if (!is_in_register(variable)) continue;
    if (variable == tree_.active_function || variable == tree_.own_name) {
      register_of(variable) = callee_register;
      continue;
    }
    if (is_function_scope && register_of(variable) != 0) continue;
    Register reg = writer_.new_register();
    register_of(variable) = reg;
    if (variable->needs_hole) {
      writer_.move(reg, hole());
    } else if (variable->kind == VariableKind::Var && !is_function_scope) {
      // The encoder sees to those of the function's own scope.
      writer_.move(reg, undefined());
    }
  }
}

void FunctionGenerator::create_functions(const syntax::Scope* scope) {
  if (scope == nullptr) return;
  for (const syntax::FunctionDeclaration* declaration : scope->functions) {
    const Variable* variable = declaration->variable;
    Temporaries temporaries(writer_);
    locate(declaration);
    bool is_direct = variable != nullptr && is_in_register(variable);
    Register closure = is_direct ? register_of(variable) : writer_.new_register();
    new_closure(declaration->function, current_scope(), closure);
    if (variable == nullptr) {
      declare_outer_function(declaration->name, closure);
    } else if (variable->is_assigned) {
      overwrite_variable(variable, closure);
    } else {
      initialize_variable(variable, closure);
    }
  }
}

void FunctionGenerator::enter_scope(const syntax::Scope* scope) {
  open_scope(scope);
  create_functions(scope);
}

void FunctionGenerator::leave_scope(const syntax::Scope* scope) {
  if (has_scope_object(scope)) scopes_.pop_back();
}

void FunctionGenerator::declare_outer_names() {
  const syntax::OuterDeclarations& outer = tree_.outer_declarations;
  if (outer.variable_scope != nullptr) {
    Temporaries temporaries(writer_);
    Input object = read_variable(outer.variable_scope->object);
    for (std::span<const syntax::Name*> names : {outer.block_function_names, outer.var_names}) {
      for (const syntax::Name* name : names) {
        call_runtime(RuntimeFunction::DeclareEvalVariable, {object, string(name->text())});
      }
    }
    create_functions(tree_.scope);
    return;
  }

  using Kind = GlobalDeclaration::Kind;
  auto add = [&](Kind kind, std::span<const syntax::Name*> names) {
    for (const syntax::Name* name : names) {
      result_.global_declarations.push_back({kind, name_index(name->text())});
    }
  };
  add(Kind::Let, outer.let_names);
  add(Kind::Const, outer.const_names);
  add(Kind::Function, outer.function_names);
  add(Kind::BlockFunction, outer.block_function_names);
  add(Kind::Var, outer.var_names);
  bool has_globals = !result_.global_declarations.empty();
  if (has_globals) call_runtime(RuntimeFunction::CheckGlobalDeclarations, {callee_register});
  create_functions(tree_.scope);
  writer_.set_position(function_.start);
  if (has_globals) call_runtime(RuntimeFunction::DeclareGlobalVariables, {callee_register});
}

void FunctionGenerator::declare_outer_function(const syntax::Name* name, Input function) {
  if (const syntax::HeapScope* scope = tree_.outer_declarations.variable_scope) {
    emit(Op::DefineNamed, {read_variable(scope->object), name_index(name->text()), function});
  } else {
    call_runtime(RuntimeFunction::DeclareGlobalFunction,
                 {callee_register, string(name->text()), function});
  }
}

// The caller fills in the slot once the object exists.
Register FunctionGenerator::new_home_scope() {
  result_.scope_layouts.push_back({{{u"super", false}}});
  Register scope = writer_.new_register();
  emit(Op::NewScope, {scope, current_scope(), result_.scope_layouts.size() - 1});
  return scope;
}

Input FunctionGenerator::new_closure(const syntax::FunctionInfo* function, Register home_scope,
                                     Register out) {
  HUNCH_ASSERT(function_.inner_functions[function->index] == function);
  emit(Op::NewClosure,
       {out, needs_home_scope(function) ? home_scope : current_scope(), function->index});
  return out;
}

}  // namespace hunch::internal::bytecode
