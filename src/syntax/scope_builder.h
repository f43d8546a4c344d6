// Scope analysis, done while parsing.
//
// Nothing happens when a scope opens: the parser takes a mark. Declarations, references and inner
// functions pile up on stacks, and closing a scope claims what lies above its mark. So `(a, b = c)`
// can be read before anyone knows whether it starts an arrow function.
//
// The first pass finds the captured variables and makes the heap scopes. The second, which sees one
// function without its inner ones, finds those heap scopes again by position, puts every other
// variable in a register, and fills in the references.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/charged.h"
#include "syntax/ast.h"
#include "syntax/name_table.h"
#include "syntax/token_stream.h"

namespace hunch::internal::syntax {

struct Declaration {
  const Name* name = nullptr;
  Range range;
  VariableKind kind = VariableKind::Var;
  uint32_t initialized_at = 0;
  bool is_static = false;
  bool is_awaited = false;          // an `await using`
  bool is_sloppy_function = false;  // may be repeated in its block, and be copied to a `var`
  bool is_given = false;            // a parameter that is not in the text
};

class ScopeBuilder {
  struct Use {
    const Name* name = nullptr;
    Reference* reference = nullptr;  // null for a use that only marks the variable
    uint32_t position = 0;
    bool is_assignment = false;
    bool is_capture = false;
    bool is_hidden = false;  // a pseudo-variable or private name, which no object can shadow
  };

 public:
  struct Mark {
    uint32_t start;
    uint32_t lexicals, vars, hoisted, block_functions, uses;
    uint32_t orphans, heap_scopes, functions, evals, sloppy_evals, heights;
  };

  // What the pieces of a class's initializer function have gathered so far.
  struct Suspended {
    std::vector<Use> uses;
    std::vector<const HeapScope**> orphans;
    std::vector<HeapScope*> heap_scopes;
    std::vector<FunctionInfo*> functions;
    bool has_eval = false;
  };

  ScopeBuilder(TokenStream& errors, NameTable& names, Arena& script_arena, Arena& tree_arena,
               const FunctionInfo* reparsed)
      : errors_(errors),
        names_(names),
        script_arena_(script_arena),
        tree_arena_(tree_arena),
        reparsed_(reparsed) {}

  // For a direct eval, whose scopes lie inside those of its caller.
  void start_inside(const FunctionInfo& caller, const HeapScope* scope);
  Mark mark(uint32_t start) const;

  void declare(const Declaration& declaration);
  void hoist(FunctionDeclaration* function) { hoisted_.push_back(function); }
  // Those that are neither Var nor Function.
  std::span<Declaration> lexicals_since(const Mark& mark) {
    return std::span(lexicals_).subspan(mark.lexicals);
  }

  // The position of the use that initializes a variable, which never checks for the hole.
  static constexpr uint32_t initializing = UINT32_MAX;
  void use(Reference& reference, const Name* name, uint32_t position) {
    reference.name = name;
    uses_.push_back({.name = name, .reference = &reference, .position = position});
  }
  void use_hidden(Reference& reference, const Name* name, uint32_t position) {
    use(reference, name, position);
    uses_.back().is_hidden = true;
  }
  void note_assignment(const Name* name) { uses_.push_back({.name = name, .is_assignment = true}); }
  void note_capture(const Name* name) { uses_.push_back({.name = name, .is_capture = true}); }
  void note_direct_eval(bool is_strict);

  // Returns null if the scope is empty. A catch block may not redeclare its `parameters`.
  Scope* close_block(ScopeKind kind, const Mark& mark, const Mark* parameters = nullptr);
  Scope* close_with(const Mark& mark);
  // For a static block, the two marks are the same.
  Scope* close_body(const Mark& mark, const Mark& parameters, const FunctionInfo& function);
  // Also for top-level code.
  void close_function(const Mark& mark, FunctionInfo& function, FunctionTree& tree);
  // Ends the first pass, once the outermost function is closed.
  void finish_script(const HeapScope* outer_scope);

  void suspend(const Mark& mark, Suspended& suspended);
  void resume(const Suspended& suspended);

 private:
  // A variable of the scope that is being closed.
  struct Binding : Declaration {
    bool is_captured = false;
    bool is_assigned = false;
    bool is_optional = false;  // exists only if it is used
    bool is_outer = false;     // belongs to the global object or to the caller of an eval
    bool is_only_block_function = false;
    const Variable* variable = nullptr;
    Variable* local = nullptr;  // the same, if it is in a register
  };
  struct PendingCopy {
    const Reference* from;
    const Variable* to;
  };

  // Declaring: scope_declarations.cpp.
  Binding* find(const Name* name) {
    return name->innermost_binding != 0 ? &bindings_[name->innermost_binding - 1] : nullptr;
  }
  Binding& add(const Declaration& declaration);
  void fail_redeclaration(const Declaration& first, const Declaration& second);
  void bind_lexicals(const Mark& mark, bool allows_repeated_parameters);
  void bind_again(Binding& binding, const Declaration& declaration);
  void check_vars(const Mark& mark);
  void bind_vars(const Mark& mark);
  void flag_parameters(const Mark& parameters, const Mark& mark, bool value);
  void check_against_parameters();
  void filter_block_functions(const Mark& mark);
  void bind_block_functions(const Mark& mark, const FunctionInfo& function);
  void bind_pseudo_variables(const FunctionInfo& function);
  void bind_optional(const Name* name, VariableKind kind, bool is_required = false);
  void bind_object();
  void bind_eval_object(const Mark& mark);
  const Variable* find_eval_conflict(const Name* name, const FunctionInfo& eval) const;
  void move_declarations_out(const FunctionInfo& function, OuterDeclarations& outer);

  // Resolving: scope_builder.cpp.
  void open(ScopeKind kind, const Mark& mark);
  Scope* resolve(ScopeKind kind, const Mark& mark);
  void finish(Scope& scope, const Mark& mark, bool is_var_scope);
  void check_nesting(ScopeKind kind, const Mark& mark);
  void resolve_uses(const Mark& mark);
  void resolve_use(const Use& use, Binding& binding);
  const Variable* variable_of(Binding& binding);
  void capture_implicitly(const Mark& mark);
  HeapScope* make_heap_scope(ScopeKind kind, const Mark& mark);
  void describe_function(FunctionInfo& function, FunctionTree& tree);
  void summarize_function(const Mark& mark, FunctionInfo& function);
  void keep_free_names(const Mark& mark);
  void resolve_outside(const Use& use) const;

  TokenStream& errors_;
  NameTable& names_;
  Arena& script_arena_;
  Arena& tree_arena_;
  const FunctionInfo* reparsed_;  // null in the first pass

  ChargedVector<Declaration> lexicals_{tree_arena_.limits()};
  ChargedVector<Declaration> vars_{tree_arena_.limits()};
  ChargedVector<FunctionDeclaration*> hoisted_{tree_arena_.limits()};
  // Those that may yet be copied to a `var`.
  ChargedVector<FunctionDeclaration*> block_functions_{tree_arena_.limits()};
  ChargedVector<Use> uses_{tree_arena_.limits()};
  // Pointers that wait for the next heap scope around.
  ChargedVector<const HeapScope**> orphans_{tree_arena_.limits()};
  ChargedVector<HeapScope*> heap_scopes_{tree_arena_.limits()};
  ChargedVector<FunctionInfo*> functions_{tree_arena_.limits()};
  // For each closed scope that no other has claimed: how deep the scopes go from it inward.
  ChargedVector<uint32_t> heights_{tree_arena_.limits()};
  uint32_t outer_depth_ = 0;
  uint32_t eval_count_ = 0;
  uint32_t sloppy_eval_count_ = 0;  // that no scope has yet made an object for

  ChargedVector<Binding> bindings_{tree_arena_.limits()};
  const HeapScope* twin_ = nullptr;  // what the first pass made of the scope being closed
  bool maps_arguments_ = false;
  ChargedVector<PendingCopy> parameter_copies_{tree_arena_.limits()};
  ChargedVector<HeapScope*> all_heap_scopes_{tree_arena_.limits()};  // each before its parent
  uint32_t local_count_ = 0;
};

// The Internal variables that a HeapScope points to.
inline constexpr std::u16string_view scope_object_name = u".object";
inline constexpr std::u16string_view instance_brand_name = u".instance_brand";
inline constexpr std::u16string_view static_brand_name = u".static_brand";

}  // namespace hunch::internal::syntax
