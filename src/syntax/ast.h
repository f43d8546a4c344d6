// The syntax tree of one function, with every name resolved. Inner functions are only summaries.
//
// The parser bounds its own recursion, not the depth of the tree (`a.b.c...` is read in a loop), so
// whoever walks a tree must check the stack too.
#pragma once

#include <cstdint>
#include <span>

#include "base/assert.h"
#include "syntax/scope.h"

namespace hunch::internal::syntax {

// Each kind has a struct of the same name.
enum class NodeKind : uint8_t {
  NullLiteral,
  BooleanLiteral,
  NumberLiteral,
  BigIntLiteral,
  StringLiteral,
  RegExpLiteral,
  TemplateLiteral,
  TaggedTemplate,
  ArrayLiteral,
  ObjectLiteral,
  FunctionExpression,
  ClassExpression,
  Identifier,
  This,
  NewTarget,
  ImportMeta,
  ImportCall,
  Member,
  Index,
  PrivateMember,
  SuperMember,
  Call,
  SuperCall,
  New,
  OptionalChain,
  Spread,
  Unary,
  Update,
  Binary,
  Compare,
  PrivateIn,
  Logical,
  Conditional,
  Assignment,
  Sequence,
  Yield,
  Await,
  ArrayPattern,
  ObjectPattern,

  Empty,
  Debugger,
  ExpressionStatement,
  VariableDeclaration,
  FunctionDeclaration,
  ClassDeclaration,
  FieldDefinition,
  Block,
  If,
  While,
  DoWhile,
  For,
  ForEach,
  Switch,
  Labeled,
  Break,
  Continue,
  Return,
  Throw,
  Try,
  With,
};

// clang-format off
enum class Operator : uint8_t {
  Add, Subtract, Multiply, Divide, Remainder, Exponent,
  ShiftLeft, ShiftRight, ShiftRightUnsigned, BitAnd, BitOr, BitXor,
  Equal, NotEqual, StrictEqual, StrictNotEqual,
  Less, LessOrEqual, Greater, GreaterOrEqual, InstanceOf, In,
  And, Or, Coalesce,
  Plus, Negate, BitNot, Not, TypeOf, Void, Delete,
  Increment, Decrement,
  Assign,
};
// clang-format on

constexpr bool is_arithmetic(Operator op) { return op <= Operator::BitXor; }
constexpr bool is_logical(Operator op) { return op >= Operator::And && op <= Operator::Coalesce; }

struct Node {
  template <typename T>
  bool is() const {
    return kind == T::node_kind;
  }
  template <typename T>
  T* as() {
    HUNCH_ASSERT(is<T>());
    return static_cast<T*>(this);
  }
  template <typename T>
  const T* as() const {
    HUNCH_ASSERT(is<T>());
    return static_cast<const T*>(this);
  }

  NodeKind kind;
  bool is_parenthesized = false;
  uint32_t start = 0;
  uint32_t end = 0;
};

struct Expression : Node {};
struct Statement : Node {};

template <NodeKind Kind, typename Base>
struct NodeOf : Base {
  static constexpr NodeKind node_kind = Kind;
  NodeOf() : Base{{Kind}} {}
};
template <NodeKind Kind>
using ExpressionOf = NodeOf<Kind, Expression>;
template <NodeKind Kind>
using StatementOf = NodeOf<Kind, Statement>;

// A resolved use of a name.
//
// First try the `object` of the innermost `dynamic_scope_count` heap scopes that have one, from the
// inside out (a With scope obeys Symbol.unscopables, and gives a call its `this`). If none has the
// name, it is `variable`, or a global if that is null. Pseudo-variables and private names always
// have a variable and are never dynamic.
struct Reference {
  const Name* name = nullptr;
  const Variable* variable = nullptr;
  uint32_t dynamic_scope_count = 0;
  bool needs_hole_check = false;  // the variable may be in its temporal dead zone
};

// Literals.

struct NullLiteral : ExpressionOf<NodeKind::NullLiteral> {};
struct BooleanLiteral : ExpressionOf<NodeKind::BooleanLiteral> {
  bool value = false;
};
struct NumberLiteral : ExpressionOf<NodeKind::NumberLiteral> {
  double value = 0;
};
struct BigIntLiteral : ExpressionOf<NodeKind::BigIntLiteral> {
  const Name* text = nullptr;  // as `BigInt(text)` takes it: with any 0x, without `_` and `n`
};
struct StringLiteral : ExpressionOf<NodeKind::StringLiteral> {
  const Name* value = nullptr;
};
struct RegExpLiteral : ExpressionOf<NodeKind::RegExpLiteral> {
  const Name* pattern = nullptr;
  const Name* flags = nullptr;
};

struct TemplateString {
  const Name* cooked = nullptr;  // null for a bad escape, which only a tagged template allows
  const Name* raw = nullptr;     // null unless the template is tagged
};
struct TemplateLiteral : ExpressionOf<NodeKind::TemplateLiteral> {
  std::span<TemplateString> strings;  // one more than there are expressions
  std::span<Expression*> expressions;
};
struct TaggedTemplate : ExpressionOf<NodeKind::TaggedTemplate> {
  Expression* tag = nullptr;
  TemplateLiteral* literal = nullptr;
};

// Only among array elements and arguments.
struct Spread : ExpressionOf<NodeKind::Spread> {
  Expression* operand = nullptr;
};
struct ArrayLiteral : ExpressionOf<NodeKind::ArrayLiteral> {
  bool has_trailing_comma = false;
  std::span<Expression*> elements;  // null for a hole
};

// Exactly one is set. A number or BigInt as a key counts as computed.
struct PropertyKey {
  const Name* name = nullptr;  // may be an array index
  Expression* computed = nullptr;
};

enum class PropertyKind : uint8_t {
  Value,
  Method,
  Getter,
  Setter,
  Spread,     // has no key
  Prototype,  // `__proto__: value`
  Field,      // only in a class
};
// The value of a method or accessor is a FunctionExpression.
struct Property {
  PropertyKind kind = PropertyKind::Value;
  PropertyKey key;
  Expression* value = nullptr;
};
struct ObjectLiteral : ExpressionOf<NodeKind::ObjectLiteral> {
  bool has_trailing_comma = false;
  std::span<Property> properties;
};

// Also an arrow or a method.
struct FunctionExpression : ExpressionOf<NodeKind::FunctionExpression> {
  FunctionInfo* function = nullptr;
};

struct ClassMember {
  PropertyKind kind = PropertyKind::Method;
  bool is_static = false;
  bool is_private = false;  // then `key.name` is like "#x"
  PropertyKey key;
  FunctionInfo* function = nullptr;  // null for a field
  // A private method or accessor is stored here, and so is a field's computed key, once it has been
  // made a property key. For a private field, the variable of its symbol.
  const Variable* variable = nullptr;
};
// All of a class, its heritage and keys too, is strict code, whatever the function around it is.
//
// Order: enter `name_scope`; evaluate `heritage`; enter `body_scope`, and make a private symbol for
// each PrivateField and brand in it; create the constructor and the members; store the instance
// initializer in `constructor->instance_initializer`; initialize `name_variable`; call the static
// initializer. An initializer's home object is the prototype or the constructor.
struct ClassExpression : ExpressionOf<NodeKind::ClassExpression> {
  Scope* name_scope = nullptr;  // null, like `name_variable`, if the class is anonymous
  const Variable* name_variable = nullptr;
  Expression* heritage = nullptr;
  Scope* body_scope = nullptr;          // may be null
  FunctionInfo* constructor = nullptr;  // never null; has the name of the class
  FunctionInfo* instance_initializer = nullptr;
  FunctionInfo* static_initializer = nullptr;
  std::span<ClassMember> members;  // without the constructor and static blocks
};

// Names.

// As the target of a declaration other than `var`, or of a parameter, it is initialized, not
// assigned. A null variable there means a global `let`, `const` or class.
struct Identifier : ExpressionOf<NodeKind::Identifier>, Reference {};
struct This : ExpressionOf<NodeKind::This>, Reference {};
struct NewTarget : ExpressionOf<NodeKind::NewTarget>, Reference {};
struct ImportMeta : ExpressionOf<NodeKind::ImportMeta> {};

// Accesses and calls. If one `is_optional` and its object or callee is nullish, the closest
// OptionalChain around it is undefined.

struct OptionalChain : ExpressionOf<NodeKind::OptionalChain> {
  Expression* expression = nullptr;
};
struct Member : ExpressionOf<NodeKind::Member> {
  bool is_optional = false;
  uint32_t position = 0;  // of the name
  Expression* object = nullptr;
  const Name* name = nullptr;
};
struct Index : ExpressionOf<NodeKind::Index> {
  bool is_optional = false;
  uint32_t position = 0;  // of the bracket
  Expression* object = nullptr;
  Expression* key = nullptr;
};
struct PrivateMember : ExpressionOf<NodeKind::PrivateMember> {
  bool is_optional = false;
  uint32_t position = 0;  // of the name
  Expression* object = nullptr;
  Reference name;
};
struct SuperMember : ExpressionOf<NodeKind::SuperMember> {
  PropertyKey key;
  Reference this_value;
  Reference home_object;
};
struct Call : ExpressionOf<NodeKind::Call> {
  bool is_optional = false;
  bool has_spread = false;
  bool may_be_direct_eval = false;  // see EvalSite
  uint32_t position = 0;            // of the method's name if there is one, else of the callee
  Expression* callee = nullptr;
  std::span<Expression*> arguments;
};
// Binds `this`, which must still be the hole, then calls FunctionTree::instance_initializer.
struct SuperCall : ExpressionOf<NodeKind::SuperCall> {
  bool has_spread = false;
  std::span<Expression*> arguments;
  Reference this_value;
  Reference new_target;
  Reference active_function;
};
struct New : ExpressionOf<NodeKind::New> {
  bool has_spread = false;
  Expression* callee = nullptr;
  std::span<Expression*> arguments;
};
struct ImportCall : ExpressionOf<NodeKind::ImportCall> {
  Expression* specifier = nullptr;
  Expression* options = nullptr;  // may be null
};

// Operators.

struct Unary : ExpressionOf<NodeKind::Unary> {
  Operator op = Operator::Plus;
  Expression* operand = nullptr;
};
// The target is as for an Assignment, but no pattern.
struct Update : ExpressionOf<NodeKind::Update> {
  Operator op = Operator::Increment;
  bool is_prefix = false;
  Expression* target = nullptr;
};

struct BinaryStep {
  Operator op = Operator::Add;
  uint32_t position = 0;  // of the operator
  Expression* operand = nullptr;
};
// Arithmetic, folded from the left: `a * b + c` is `a` with the steps `* b` and `+ c`.
struct Binary : ExpressionOf<NodeKind::Binary> {
  Expression* first = nullptr;
  ArenaVector<BinaryStep> steps;
};
// From Equal to In.
struct Compare : ExpressionOf<NodeKind::Compare> {
  Operator op = Operator::Equal;
  uint32_t position = 0;  // of the operator
  Expression* left = nullptr;
  Expression* right = nullptr;
};
struct PrivateIn : ExpressionOf<NodeKind::PrivateIn> {
  Reference name;
  Expression* object = nullptr;
};
struct Logical : ExpressionOf<NodeKind::Logical> {
  Operator op = Operator::And;
  ArenaVector<Expression*> operands;  // two or more
};
struct Conditional : ExpressionOf<NodeKind::Conditional> {
  Expression* condition = nullptr;
  Expression* consequent = nullptr;
  Expression* alternate = nullptr;
};
// The target is an Identifier, Member, Index, PrivateMember or SuperMember; with Assign, also a
// pattern. In sloppy code it may be a Call, which is made before a ReferenceError is thrown.
struct Assignment : ExpressionOf<NodeKind::Assignment> {
  Operator op = Operator::Assign;  // or an arithmetic or logical one
  uint32_t position = 0;           // of the operator
  Expression* target = nullptr;
  Expression* value = nullptr;
};
struct Sequence : ExpressionOf<NodeKind::Sequence> {
  std::span<Expression*> expressions;
};
struct Yield : ExpressionOf<NodeKind::Yield> {
  bool is_delegating = false;
  Expression* operand = nullptr;  // may be null
};
struct Await : ExpressionOf<NodeKind::Await> {
  Expression* operand = nullptr;
};

// Patterns, for declarations and assignments alike.

struct PatternElement {
  Expression* target = nullptr;       // null for a hole in an array pattern
  Expression* initializer = nullptr;  // may be null
};
struct ArrayPattern : ExpressionOf<NodeKind::ArrayPattern> {
  std::span<PatternElement> elements;
  Expression* rest = nullptr;
};
struct PatternProperty {
  PropertyKey key;
  PatternElement element;
};
struct ObjectPattern : ExpressionOf<NodeKind::ObjectPattern> {
  std::span<PatternProperty> properties;
  Expression* rest = nullptr;
};

inline bool is_pattern(const Expression* expression) {
  return expression->is<ArrayPattern>() || expression->is<ObjectPattern>();
}

// Whether the expression takes its name from where it is stored. The parser has already named it,
// unless that place is a computed key.
inline bool is_anonymous_function(const Expression* expression) {
  if (expression->is<ClassExpression>()) return !expression->as<ClassExpression>()->name_scope;
  if (!expression->is<FunctionExpression>()) return false;
  return !expression->as<FunctionExpression>()->function->binds_own_name;
}

// Statements. A `scope` is null when there is nothing in it.

struct Empty : StatementOf<NodeKind::Empty> {};
struct Debugger : StatementOf<NodeKind::Debugger> {};
struct ExpressionStatement : StatementOf<NodeKind::ExpressionStatement> {
  Expression* expression = nullptr;
};

enum class DeclarationKind : uint8_t { Var, Let, Const, Using, AwaitUsing };
// `export default value` is a Const named "*default*".
struct VariableDeclaration : StatementOf<NodeKind::VariableDeclaration> {
  DeclarationKind declaration_kind = DeclarationKind::Var;
  std::span<PatternElement> declarators;
};
// The closure is made on entry to the scope; see Scope::functions. Here a null variable means the
// property `name` of the outer variable object; see OuterDeclarations.
struct FunctionDeclaration : StatementOf<NodeKind::FunctionDeclaration> {
  // In sloppy code, reaching a declaration in a block copies `variable` to `var_variable`.
  bool is_copied_to_var = false;
  const Name* name = nullptr;
  FunctionInfo* function = nullptr;
  const Variable* variable = nullptr;
  const Variable* var_variable = nullptr;
};
struct ClassDeclaration : StatementOf<NodeKind::ClassDeclaration> {
  Identifier* target = nullptr;
  ClassExpression* value = nullptr;
};
// Defines a field on `this`, in an initializer function.
struct FieldDefinition : StatementOf<NodeKind::FieldDefinition> {
  const FieldInfo* field = nullptr;
  Expression* value = nullptr;  // may be null
};

struct Block : StatementOf<NodeKind::Block> {
  Scope* scope = nullptr;
  std::span<Statement*> statements;
};
// A chain of `else if` may be long: walk `alternate` in a loop.
struct If : StatementOf<NodeKind::If> {
  Expression* condition = nullptr;
  Statement* consequent = nullptr;
  Statement* alternate = nullptr;  // may be null
};
struct While : StatementOf<NodeKind::While> {
  Expression* condition = nullptr;
  Statement* body = nullptr;
};
struct DoWhile : StatementOf<NodeKind::DoWhile> {
  Statement* body = nullptr;
  Expression* condition = nullptr;
};
// Only the body is never null. If the initializer is a `let` and the scope has a heap scope, the
// scope object is replaced by a copy after the initializer and before each update.
struct For : StatementOf<NodeKind::For> {
  Scope* scope = nullptr;
  Statement* initializer = nullptr;  // a VariableDeclaration or an ExpressionStatement
  Expression* condition = nullptr;
  Expression* update = nullptr;
  Statement* body = nullptr;
};

enum class ForEachKind : uint8_t { In, Of, AwaitOf };
// The scope is entered and left around `subject`, which sees its variables uninitialized, and then
// entered afresh for each iteration.
struct ForEach : StatementOf<NodeKind::ForEach> {
  ForEachKind loop_kind = ForEachKind::In;
  Scope* scope = nullptr;
  // Null if the loop assigns to `target`. Its one declarator has an initializer only in the sloppy
  // `for (var x = 1 in object)`, where it runs before `subject`.
  VariableDeclaration* declaration = nullptr;
  Expression* target = nullptr;  // the declarator's, or as for an Assignment
  Expression* subject = nullptr;
  Statement* body = nullptr;
};

struct SwitchCase {
  Expression* test = nullptr;  // null for `default`
  std::span<Statement*> statements;
};
struct Switch : StatementOf<NodeKind::Switch> {
  Expression* discriminant = nullptr;  // outside the scope
  Scope* scope = nullptr;
  std::span<SwitchCase> cases;
};
struct Labeled : StatementOf<NodeKind::Labeled> {
  Statement* body = nullptr;
};
struct Break : StatementOf<NodeKind::Break> {
  const Statement* target = nullptr;  // a Labeled if it names a label, else a loop or Switch
};
struct Continue : StatementOf<NodeKind::Continue> {
  const Statement* target = nullptr;  // always a loop
};
struct Return : StatementOf<NodeKind::Return> {
  Expression* value = nullptr;  // may be null
};
struct Throw : StatementOf<NodeKind::Throw> {
  Expression* value = nullptr;
};
struct Try : StatementOf<NodeKind::Try> {
  Block* block = nullptr;
  Scope* catch_scope = nullptr;           // around the parameter and the handler
  Expression* catch_parameter = nullptr;  // may be null
  Block* handler = nullptr;               // this or the finalizer may be null
  Block* finalizer = nullptr;
};
struct With : StatementOf<NodeKind::With> {
  Expression* object = nullptr;  // outside the scope; goes into `scope->heap_scope->object`
  Scope* scope = nullptr;
  Statement* body = nullptr;
};

// What a script or sloppy eval declares outside itself. Each name is listed once. Its functions are
// those of `FunctionTree::scope`.
struct OuterDeclarations {
  // The `object` of this scope is the outer variable object. If null, that is the global object,
  // and clashes with global lexical names are for the runtime to find.
  const HeapScope* variable_scope = nullptr;
  // To create as undefined if absent. Leaves out names that the caller of an eval has as variables.
  std::span<const Name*> var_names;
  std::span<const Name*> function_names;
  // Declared only by functions in blocks. A global lexical name cancels one, and its copying.
  std::span<const Name*> block_function_names;
  // Of a script.
  std::span<const Name*> let_names;  // classes too
  std::span<const Name*> const_names;
};

// A Var of the body scope that starts with the value of a parameter, or `arguments`, of its name.
struct ParameterCopy {
  const Variable* from = nullptr;
  const Variable* to = nullptr;
};

// Order: enter `scope`, but for its functions; set the pseudo-variables; bind the parameters; enter
// `body_scope`, if any, and make `parameter_copies`; create the functions; run `body`.
struct FunctionTree {
  const FunctionInfo* function = nullptr;
  Scope* scope = nullptr;  // never null
  Scope* body_scope = nullptr;
  // If they are simple, each is an Identifier; sloppy code may repeat one, and the last wins.
  std::span<PatternElement> parameters;
  Expression* rest_parameter = nullptr;
  std::span<ParameterCopy> parameter_copies;
  std::span<Statement*> body;  // the expression of an arrow is a Return
  uint32_t local_count = 0;    // of variables in registers, over all its scopes

  // The pseudo-variables of `scope`, each null if unused. Constructors and initializers always have
  // `this`. It starts as the hole in a derived constructor, as the global `this` in a script or an
  // indirect eval, and as undefined in a module.
  const Variable* this_variable = nullptr;
  const Variable* new_target = nullptr;
  const Variable* home_object = nullptr;
  const Variable* active_function = nullptr;
  const Variable* own_name = nullptr;  // also holds the active function
  const Variable* arguments = nullptr;
  bool has_mapped_arguments = false;  // then every parameter is in the heap scope

  // Of the class, if this is its constructor, or an arrow or eval in that. Null if there is none.
  const Variable* instance_initializer = nullptr;
  const Variable* brand = nullptr;  // of an initializer whose class has private methods to match
  OuterDeclarations outer_declarations;
};

}  // namespace hunch::internal::syntax
