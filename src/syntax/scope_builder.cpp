// The second half of closing a scope: matching uses to variables, and giving those their places.
#include "syntax/scope_builder.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hunch::internal::syntax {

namespace {

constexpr size_t largest_scope_without_table = 8;
// The rest of a scope's variables go to the heap, which bounds the size of a frame.
constexpr size_t max_register_variables = 2048;
// A use of a name costs time for each scope around it, and bytecode too for each `with`.
constexpr uint32_t max_scope_depth = 4096;
constexpr uint32_t depth_of_with = 16;

template <typename T>
uint32_t size_of(const ChargedVector<T>& stack) {
  return static_cast<uint32_t>(stack.size());
}

template <typename T>
std::span<T> pop_into(Arena& arena, ChargedVector<T>& stack, uint32_t mark) {
  std::span<T> items = arena.copy<T>(std::span(stack).subspan(mark));
  stack.resize(mark);
  return items;
}

template <typename T>
void move_tail(ChargedVector<T>& from, uint32_t mark, std::vector<T>& to) {
  to.insert(to.end(), from.begin() + mark, from.end());
  from.resize(mark);
}

std::pair<uint32_t, ScopeKind> key_of(const HeapScope* scope) {
  return {scope->start, scope->kind};
}

bool is_writable(VariableKind kind) {
  return kind <= VariableKind::BlockFunction || kind == VariableKind::Arguments;
}

bool is_always_in_heap(VariableKind kind) {
  return kind == VariableKind::Import || kind >= VariableKind::Internal;
}

void build_table(Arena& arena, HeapScope& scope) {
  scope.table = arena.make_array<uint32_t>(std::bit_ceil(scope.variables.size() * 2));
  size_t mask = scope.table.size() - 1;
  for (uint32_t i = 0; i < scope.variables.size(); i++) {
    size_t slot = scope.variables[i].name->hash & mask;
    while (scope.table[slot] != 0) slot = (slot + 1) & mask;
    scope.table[slot] = i + 1;
  }
}

}  // namespace

void ScopeBuilder::start_inside(const FunctionInfo& caller, const HeapScope* scope) {
  for (const FunctionInfo* outer = &caller; outer; outer = outer->parent) outer_depth_++;
  if (scope) outer_depth_ = std::max(outer_depth_, scope->depth);
}

ScopeBuilder::Mark ScopeBuilder::mark(uint32_t start) const {
  return {.start = start,
          .lexicals = size_of(lexicals_),
          .vars = size_of(vars_),
          .hoisted = size_of(hoisted_),
          .block_functions = size_of(block_functions_),
          .uses = size_of(uses_),
          .orphans = size_of(orphans_),
          .heap_scopes = size_of(heap_scopes_),
          .functions = size_of(functions_),
          .evals = eval_count_,
          .sloppy_evals = sloppy_eval_count_,
          .heights = size_of(heights_)};
}

void ScopeBuilder::note_direct_eval(bool is_strict) {
  if (reparsed_) return;
  eval_count_++;
  if (!is_strict) sloppy_eval_count_++;
}

void ScopeBuilder::suspend(const Mark& mark, Suspended& suspended) {
  move_tail(uses_, mark.uses, suspended.uses);
  move_tail(orphans_, mark.orphans, suspended.orphans);
  move_tail(heap_scopes_, mark.heap_scopes, suspended.heap_scopes);
  move_tail(functions_, mark.functions, suspended.functions);
  suspended.has_eval |= eval_count_ > mark.evals;
}

void ScopeBuilder::resume(const Suspended& suspended) {
  uses_.insert(uses_.end(), suspended.uses.begin(), suspended.uses.end());
  orphans_.insert(orphans_.end(), suspended.orphans.begin(), suspended.orphans.end());
  heap_scopes_.insert(heap_scopes_.end(), suspended.heap_scopes.begin(),
                      suspended.heap_scopes.end());
  functions_.insert(functions_.end(), suspended.functions.begin(), suspended.functions.end());
  if (suspended.has_eval) eval_count_++;
}

void ScopeBuilder::open(ScopeKind kind, const Mark& mark) {
  maps_arguments_ = false;
  if (!reparsed_) return;
  std::pair key(mark.start, kind);
  auto found = std::ranges::lower_bound(reparsed_->heap_scopes, key, {}, key_of);
  twin_ = found != reparsed_->heap_scopes.end() && key_of(*found) == key ? *found : nullptr;
}

Scope* ScopeBuilder::resolve(ScopeKind kind, const Mark& mark) {
  auto* scope = tree_arena_.make<Scope>();
  scope->kind = kind;
  if (twin_) {
    for (Binding& binding : bindings_) {
      if (!binding.is_outer) binding.variable = twin_->find(binding.name);
    }
  }
  check_nesting(kind, mark);
  // The scopes that are still open after an error may be many more than the limit.
  if (errors_.has_failed()) uses_.resize(mark.uses);
  resolve_uses(mark);
  if (reparsed_) {
    scope->heap_scope = twin_;
  } else {
    capture_implicitly(mark);
    scope->heap_scope = make_heap_scope(kind, mark);
  }
  return scope;
}

void ScopeBuilder::check_nesting(ScopeKind kind, const Mark& mark) {
  uint32_t height = 0;
  for (uint32_t inner : std::span(heights_).subspan(mark.heights)) height = std::max(height, inner);
  height += kind == ScopeKind::With ? depth_of_with : 1;
  heights_.resize(mark.heights);
  heights_.push_back(height);
  if (!reparsed_ && outer_depth_ + height > max_scope_depth) {
    errors_.fail_on_nesting({mark.start, mark.start});
  }
}

void ScopeBuilder::resolve_uses(const Mark& mark) {
  bool has_object = twin_ && twin_->object;
  uint32_t kept = mark.uses;
  for (const Use& use : std::span(uses_).subspan(mark.uses)) {
    Binding* binding = find(use.name);
    if (binding && binding->is_outer) binding = nullptr;
    // A function's own name lies outside its variables, so one that an eval adds can shadow it.
    bool passes_object = has_object && (!binding || binding->kind == VariableKind::FunctionName);
    if (passes_object && use.reference && !use.is_hidden) use.reference->dynamic_scope_count++;
    if (binding) {
      resolve_use(use, *binding);
    } else {
      uses_[kept++] = use;
    }
  }
  uses_.resize(kept);
}

void ScopeBuilder::resolve_use(const Use& use, Binding& binding) {
  binding.is_optional = false;
  binding.is_captured |= use.is_capture;
  binding.is_assigned |= use.is_assignment;
  if (!reparsed_ || !use.reference) return;
  use.reference->variable = variable_of(binding);
  if (use.position >= binding.initialized_at) return;
  use.reference->needs_hole_check = true;
  if (binding.local) binding.local->needs_hole = true;
}

// In the second pass.
const Variable* ScopeBuilder::variable_of(Binding& binding) {
  if (binding.variable || binding.is_outer || binding.is_optional) return binding.variable;
  binding.local = tree_arena_.make<Variable>(Variable{.name = binding.name,
                                                      .index = local_count_++,
                                                      .initialized_at = binding.initialized_at,
                                                      .kind = binding.kind});
  binding.variable = binding.local;
  return binding.variable;
}

void ScopeBuilder::capture_implicitly(const Mark& mark) {
  bool has_eval = eval_count_ > mark.evals;
  const Binding* arguments = maps_arguments_ ? find(names_.special().arguments) : nullptr;
  bool is_aliased =
      arguments && arguments->kind == VariableKind::Arguments && !arguments->is_optional;
  size_t register_count = 0;
  for (Binding& binding : bindings_) {
    if (binding.is_outer) continue;
    if (has_eval) {
      binding.is_optional = false;
      binding.is_captured = true;
      binding.is_assigned = true;
    }
    binding.is_captured |= is_always_in_heap(binding.kind);
    if (binding.kind == VariableKind::Parameter) {
      binding.is_captured |= is_aliased;
    } else if (!binding.is_captured && binding.kind <= VariableKind::Const) {
      binding.is_captured = ++register_count > max_register_variables;
    }
  }
}

HeapScope* ScopeBuilder::make_heap_scope(ScopeKind kind, const Mark& mark) {
  size_t count = std::ranges::count_if(bindings_, &Binding::is_captured);
  if (count == 0 && kind != ScopeKind::Module) return nullptr;
  auto* scope = script_arena_.make<HeapScope>();
  scope->kind = kind;
  scope->start = mark.start;
  scope->variables = script_arena_.make_array<Variable>(count);
  Variable* variable = scope->variables.data();
  for (const Binding& binding : bindings_) {
    if (!binding.is_captured) continue;
    *variable = {.name = binding.name,
                 .heap_scope = scope,
                 .index = scope->slot_count,
                 .initialized_at = binding.initialized_at,
                 .kind = binding.kind,
                 .is_assigned = binding.is_assigned && is_writable(binding.kind),
                 .needs_hole = binding.initialized_at != 0 && binding.kind != VariableKind::Import,
                 .is_static = binding.is_static};
    scope->slot_count += binding.kind >= VariableKind::PrivateGetter ? 2 : 1;
    if (binding.kind == VariableKind::Internal) {
      if (binding.name->text() == scope_object_name) scope->object = variable;
      if (binding.name->text() == instance_brand_name) scope->instance_brand = variable;
      if (binding.name->text() == static_brand_name) scope->static_brand = variable;
    }
    variable++;
  }
  if (count > largest_scope_without_table) build_table(script_arena_, *scope);

  for (const HeapScope** orphan : std::span(orphans_).subspan(mark.orphans)) *orphan = scope;
  orphans_.resize(mark.orphans);
  orphans_.push_back(&scope->parent);
  heap_scopes_.push_back(scope);
  all_heap_scopes_.push_back(scope);
  return scope;
}

void ScopeBuilder::finish(Scope& scope, const Mark& mark, bool is_var_scope) {
  for (FunctionDeclaration* function : std::span(hoisted_).subspan(mark.hoisted)) {
    function->function->created_at = mark.start;
    if (reparsed_) function->variable = variable_of(*find(function->name));
  }
  scope.functions = pop_into(tree_arena_, hoisted_, mark.hoisted);
  if (is_var_scope) {
    for (FunctionDeclaration* inner : std::span(block_functions_).subspan(mark.block_functions)) {
      if (reparsed_ && inner->is_copied_to_var) {
        inner->var_variable = variable_of(*find(inner->name));
      }
    }
    block_functions_.resize(mark.block_functions);
  }

  ArenaVector<const Variable*> variables;
  if (twin_) {
    for (const Variable& variable : twin_->variables) variables.push_back(tree_arena_, &variable);
  }
  for (Binding& binding : bindings_) {
    binding.name->innermost_binding = 0;
    scope.has_using |= binding.kind == VariableKind::Using;
    scope.has_await_using |= binding.is_awaited;
    if (!reparsed_ || !variable_of(binding) || !binding.local) continue;
    binding.local->is_assigned = binding.is_assigned && is_writable(binding.kind);
    if (binding.kind == VariableKind::This) binding.local->needs_hole = binding.initialized_at != 0;
    variables.push_back(tree_arena_, binding.local);
  }
  scope.variables = variables.span();
  bindings_.clear();
}

void ScopeBuilder::describe_function(FunctionInfo& function, FunctionTree& tree) {
  for (Binding& binding : bindings_) {
    const Variable* variable = reparsed_ ? variable_of(binding) : nullptr;
    if (binding.kind == VariableKind::This) {
      tree.this_variable = variable;
    } else if (binding.kind == VariableKind::Arguments) {
      tree.arguments = variable;
    } else if (binding.kind == VariableKind::HomeObject) {
      function.uses_home_object = !binding.is_optional;
      tree.home_object = variable;
    } else if (binding.kind == VariableKind::NewTarget) {
      tree.new_target = variable;
    } else if (binding.kind == VariableKind::ActiveFunction) {
      tree.active_function = variable;
    } else if (binding.kind == VariableKind::FunctionName) {
      tree.own_name = variable;
    }
  }
  tree.local_count = local_count_;
  tree.parameter_copies = tree_arena_.make_array<ParameterCopy>(parameter_copies_.size());
  for (size_t i = 0; i < parameter_copies_.size(); i++) {
    tree.parameter_copies[i] = {parameter_copies_[i].from->variable, parameter_copies_[i].to};
  }
}

void ScopeBuilder::summarize_function(const Mark& mark, FunctionInfo& function) {
  function.heap_scopes = pop_into(script_arena_, heap_scopes_, mark.heap_scopes);
  std::ranges::sort(function.heap_scopes, {}, key_of);
  for (HeapScope* scope : function.heap_scopes) scope->function = &function;

  // The second pass meets the functions in this order.
  function.inner_functions = pop_into(script_arena_, functions_, mark.functions);
  std::ranges::sort(function.inner_functions, {}, [](const FunctionInfo* inner) {
    return std::pair(inner->code_start, inner->kind);
  });
  uint32_t index = 0;
  for (FunctionInfo* inner : function.inner_functions) {
    inner->parent = &function;
    inner->index = index++;
  }

  functions_.push_back(&function);
  orphans_.push_back(&function.outer_scope);
  keep_free_names(mark);
}

// Leaves one use of each name, which no longer points into the function's tree.
void ScopeBuilder::keep_free_names(const Mark& mark) {
  uint32_t kept = mark.uses;
  for (Use use : std::span(uses_).subspan(mark.uses)) {
    if (use.name->free_name_position != 0) {
      uses_[use.name->free_name_position - 1].is_assignment |= use.is_assignment;
      continue;
    }
    use.reference = nullptr;
    use.is_capture = true;
    uses_[kept++] = use;
    use.name->free_name_position = kept;
  }
  uses_.resize(kept);
  for (const Use& use : std::span(uses_).subspan(mark.uses)) use.name->free_name_position = 0;
}

void ScopeBuilder::finish_script(const HeapScope* outer_scope) {
  for (const HeapScope** orphan : orphans_) *orphan = outer_scope;
  for (size_t i = all_heap_scopes_.size(); i-- > 0;) {
    HeapScope* scope = all_heap_scopes_[i];
    scope->depth = scope->parent ? scope->parent->depth + 1 : 1;
  }
  for (const Use& use : uses_) {
    if (!use.name->is_private()) continue;
    const HeapScope* scope = outer_scope;
    while (scope && !scope->find(use.name)) scope = scope->parent;
    if (scope) continue;
    errors_.fail({use.position, use.position + use.name->length},
                 "Private name {} must be declared in an enclosing class", use.name);
  }
}

void ScopeBuilder::resolve_outside(const Use& use) const {
  if (!use.reference) return;
  const Variable* variable = nullptr;
  for (const HeapScope* scope = reparsed_->outer_scope; scope && !variable; scope = scope->parent) {
    variable = scope->find(use.name);
    bool passes_object =
        scope->object && (!variable || variable->kind == VariableKind::FunctionName);
    if (passes_object && !use.is_hidden) use.reference->dynamic_scope_count++;
  }
  use.reference->variable = variable;
  if (!variable || variable->initialized_at == 0) return;

  // A closure that is made after the variable is initialized can never see the hole.
  const FunctionInfo* owner = variable->heap_scope->function;
  const FunctionInfo* closure = reparsed_;
  while (closure->parent != owner) closure = closure->parent;
  use.reference->needs_hole_check =
      closure->script != owner->script || closure->created_at < variable->initialized_at;
}

}  // namespace hunch::internal::syntax
