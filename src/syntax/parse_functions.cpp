// Functions, methods and arrows: checked and summarized in the first pass, skipped in the second.
#include <string>
#include <utility>

#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {

constexpr const char* misplaced_rest = "A rest parameter must be last";
constexpr const char* suspension_in_parameters = "Parameters cannot contain 'yield' or 'await'";

bool lies_after(Range range, uint32_t start) { return range.end > start; }

bool is_directive(const Statement* statement) {
  return statement->is<ExpressionStatement>() &&
         statement->as<ExpressionStatement>()->expression->is<StringLiteral>();
}

}  // namespace

FunctionInfo* Parser::new_function(FunctionKind kind, uint32_t start) {
  auto* function = script_.arena_.make<FunctionInfo>();
  function->script = &script_;
  function->name = names_.special().empty;
  function->kind = kind;
  function->start = function->created_at = function->code_start = start;
  function->is_strict = context_.is_strict;
  return function;
}

// Returns the context to go back to.
Parser::Context Parser::enter_function(FunctionInfo& function) {
  Context inner{.function = &function,
                .this_kind = function.inherits_this() ? context_.this_kind : function.kind,
                .is_strict = function.is_strict,
                .allows_await = function.is_async || function.kind == FunctionKind::Module ||
                                (function.kind == FunctionKind::Script && script_.allows_await_),
                .reserves_await = function.is_async || script_.is_module_,
                .allows_yield = function.is_generator,
                .allows_return = !function.is_top_level() && !function.is_initializer(),
                .first_label = labels_.size()};
  return std::exchange(context_, inner);
}

// Null in the first pass.
FunctionInfo* Parser::next_inner_function() const {
  if (!reparsed_ || skipped_count_ == reparsed_->inner_functions.size()) return nullptr;
  return reparsed_->inner_functions[skipped_count_];
}

FunctionInfo* Parser::skip_function() {
  if (has_failed()) return arena_.make<FunctionInfo>();
  FunctionInfo* function = next_inner_function();
  HUNCH_CHECK(function && function->code_start == token_.start);
  skipped_count_++;
  seek(function->code_end);
  return function;
}

Expression* Parser::make_function_expression(FunctionInfo* function, uint32_t start) {
  auto* node = make<FunctionExpression>(start);
  node->function = function;
  return finish(node);
}

Expression* Parser::parse_function_expression() {
  uint32_t start = token_.start;
  bool is_async = accept(TokenKind::Async);
  advance();
  bool is_generator = accept_star();
  if (reparsed_) {
    if (!at(TokenKind::LeftParen)) advance();
    return make_function_expression(skip_function(), start);
  }
  FunctionInfo* function = new_function(FunctionKind::Normal, start);
  function->is_async = is_async;
  function->is_generator = is_generator;
  Identifier* name = nullptr;
  if (!at(TokenKind::LeftParen)) {
    Context outer = enter_function(*function);
    name = parse_identifier();
    context_ = outer;
    function->name = name->name;
    function->binds_own_name = true;
  }
  check_function(*function, name);
  return make_function_expression(function, start);
}

FunctionDeclaration* Parser::parse_function_declaration(Place place, bool is_default_export) {
  auto* node = make<FunctionDeclaration>(token_.start);
  bool is_async = accept(TokenKind::Async);
  advance();
  bool is_generator = accept_star();
  bool is_anonymous = is_default_export && at(TokenKind::LeftParen);
  Identifier* name = is_anonymous
                         ? make_identifier(names_.intern(default_export_name), token_range())
                         : parse_identifier();
  node->name = name->name;
  if (reparsed_) {
    node->function = skip_function();
  } else {
    node->function = new_function(FunctionKind::Normal, node->start);
    node->function->is_async = is_async;
    node->function->is_generator = is_generator;
    node->function->name = is_anonymous ? names_.intern(u"default") : node->name;
    check_function(*node->function, name);
  }
  bool is_var = place == Place::TopOfScript || place == Place::TopOfFunction;
  scopes_.declare(
      {.name = node->name,
       .range = range_of(name),
       .kind = is_var ? VariableKind::Function : VariableKind::BlockFunction,
       .is_sloppy_function = !is_var && !context_.is_strict && !is_async && !is_generator});
  scopes_.hoist(node);
  return finish(node);
}

// The kind is for a head that is no accessor.
FunctionInfo* Parser::parse_method(const MemberHead& head, FunctionKind kind) {
  if (reparsed_) return skip_function();
  if (head.kind == PropertyKind::Getter) kind = FunctionKind::Getter;
  if (head.kind == PropertyKind::Setter) kind = FunctionKind::Setter;
  FunctionInfo* function = new_function(kind, head.start);
  function->is_async = head.is_async;
  function->is_generator = head.is_generator;
  if (head.key.name && kind == FunctionKind::Method) {
    function->name = head.key.name;
  } else if (head.key.name && !function->is_class_constructor()) {
    std::u16string name = kind == FunctionKind::Getter ? u"get " : u"set ";
    function->name = names_.intern_copy(name.append(head.key.name->text()));
  }
  check_function(*function, nullptr);
  return function;
}

// The first pass over parameters and body, whose tree is then dropped.
void Parser::check_function(FunctionInfo& function, const Identifier* name) {
  Arena::Position position = arena_.position();
  auto* tree = arena_.make<FunctionTree>();
  Context outer = enter_function(function);
  function.code_start = token_.start;
  Mark mark = scopes_.mark(token_.start);
  parse_parameters(function, *tree);
  check_accessor_parameters(function);
  parse_body(function, *tree, mark);
  if (name) check_binding_name(name->name, range_of(name));
  context_ = outer;
  arena_.rewind(position);
}

void Parser::parse_parameters(FunctionInfo& function, FunctionTree& tree) {
  uint32_t start = token_.start;
  ArenaVector<PatternElement> parameters;
  expect(TokenKind::LeftParen, "'('");
  while (is_before(TokenKind::RightParen)) {
    if (accept(TokenKind::Ellipsis)) {
      add_rest_parameter(function, tree, parse_binding_target());
      if (at(TokenKind::Comma)) fail(token_range(), misplaced_rest);
      break;
    }
    PatternElement parameter = parse_binding_element();
    add_parameter(function, parameters, parameter, previous_end_);
    expect_comma_or(TokenKind::RightParen);
  }
  expect(TokenKind::RightParen, "')'");
  if (lies_after(context_.yield_or_await, start)) {
    fail(context_.yield_or_await, suspension_in_parameters);
  }
  tree.parameters = parameters.span();
}

void Parser::add_parameter(FunctionInfo& function, ArenaVector<PatternElement>& parameters,
                           PatternElement parameter, uint32_t end) {
  if (declare_pattern(parameter.target, {.kind = VariableKind::Parameter, .initialized_at = end}) ||
      parameter.initializer) {
    function.has_parameter_expressions = true;
  }
  if (parameter.initializer || !parameter.target->is<Identifier>()) {
    function.has_simple_parameters = false;
  }
  if (function.length == parameters.size() && !parameter.initializer) function.length++;
  parameters.push_back(arena_, parameter);
  function.parameter_count = parameters.size();
}

void Parser::add_rest_parameter(FunctionInfo& function, FunctionTree& tree, Expression* target) {
  if (declare_pattern(target, {.kind = VariableKind::Parameter, .initialized_at = target->end})) {
    function.has_parameter_expressions = true;
  }
  function.has_simple_parameters = false;
  function.has_rest_parameter = true;
  tree.rest_parameter = target;
}

void Parser::check_accessor_parameters(const FunctionInfo& function) {
  Range range{function.code_start, previous_end_};
  if (function.kind == FunctionKind::Getter &&
      (function.parameter_count != 0 || function.has_rest_parameter)) {
    fail(range, "A getter cannot have parameters");
  }
  if (function.kind == FunctionKind::Setter &&
      (function.parameter_count != 1 || function.has_rest_parameter)) {
    fail(range, "A setter must have exactly one parameter");
  }
}

// Also closes the function's scopes.
void Parser::parse_body(FunctionInfo& function, FunctionTree& tree, const Mark& mark, In in) {
  Mark body_mark = scopes_.mark(token_.start);
  bool was_strict = function.is_strict;
  if (function.is_arrow() && !at(TokenKind::LeftBrace)) {
    auto* statement = make<Return>(token_.start);
    statement->value = parse_assignment(in);
    tree.body = arena_.make_array<Statement*>(1);
    tree.body[0] = finish(statement);
  } else {
    expect(TokenKind::LeftBrace, "'{'");
    tree.body = parse_code(function, Place::TopOfFunction, TokenKind::RightBrace);
    expect(TokenKind::RightBrace, "'}'");
  }
  function.end = function.code_end = previous_end_;
  if (function.is_strict && !was_strict) {
    for (const Declaration& declaration : scopes_.lexicals_since(mark)) {
      check_binding_name(declaration.name, declaration.range);
    }
  }
  if (function.has_parameter_expressions) {
    tree.body_scope = scopes_.close_body(body_mark, mark, function);
  }
  scopes_.close_function(mark, function, tree);
}

// Statements that may begin with directives.
std::span<Statement*> Parser::parse_code(FunctionInfo& function, Place place, TokenKind closer) {
  ArenaVector<Statement*> statements;
  CoverError sloppy_string;
  while (at(TokenKind::String)) {
    Range range = token_range();
    if (token_.problem) sloppy_string = {range, token_.problem};
    statements.push_back(arena_, parse_statement());
    if (!is_directive(statements.back())) break;
    if (source_.slice(range.start + 1, range.end - 1) != u"use strict") continue;
    if (!function.has_simple_parameters) {
      fail(range, "'use strict' is not allowed in a function with non-simple parameters");
    }
    if (sloppy_string.message) fail(sloppy_string.range, sloppy_string.message);
    function.is_strict = context_.is_strict = true;
  }
  while (is_before(closer)) statements.push_back(arena_, parse_statement_or_declaration(place));
  return statements.span();
}

// In the first pass, at the `=>`. The parameters were read as expressions of the outer function.
Expression* Parser::parse_arrow(const Mark& mark, ArrowHead head, In in) {
  if (lies_after(context_.yield_or_await, mark.start)) {
    fail(context_.yield_or_await, suspension_in_parameters);
  }
  if (head.is_async && lies_after(context_.await_name, mark.start)) {
    fail(context_.await_name, suspension_in_parameters);
  }
  if (at(TokenKind::Arrow) && token_.follows_newline) {
    fail(token_range(), "A line break is not allowed before '=>'");
  }
  expect(TokenKind::Arrow, "'=>'");

  Arena::Position position = arena_.position();
  auto* tree = arena_.make<FunctionTree>();
  FunctionInfo* function = new_function(FunctionKind::Arrow, mark.start);
  function->is_async = head.is_async;
  Context outer = enter_function(*function);
  ArenaVector<PatternElement> parameters;
  for (Expression* parameter : head.parameters) {
    if (!parameter->is<Spread>()) {
      add_parameter(*function, parameters, to_pattern_element(parameter), parameter->end);
      continue;
    }
    Expression* target = parameter->as<Spread>()->operand;
    if (parameter->end != target->end) fail(range_of(parameter), misplaced_rest);
    add_rest_parameter(*function, *tree, to_pattern(target));
  }
  parse_body(*function, *tree, mark, in);
  context_ = outer;
  arena_.rewind(position);
  return make_function_expression(function, mark.start);
}

void Parser::reparse_arrow_parameters(FunctionInfo& function, FunctionTree& tree) {
  if (function.is_async) advance();
  if (at(TokenKind::LeftParen)) {
    parse_parameters(function, tree);
  } else {
    ArenaVector<PatternElement> parameters;
    Identifier* name = parse_identifier();
    add_parameter(function, parameters, {name}, name->end);
    tree.parameters = parameters.span();
  }
  expect(TokenKind::Arrow, "'=>'");
}

}  // namespace hunch::internal::syntax
