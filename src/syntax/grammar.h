// The recursive-descent parser. Its methods are spread over the parse_*.cpp files.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "syntax/ast.h"
#include "syntax/parser.h"
#include "syntax/scope_builder.h"
#include "syntax/token_stream.h"

namespace hunch::internal::syntax {

// One object makes one pass: the first, over a whole script, or the second, over one function.
class Parser : private TokenStream {
 public:
  // What the first pass is to read.
  struct Goal {
    FunctionKind kind = FunctionKind::Script;
    ParseOptions options;
    const EvalSite* site = nullptr;
    std::span<const std::u16string_view> given_parameters;
    const DynamicFunction* dynamic_function = nullptr;
    Range dynamic_parameters;  // with their parentheses
  };
  static ParseResult check(std::shared_ptr<const Source> source, const Goal& goal, Limits& limits);
  static TreeResult build(const FunctionInfo& function, Arena& arena, Limits& limits);

 private:
  using Mark = ScopeBuilder::Mark;
  struct ClassState;
  struct ModuleState;

  // Whether `in` is an operator. It is not in the first part of a `for`.
  enum class In : bool { No, Yes };
  // Whether the expression may turn out to be part of a pattern.
  enum class Cover : bool { No, Yes };
  // Where a statement stands, which decides what it may declare.
  enum class Place : uint8_t { TopOfScript, TopOfModule, TopOfFunction, Block, Case };

  // What the code of the innermost function may do.
  struct Context {
    FunctionInfo* function = nullptr;
    FunctionKind this_kind = FunctionKind::Script;  // of the function that supplies `this`
    bool is_strict = false;
    bool allows_await = false;
    bool reserves_await = false;
    bool allows_yield = false;
    bool allows_return = false;
    // The last of each, to be rejected if it turns out to lie in parameters.
    Range yield_or_await;
    Range await_name;
    size_t first_label = 0;
    const Statement* break_target = nullptr;
    const Statement* continue_target = nullptr;
  };
  struct Label {
    const Name* name;
    const Labeled* statement;
    uint32_t body_start;
    const Statement* loop = nullptr;
  };
  // A parenthesized list that is followed by `=>`, on its way up to `parse_assignment`.
  struct ArrowHead {
    const Expression* placeholder = nullptr;
    std::span<Expression*> parameters;
    bool is_async = false;
  };
  struct CoverError {
    Range range;
    const char* message = nullptr;
  };
  // What comes before the value of a property or class member.
  struct MemberHead {
    PropertyKind kind = PropertyKind::Value;
    bool is_async = false;
    bool is_generator = false;
    bool is_private = false;
    bool is_word = false;
    uint32_t start = 0;
    Range key_range;
    PropertyKey key;
  };

  Parser(ParsedScript& script, Arena& arena, Limits& limits, const FunctionInfo* reparsed);

  template <typename T>
  T* make(uint32_t start) {
    T* node = arena_.make<T>();
    node->start = start;
    return node;
  }
  template <typename T>
  T* finish(T* node) {
    node->end = previous_end_;
    return node;
  }
  static Range range_of(const Node* node) { return {node->start, node->end}; }
  Expression* placeholder() { return finish(make<NullLiteral>(previous_end_)); }

  // parser.cpp
  FunctionInfo* check_top(const Goal& goal);
  void parse_top_level(FunctionInfo& function, FunctionTree& tree);
  void parse_given_parameters(FunctionInfo& function, FunctionTree& tree);
  const FunctionTree* reparse();
  ParseError take_error();

  // parse_expressions.cpp
  Expression* parse_expression(In in = In::Yes);
  Expression* parse_sequence(Expression* first, uint32_t start, In in);
  Expression* parse_assignment(In in = In::Yes, Cover cover = Cover::No);
  Expression* parse_assignment_or_arrow(In in);
  Expression* parse_assignment_operator(Expression* target, uint32_t start, In in);
  Expression* parse_yield(In in);
  Expression* parse_conditional(In in);
  Expression* parse_binary(int lowest_precedence, In in);
  Expression* parse_private_in(int lowest_precedence, In in);
  Expression* combine(Expression* left, uint32_t start, const BinaryStep& step);
  Expression* parse_unary();
  Expression* parse_unary_operator(Operator op);
  Expression* parse_update(Expression* target, uint32_t start);
  void note_await(Range range);
  void report_cover_error();

  // parse_calls.cpp
  Expression* parse_left_hand_side();
  Expression* parse_suffixes(Expression* expression, uint32_t start, bool allows_calls);
  Expression* parse_member(Expression* object, uint32_t start, bool is_optional);
  Expression* parse_index(Expression* object, uint32_t start, bool is_optional);
  Expression* parse_call(Expression* callee, uint32_t start, bool is_optional);
  std::span<Expression*> parse_arguments(bool& has_spread, Cover cover = Cover::No);
  Expression* parse_element(Cover cover);
  Expression* parse_new();
  Expression* parse_super(bool allows_call);
  Expression* parse_import_expression(bool allows_call);

  // parse_primaries.cpp
  Expression* parse_primary(bool allows_call);
  Expression* parse_literal();
  Expression* parse_regexp();
  TemplateLiteral* parse_template(bool is_tagged);
  Expression* parse_parenthesized();
  Expression* make_arrow_head(std::span<Expression*> parameters, bool is_async);
  Expression* parse_array_literal();
  Expression* parse_object_literal();
  Property parse_property();
  Expression* parse_shorthand(const MemberHead& head);
  MemberHead parse_member_head();
  void parse_property_key(MemberHead& head);
  const Name* parse_word();
  const Name* parse_string();

  // parse_patterns.cpp
  Identifier* parse_identifier();
  Identifier* make_identifier(const Name* name, Range range);
  Identifier* parse_identifier_reference();
  void use_identifier(Identifier* identifier);
  void check_identifier(const Name* name, Range range);
  void check_binding_name(const Name* name, Range range);
  Expression* parse_binding_target();
  PatternElement parse_binding_element(In in = In::Yes);
  Expression* parse_array_binding();
  Expression* parse_object_binding();
  void check_simple_target(Expression* target, bool allows_call);
  Expression* to_assignment_target(Expression* expression);
  Expression* to_pattern(Expression* expression);
  PatternElement to_pattern_element(Expression* expression);
  Expression* to_array_pattern(ArrayLiteral* literal);
  Expression* to_object_pattern(ObjectLiteral* literal);
  bool collect_targets(Expression* pattern);
  bool declare_pattern(Expression* pattern, Declaration declaration);
  void infer_name(Expression* value, const Name* name);
  void infer_name(const PatternElement& element);

  // parse_functions.cpp
  FunctionInfo* new_function(FunctionKind kind, uint32_t start);
  Context enter_function(FunctionInfo& function);
  FunctionInfo* next_inner_function() const;
  FunctionInfo* skip_function();
  Expression* make_function_expression(FunctionInfo* function, uint32_t start);
  Expression* parse_function_expression();
  FunctionDeclaration* parse_function_declaration(Place place, bool is_default_export = false);
  FunctionInfo* parse_method(const MemberHead& head, FunctionKind kind);
  void check_function(FunctionInfo& function, const Identifier* name);
  void parse_parameters(FunctionInfo& function, FunctionTree& tree);
  void add_parameter(FunctionInfo& function, ArenaVector<PatternElement>& parameters,
                     PatternElement parameter, uint32_t end);
  void add_rest_parameter(FunctionInfo& function, FunctionTree& tree, Expression* target);
  void check_accessor_parameters(const FunctionInfo& function);
  void parse_body(FunctionInfo& function, FunctionTree& tree, const Mark& mark, In in = In::Yes);
  std::span<Statement*> parse_code(FunctionInfo& function, Place place, TokenKind closer);
  Expression* parse_arrow(const Mark& mark, ArrowHead head, In in);
  void reparse_arrow_parameters(FunctionInfo& function, FunctionTree& tree);

  // parse_classes.cpp
  Statement* parse_class_declaration(bool is_default_export = false);
  ClassExpression* parse_class();
  void parse_class_body(ClassExpression& node);
  void parse_class_member(ClassState& state);
  void parse_class_method(ClassState& state, const MemberHead& head, bool is_static);
  void parse_field(ClassState& state, const MemberHead& head, bool is_static);
  void add_field(ClassState& state, FieldInfo field, const Name* key_variable, bool is_static);
  Statement* parse_field_value(const FieldInfo& field);
  void need_initializer(ClassState& state, bool is_static);
  void close_made_up_functions(ClassState& state);
  void link_class_variables(ClassState& state, const HeapScope& scope);
  static FunctionKind constructor_kind(const ClassExpression& node);
  void reparse_initializer(FunctionInfo& function, FunctionTree& tree);

  // parse_statements.cpp
  Statement* parse_statement_or_declaration(Place place);
  Statement* parse_statement();
  Statement* parse_expression_statement();
  std::span<Statement*> parse_braced_statements(Place place);
  Block* parse_block(const Mark* parameters = nullptr);
  Expression* parse_condition();
  Statement* parse_if();
  Statement* parse_if_branch();
  Statement* parse_switch();
  const Label* find_label(const Name* name) const;
  Statement* parse_labeled(const Place* place);
  Statement* parse_break_or_continue();
  Statement* parse_return();
  Statement* parse_throw();
  Statement* parse_try();
  Statement* parse_with();

  // parse_variables.cpp
  std::optional<DeclarationKind> peek_declaration(bool is_in_for);
  VariableDeclaration* parse_declaration(DeclarationKind kind, bool is_in_for);
  VariableDeclaration* parse_declaration_statement(DeclarationKind kind);

  // parse_loops.cpp
  Statement* parse_loop_body(const Statement* loop);
  Statement* parse_while();
  Statement* parse_do_while();
  Statement* parse_for();
  Statement* parse_for_rest(const Mark& mark, Statement* initializer);
  Statement* parse_for_each(const Mark& mark, VariableDeclaration* declaration, Expression* target,
                            bool is_await);

  // parse_modules.cpp
  void parse_module_code(FunctionInfo& function, FunctionTree& tree, const Mark& mark);
  void parse_import(ModuleState& state);
  void parse_named_imports(ModuleState& state);
  void add_import(ModuleState& state, const Name* import_name, uint32_t position);
  Statement* parse_export(ModuleState& state);
  Statement* parse_default_export(ModuleState& state);
  void parse_export_list(ModuleState& state);
  void add_export_name(ModuleState& state, const Name* name, Range range);
  void add_local_export(ModuleState& state, const Name* export_name, const Name* local_name,
                        Range range);
  const Name* parse_export_name();
  uint32_t parse_module_request(ModuleState& state);
  void link_module_entries(ModuleState& state, const HeapScope* scope);

  ParsedScript& script_;
  NameTable& names_;
  Arena& arena_;                  // of the tree
  const FunctionInfo* reparsed_;  // null in the first pass
  uint32_t skipped_count_ = 0;    // of its inner functions
  ScopeBuilder scopes_;
  Context context_;
  std::vector<Label> labels_;
  // For each name, one more than the index of the innermost label that has it, or zero.
  std::unordered_map<const Name*, size_t> label_ends_;
  std::vector<Expression*> targets_;  // filled by `collect_targets`
  ArrowHead arrow_head_;
  // What is wrong with the literal just read, unless it becomes a pattern.
  CoverError cover_error_;
};

template <typename T>
bool is_bare(const Expression* expression) {
  return expression->is<T>() && !expression->is_parenthesized;
}

inline bool may_be_pattern(const Expression* expression) {
  return is_bare<ArrayLiteral>(expression) || is_bare<ObjectLiteral>(expression);
}

// The variable of a default export that has no name.
inline constexpr std::u16string_view default_export_name = u"*default*";

}  // namespace hunch::internal::syntax
