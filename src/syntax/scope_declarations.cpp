// The first half of closing a scope: which declarations it owns, and which of them clash.
#include <algorithm>

#include "syntax/scope_builder.h"

namespace hunch::internal::syntax {

namespace {

bool is_var_like(VariableKind kind) {
  return kind == VariableKind::Var || kind == VariableKind::Function;
}

bool is_lexical(VariableKind kind) {
  return kind >= VariableKind::Catch && kind <= VariableKind::Import;
}

bool has_own_arguments(const FunctionInfo& function) {
  return !function.is_top_level() && !function.is_arrow() && !function.is_initializer();
}

bool declares_outside(const FunctionInfo& function) {
  return function.kind == FunctionKind::Script ||
         (function.kind == FunctionKind::Eval && !function.is_strict);
}

// Null stands for the global object.
const HeapScope* find_variable_scope(const HeapScope* scope) {
  while (scope && (!scope->object || scope->kind == ScopeKind::With)) scope = scope->parent;
  return scope;
}

}  // namespace

void ScopeBuilder::declare(const Declaration& declaration) {
  (is_var_like(declaration.kind) ? vars_ : lexicals_).push_back(declaration);
}

ScopeBuilder::Binding& ScopeBuilder::add(const Declaration& declaration) {
  bindings_.push_back({declaration});
  declaration.name->innermost_binding = static_cast<uint32_t>(bindings_.size());
  return bindings_.back();
}

void ScopeBuilder::fail_redeclaration(const Declaration& first, const Declaration& second) {
  constexpr std::string_view message = "Identifier {} has already been declared";
  Range range = first.range.start > second.range.start ? first.range : second.range;
  if (first.is_given) {
    errors_.fail_outside_module(range, message, first.name);
  } else {
    errors_.fail(range, message, first.name);
  }
}

void ScopeBuilder::bind_lexicals(const Mark& mark, bool allows_repeated_parameters) {
  for (const Declaration& declaration : lexicals_since(mark)) {
    Binding* binding = find(declaration.name);
    if (!binding) {
      add(declaration);
    } else if (declaration.kind != VariableKind::Parameter) {
      bind_again(*binding, declaration);
    } else if (allows_repeated_parameters) {
      binding->is_assigned = true;
    } else {
      errors_.fail(declaration.range, "Duplicate parameter {} is not allowed here",
                   declaration.name);
    }
  }
  lexicals_.resize(mark.lexicals);
}

void ScopeBuilder::bind_again(Binding& binding, const Declaration& declaration) {
  auto [low, high] = std::minmax(binding.kind, declaration.kind);
  if (binding.is_sloppy_function && declaration.is_sloppy_function) {
    binding.is_assigned = true;
  } else if (low == VariableKind::PrivateGetter && high == VariableKind::PrivateSetter &&
             binding.is_static == declaration.is_static) {
    binding.kind = VariableKind::PrivateGetterAndSetter;
  } else {
    fail_redeclaration(binding, declaration);
  }
}

// A `var` may not be hoisted past a lexical declaration of its name.
void ScopeBuilder::check_vars(const Mark& mark) {
  for (const Declaration& declaration : std::span(vars_).subspan(mark.vars)) {
    Binding* binding = find(declaration.name);
    if (binding && is_lexical(binding->kind)) fail_redeclaration(*binding, declaration);
  }
}

void ScopeBuilder::bind_vars(const Mark& mark) {
  check_vars(mark);
  for (const Declaration& declaration : std::span(vars_).subspan(mark.vars)) {
    Binding* binding = find(declaration.name);
    if (!binding) {
      add(declaration);
    } else if (declaration.kind == VariableKind::Function) {
      binding->is_assigned = true;
      if (binding->kind == VariableKind::Var) binding->kind = VariableKind::Function;
    }
  }
  vars_.resize(mark.vars);
}

// Parameters belong to the scope that closes next, so their names carry a flag meanwhile.
void ScopeBuilder::flag_parameters(const Mark& parameters, const Mark& mark, bool value) {
  for (uint32_t i = parameters.lexicals; i < mark.lexicals; i++) {
    lexicals_[i].name->free_name_position = value;
  }
}

void ScopeBuilder::check_against_parameters() {
  for (const Binding& binding : bindings_) {
    if (binding.name->free_name_position != 0) fail_redeclaration(binding, binding);
  }
}

// Annex B: a function in a block is also a `var`, unless that `var` would be an error.
void ScopeBuilder::filter_block_functions(const Mark& mark) {
  auto is_blocked = [this](const FunctionDeclaration* function) {
    const Binding* binding = find(function->name);
    if (!binding) return function->name->free_name_position != 0;
    return is_lexical(binding->kind) || binding->kind == VariableKind::Parameter;
  };
  auto first = block_functions_.begin() + mark.block_functions;
  block_functions_.erase(std::remove_if(first, block_functions_.end(), is_blocked),
                         block_functions_.end());
}

void ScopeBuilder::bind_block_functions(const Mark& mark, const FunctionInfo& function) {
  for (FunctionDeclaration* inner : std::span(block_functions_).subspan(mark.block_functions)) {
    if (inner->name == names_.special().arguments && has_own_arguments(function)) continue;
    if (function.kind == FunctionKind::Eval && find_eval_conflict(inner->name, function)) continue;
    inner->is_copied_to_var = true;
    if (!find(inner->name)) add({.name = inner->name}).is_only_block_function = true;
    find(inner->name)->is_assigned = true;
  }
}

void ScopeBuilder::bind_optional(const Name* name, VariableKind kind, bool is_required) {
  if (!find(name)) add({.name = name, .kind = kind}).is_optional = !is_required;
}

void ScopeBuilder::bind_pseudo_variables(const FunctionInfo& function) {
  if (function.inherits_this()) return;
  const SpecialNames& special = names_.special();
  bool is_derived = function.kind == FunctionKind::DerivedConstructor;
  bind_optional(special.this_value, VariableKind::This,
                function.is_class_constructor() || function.is_initializer());
  if (is_derived) bindings_.back().initialized_at = initializing;
  if (function.is_top_level()) return;

  bool calls_super_implicitly = is_derived && function.is_default_constructor;
  bind_optional(special.new_target, VariableKind::NewTarget, calls_super_implicitly);
  if (is_derived) {
    bind_optional(special.active_function, VariableKind::ActiveFunction, calls_super_implicitly);
  }
  if (function.kind != FunctionKind::Normal) {
    bind_optional(special.home_object, VariableKind::HomeObject);
  }
  if (has_own_arguments(function)) {
    Binding* declared = find(special.arguments);
    if (declared && declared->kind == VariableKind::Var) declared->kind = VariableKind::Arguments;
    bind_optional(special.arguments, VariableKind::Arguments);
  }
  if (function.binds_own_name) bind_optional(function.name, VariableKind::FunctionName);
}

void ScopeBuilder::bind_object() {
  add({.name = names_.intern(scope_object_name), .kind = VariableKind::Internal});
}

void ScopeBuilder::bind_eval_object(const Mark& mark) {
  if (sloppy_eval_count_ > mark.sloppy_evals) bind_object();
  sloppy_eval_count_ = mark.sloppy_evals;
}

// The variable, if any, that keeps a sloppy eval from declaring a `var` of this name.
const Variable* ScopeBuilder::find_eval_conflict(const Name* name, const FunctionInfo& eval) const {
  const HeapScope* last = find_variable_scope(eval.outer_scope);
  for (const HeapScope* scope = eval.outer_scope; scope; scope = scope->parent) {
    const Variable* variable = scope->kind == ScopeKind::Catch ? nullptr : scope->find(name);
    if (variable && variable->kind != VariableKind::FunctionName) {
      bool is_in_parameters =
          scope->kind == ScopeKind::Function && scope->function->has_parameter_expressions;
      if (is_lexical(variable->kind) || is_in_parameters) return variable;
    }
    if (scope == last) break;
  }
  return nullptr;
}

void ScopeBuilder::move_declarations_out(const FunctionInfo& function, OuterDeclarations& outer) {
  outer.variable_scope = find_variable_scope(function.outer_scope);
  ArenaVector<const Name*> vars, functions, block_functions, lets, constants;
  for (Binding& binding : bindings_) {
    if (!is_var_like(binding.kind)) {
      if (function.kind == FunctionKind::Eval) continue;
      binding.is_outer = true;
      (binding.kind == VariableKind::Const ? constants : lets).push_back(tree_arena_, binding.name);
      continue;
    }
    binding.is_outer = true;
    if (find_eval_conflict(binding.name, function)) fail_redeclaration(binding, binding);
    const Variable* existing =
        outer.variable_scope ? outer.variable_scope->find(binding.name) : nullptr;
    if (existing && existing->kind != VariableKind::FunctionName) {
      binding.variable = existing;
    } else if (binding.is_only_block_function) {
      block_functions.push_back(tree_arena_, binding.name);
    } else {
      (binding.kind == VariableKind::Var ? vars : functions).push_back(tree_arena_, binding.name);
    }
  }
  outer.var_names = vars.span();
  outer.function_names = functions.span();
  outer.block_function_names = block_functions.span();
  outer.let_names = lets.span();
  outer.const_names = constants.span();
}

Scope* ScopeBuilder::close_block(ScopeKind kind, const Mark& mark, const Mark* parameters) {
  if (lexicals_.size() == mark.lexicals) return nullptr;
  open(kind, mark);
  bind_lexicals(mark, false);
  if (parameters) {
    flag_parameters(*parameters, mark, true);
    check_against_parameters();
    flag_parameters(*parameters, mark, false);
  }
  check_vars(mark);
  filter_block_functions(mark);
  for (FunctionDeclaration* function : std::span(hoisted_).subspan(mark.hoisted)) {
    if (find(function->name)->is_sloppy_function) block_functions_.push_back(function);
  }
  if (kind == ScopeKind::Switch) {
    // A jump to a case can pass over a declaration.
    for (Binding& binding : bindings_) {
      if (binding.initialized_at != 0) binding.initialized_at = initializing;
    }
  }
  Scope* scope = resolve(kind, mark);
  finish(*scope, mark, false);
  return scope;
}

Scope* ScopeBuilder::close_with(const Mark& mark) {
  open(ScopeKind::With, mark);
  bind_object();
  Scope* scope = resolve(ScopeKind::With, mark);
  finish(*scope, mark, false);
  return scope;
}

Scope* ScopeBuilder::close_body(const Mark& mark, const Mark& parameters,
                                const FunctionInfo& function) {
  open(ScopeKind::Body, mark);
  bind_lexicals(mark, false);
  flag_parameters(parameters, mark, true);
  check_against_parameters();
  filter_block_functions(mark);
  bind_vars(mark);
  bind_block_functions(mark, function);
  bind_eval_object(mark);
  Scope* scope = resolve(ScopeKind::Body, mark);
  for (Binding& binding : bindings_) {
    bool is_arguments = binding.name == names_.special().arguments && has_own_arguments(function);
    bool has_namesake = binding.name->free_name_position != 0 || is_arguments;
    if (binding.kind != VariableKind::Var || !has_namesake) continue;
    auto* from = tree_arena_.make<Reference>();
    use(*from, binding.name, mark.start);
    if (reparsed_) parameter_copies_.push_back({from, variable_of(binding)});
  }
  flag_parameters(parameters, mark, false);
  finish(*scope, mark, true);
  return scope;
}

void ScopeBuilder::close_function(const Mark& mark, FunctionInfo& function, FunctionTree& tree) {
  ScopeKind kind = function.kind == FunctionKind::Script   ? ScopeKind::Script
                   : function.kind == FunctionKind::Module ? ScopeKind::Module
                   : function.kind == FunctionKind::Eval   ? ScopeKind::Eval
                                                           : ScopeKind::Function;
  bool is_sloppy_and_simple = function.kind == FunctionKind::Normal && !function.is_strict &&
                              function.has_simple_parameters;
  bool maps_arguments =
      has_own_arguments(function) && !function.is_strict && function.has_simple_parameters;
  open(kind, mark);
  bind_lexicals(mark, is_sloppy_and_simple);
  if (!function.has_parameter_expressions) {
    for (Binding& binding : bindings_) {
      if (binding.kind == VariableKind::Parameter) binding.initialized_at = 0;
    }
  }
  filter_block_functions(mark);
  bind_vars(mark);
  bind_block_functions(mark, function);
  if (declares_outside(function)) {
    move_declarations_out(function, tree.outer_declarations);
  } else {
    bind_eval_object(mark);
  }
  bind_pseudo_variables(function);
  maps_arguments_ = maps_arguments;
  tree.scope = resolve(kind, mark);
  describe_function(function, tree);
  tree.has_mapped_arguments = maps_arguments && tree.arguments;
  finish(*tree.scope, mark, true);
  if (reparsed_) {
    for (const Use& use : uses_) resolve_outside(use);
  } else {
    summarize_function(mark, function);
  }
}

}  // namespace hunch::internal::syntax
