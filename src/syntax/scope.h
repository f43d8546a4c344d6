// Variables, scopes and function summaries: what scope analysis tells the bytecode generator.
//
// FunctionInfo, HeapScope and the variables of a HeapScope live as long as their ParsedScript. A
// Scope and the variables in registers live as long as the tree of one function.
#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "syntax/name.h"

namespace hunch::internal::syntax {

class ParsedScript;
struct FunctionDeclaration;
struct FunctionInfo;
struct HeapScope;

enum class VariableKind : uint8_t {
  Var,
  Function,  // declared at the top of a function or strict eval, where it acts as a `var`
  Parameter,
  SimpleCatch,  // `catch (e)`, which a `var e` may repeat
  Catch,        // a name in `catch ({ e })`
  Let,
  Class,
  BlockFunction,  // declared in a block or at the top of a module
  Const,          // also the name of a class as seen from inside it
  Using,
  // Has a slot in the module's heap scope, for the runtime to link as it likes. Read-only.
  Import,
  // A function expression's own name. Assigning to it throws in strict code, else does nothing.
  FunctionName,

  // The prologue of a function sets these; see FunctionTree.
  Arguments,
  This,
  NewTarget,
  HomeObject,
  ActiveFunction,

  // These are always in a heap scope.
  Internal,      // a scope's object, a brand, a computed field key, the instance initializer
  PrivateField,  // holds the private symbol, made on entry to the class body
  // Holds the function. An access checks the object for `Variable::brand` first.
  PrivateMethod,
  // Likewise, but with two slots: the getter is in `index`, and the setter in `index + 1`.
  PrivateGetter,
  PrivateSetter,
  PrivateGetterAndSetter,
};

struct Variable {
  bool is_in_heap() const { return heap_scope != nullptr; }
  // Assigning to it throws a TypeError.
  bool is_constant() const {
    return kind == VariableKind::Const || kind == VariableKind::Using ||
           kind == VariableKind::Import;
  }
  // For a private method or accessor: holds the private symbol that marks objects which have it.
  const Variable* brand() const;

  const Name* name = nullptr;
  const HeapScope* heap_scope = nullptr;  // null for a variable in a register
  // The slot in the heap scope, or else a number below FunctionTree::local_count.
  uint32_t index = 0;
  // Code of the same function at or past this offset finds the variable initialized.
  uint32_t initialized_at = 0;
  VariableKind kind = VariableKind::Var;
  // May be stored to after its initialization. A `var` is initialized, to undefined, on entry to
  // its function, so `var x = 1` counts. A store through `arguments` does not.
  bool is_assigned = false;
  // Some reference may check for the temporal dead zone, so entering the scope must store the hole.
  bool needs_hole = false;
  bool is_static = false;  // of a private name
};

enum class ScopeKind : uint8_t {
  Script,    // holds `this` alone: the declarations are globals
  Module,    // always has a heap scope
  Eval,      // lexical declarations, and in strict code the others too
  Function,  // parameters, pseudo-variables and, unless there is a Body scope, declarations
  Body,      // a function's declarations when its parameters hold expressions; a static block
  Block,     // also the head of a loop
  Switch,
  Catch,
  With,
  ClassName,
  ClassBody,
};

// The layout of a scope object. A scope has one only if it has a variable that is captured, visible
// to a direct eval, exported or aliased by `arguments`, or if it has an `object`. At run time the
// scope objects are chained exactly as these are, so the number of hops from scope A to a variable
// is `A.depth - variable.heap_scope->depth`.
struct HeapScope {
  // Also finds the names of other scripts.
  const Variable* find(const Name* name) const;

  const HeapScope* parent = nullptr;
  const FunctionInfo* function = nullptr;  // whose code creates it
  std::span<Variable> variables;
  // Holds an object whose properties act as variables: the operand if the kind is With, else an
  // object without prototype, made on entry, to which a sloppy direct eval adds its `var`s.
  const Variable* object = nullptr;
  // In a class body that has private methods or accessors, of instances and of the class.
  const Variable* instance_brand = nullptr;
  const Variable* static_brand = nullptr;
  std::span<uint32_t> table;  // for `find`; empty if there are few variables
  uint32_t slot_count = 0;
  uint32_t depth = 0;  // one for the outermost
  uint32_t start = 0;  // with the kind, identifies the scope within its function
  ScopeKind kind = ScopeKind::Block;
};

inline const Variable* Variable::brand() const {
  return is_static ? heap_scope->static_brand : heap_scope->instance_brand;
}

// To enter a scope: make its heap scope if any, store the hole where `needs_hole` and undefined in
// each Var, then create `functions`.
struct Scope {
  ScopeKind kind = ScopeKind::Block;
  bool has_using = false;        // declares a `using` or an `await using`
  bool has_await_using = false;  // disposal awaits
  const HeapScope* heap_scope = nullptr;
  std::span<const Variable*> variables;  // in registers and in the heap
  // Hoisted, in source order. Of several with one name, the last wins.
  std::span<FunctionDeclaration*> functions;
};

enum class FunctionKind : uint8_t {
  Script,
  Module,
  Eval,  // direct if the function has a parent
  Normal,
  Arrow,
  Method,
  Getter,
  Setter,
  BaseConstructor,
  DerivedConstructor,
  // Methods without parameters, whose statements are FieldDefinitions and, in the static one,
  // Blocks. They first add `FunctionTree::brand`, if any, to `this`.
  InstanceInitializer,
  StaticInitializer,
};

// A field or static block, as its class's initializer function needs to know it.
struct FieldInfo {
  const Name* name = nullptr;  // null for a computed key or a block
  // Holds the private symbol or the computed key; null for a plain name or a block.
  const Variable* key = nullptr;
  uint32_t start = 0;
  // The initializing expression or the block; the range is empty if there is none.
  uint32_t value_start = 0;
  uint32_t value_end = 0;
  bool is_block = false;
};

// What is kept of a function, or of top-level code, between the first parse and its first call.
struct FunctionInfo {
  bool is_top_level() const { return kind <= FunctionKind::Eval; }
  bool is_arrow() const { return kind == FunctionKind::Arrow; }
  bool is_class_constructor() const {
    return kind == FunctionKind::BaseConstructor || kind == FunctionKind::DerivedConstructor;
  }
  bool is_constructor() const {
    return is_class_constructor() || (kind == FunctionKind::Normal && !is_async && !is_generator);
  }
  bool is_initializer() const { return kind >= FunctionKind::InstanceInitializer; }
  // Arrows and direct eval code take `this` and its like from the code around them.
  bool inherits_this() const { return is_arrow() || (kind == FunctionKind::Eval && parent); }
  const FunctionInfo* this_function() const {
    const FunctionInfo* function = this;
    while (function->inherits_this()) function = function->parent;
    return function;
  }

  ParsedScript* script = nullptr;
  const FunctionInfo* parent = nullptr;
  // The scope that a closure of this function holds; null if there is none.
  const HeapScope* outer_scope = nullptr;
  // The `name` property: declared or inferred, as in "get x". Never null. It is empty for an
  // anonymous function, and for one with a computed key, which is named at run time.
  const Name* name = nullptr;
  // What reports call an anonymous function that is assigned to a property; may be null.
  const Name* property_name = nullptr;
  // Of a class constructor: holds the closure of the InstanceInitializer; null if there is none.
  const Variable* instance_initializer = nullptr;
  std::span<FunctionInfo*> inner_functions;
  std::span<HeapScope*> heap_scopes;  // those that its own code creates
  std::span<FieldInfo> fields;        // of an initializer

  // The text for Function.prototype.toString; for a constructor, that of the whole class.
  uint32_t start = 0;
  uint32_t end = 0;
  // The parameters and body; what `parse_function` reads. An async arrow's includes the `async`.
  uint32_t code_start = 0;
  uint32_t code_end = 0;
  uint32_t created_at = 0;  // the start of its scope if it is hoisted, else `start`
  uint32_t index = 0;       // in `parent->inner_functions`; zero for the top of a script
  uint32_t length = 0;
  uint32_t parameter_count = 0;  // without a rest parameter

  FunctionKind kind = FunctionKind::Normal;
  bool is_strict : 1 = false;
  bool is_async : 1 = false;  // also a module with a top-level `await`
  bool is_generator : 1 = false;
  bool has_simple_parameters : 1 = true;
  bool has_parameter_expressions : 1 = false;
  bool has_rest_parameter : 1 = false;
  bool binds_own_name : 1 = false;  // a named function expression
  // Has no text. A derived one passes its arguments on, without iterating; the body is empty.
  bool is_default_constructor : 1 = false;
  // Also if an inner arrow does, or a direct eval may.
  bool uses_home_object : 1 = false;
};

}  // namespace hunch::internal::syntax
