// Identifiers and patterns: reading them, making them out of literals, and declaring their names.
#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {

constexpr const char* invalid_pattern_target = "Invalid destructuring target";
constexpr const char* misplaced_rest = "A rest element must be last";

}  // namespace

Identifier* Parser::make_identifier(const Name* name, Range range) {
  auto* node = make<Identifier>(range.start);
  node->end = range.end;
  node->name = name;
  return node;
}

// Neither declares nor uses it.
Identifier* Parser::parse_identifier() {
  if (!is_identifier(token_.kind)) {
    fail_unexpected("a name");
    return make_identifier(names_.special().empty, token_range());
  }
  Identifier* node = make_identifier(token_.name, token_range());
  if (node->name->keyword != TokenKind::Identifier) check_identifier(node->name, token_range());
  advance();
  return node;
}

Identifier* Parser::parse_identifier_reference() {
  Identifier* node = parse_identifier();
  use_identifier(node);
  return node;
}

void Parser::use_identifier(Identifier* identifier) {
  if (identifier->name->keyword == TokenKind::Arguments &&
      context_.this_kind >= FunctionKind::InstanceInitializer) {
    fail(range_of(identifier), "'arguments' is not allowed in a class field or static block");
  }
  scopes_.use(*identifier, identifier->name, identifier->start);
}

void Parser::check_identifier(const Name* name, Range range) {
  TokenKind keyword = name->keyword;
  if (!is_identifier(keyword) || (keyword == TokenKind::Yield && context_.allows_yield) ||
      (keyword == TokenKind::Await && context_.reserves_await)) {
    fail(range, "Unexpected reserved word {}", name);
  } else if (is_reserved_in_strict_code(keyword) && context_.is_strict) {
    fail(range, "{} is a reserved word in strict mode", name);
  } else if (keyword == TokenKind::Await) {
    context_.await_name = await_name_ = range;
  }
}

// Apart from `check_identifier`, because a function's body can make its name and parameters strict.
void Parser::check_binding_name(const Name* name, Range range) {
  if (context_.is_strict &&
      (is_eval_or_arguments(name) || is_reserved_in_strict_code(name->keyword))) {
    fail(range, "{} cannot be declared in strict mode", name);
  }
}

Expression* Parser::parse_binding_target() {
  if (at(TokenKind::LeftBracket) && can_descend()) return parse_array_binding();
  if (at(TokenKind::LeftBrace) && can_descend()) return parse_object_binding();
  return parse_identifier();
}

PatternElement Parser::parse_binding_element(In in) {
  PatternElement element{parse_binding_target()};
  if (accept(TokenKind::Assign)) element.initializer = parse_assignment(in);
  infer_name(element);
  return element;
}

Expression* Parser::parse_array_binding() {
  auto* node = make<ArrayPattern>(token_.start);
  ArenaVector<PatternElement> elements;
  advance();
  while (is_before(TokenKind::RightBracket)) {
    if (accept(TokenKind::Ellipsis)) {
      node->rest = parse_binding_target();
      if (at(TokenKind::Comma)) fail(token_range(), misplaced_rest);
      break;
    }
    elements.push_back(arena_, at(TokenKind::Comma) ? PatternElement{} : parse_binding_element());
    expect_comma_or(TokenKind::RightBracket);
  }
  expect(TokenKind::RightBracket, "']'");
  node->elements = elements.span();
  return finish(node);
}

Expression* Parser::parse_object_binding() {
  auto* node = make<ObjectPattern>(token_.start);
  ArenaVector<PatternProperty> properties;
  advance();
  while (is_before(TokenKind::RightBrace)) {
    if (accept(TokenKind::Ellipsis)) {
      node->rest = parse_identifier();
      if (at(TokenKind::Comma)) fail(token_range(), misplaced_rest);
      break;
    }
    MemberHead head;
    if (is_identifier(token_.kind) && peek().kind != TokenKind::Colon) {
      head.key.name = token_.name;
    } else {
      if (at(TokenKind::PrivateName)) fail_unexpected();
      parse_property_key(head);
      expect(TokenKind::Colon, "':'");
    }
    properties.push_back(arena_, {head.key, parse_binding_element()});
    expect_comma_or(TokenKind::RightBrace);
  }
  expect(TokenKind::RightBrace, "'}'");
  node->properties = properties.span();
  return finish(node);
}

void Parser::check_simple_target(Expression* target, bool allows_call) {
  switch (target->kind) {
    case NodeKind::Identifier: {
      const Name* name = target->as<Identifier>()->name;
      if (context_.is_strict && is_eval_or_arguments(name)) {
        fail(range_of(target), "{} cannot be assigned to in strict mode", name);
      }
      scopes_.note_assignment(name);
      return;
    }
    case NodeKind::Member:
    case NodeKind::Index:
    case NodeKind::PrivateMember:
    case NodeKind::SuperMember:
      return;
    default:
      if (target->is<Call>() && allows_call && !context_.is_strict) return;
      fail(range_of(target), "Invalid assignment target");
  }
}

// For the left of `=`, `in` or `of`.
Expression* Parser::to_assignment_target(Expression* expression) {
  if (!may_be_pattern(expression)) {
    check_simple_target(expression, true);
    return expression;
  }
  cover_error_ = {};
  Expression* pattern = to_pattern(expression);
  targets_.clear();
  collect_targets(pattern);
  for (Expression* target : targets_) check_simple_target(target, false);
  return pattern;
}

// Changes the shape only. The caller judges the targets at the leaves.
Expression* Parser::to_pattern(Expression* expression) {
  if (!may_be_pattern(expression) || !can_descend()) return expression;
  Expression* pattern = expression->is<ArrayLiteral>()
                            ? to_array_pattern(expression->as<ArrayLiteral>())
                            : to_object_pattern(expression->as<ObjectLiteral>());
  pattern->end = expression->end;
  return pattern;
}

PatternElement Parser::to_pattern_element(Expression* expression) {
  if (is_bare<Assignment>(expression)) {
    auto* assignment = expression->as<Assignment>();
    if (assignment->op == Operator::Assign) return {assignment->target, assignment->value};
  }
  return {to_pattern(expression)};
}

Expression* Parser::to_array_pattern(ArrayLiteral* literal) {
  auto* pattern = make<ArrayPattern>(literal->start);
  ArenaVector<PatternElement> elements;
  for (Expression* element : literal->elements) {
    if (element && element->is<Spread>()) {
      if (element != literal->elements.back() || literal->has_trailing_comma) {
        fail(range_of(element), misplaced_rest);
      }
      pattern->rest = to_pattern(element->as<Spread>()->operand);
    } else {
      elements.push_back(arena_, element ? to_pattern_element(element) : PatternElement{});
    }
  }
  pattern->elements = elements.span();
  return pattern;
}

Expression* Parser::to_object_pattern(ObjectLiteral* literal) {
  auto* pattern = make<ObjectPattern>(literal->start);
  ArenaVector<PatternProperty> properties;
  for (const Property& property : literal->properties) {
    if (property.kind == PropertyKind::Spread) {
      if (&property != &literal->properties.back() || literal->has_trailing_comma) {
        fail(range_of(property.value), misplaced_rest);
      }
      pattern->rest = property.value;
    } else {
      properties.push_back(arena_, {property.key, to_pattern_element(property.value)});
    }
  }
  pattern->properties = properties.span();
  return pattern;
}

// Appends the leaves to `targets_`. Returns whether the pattern holds any expression.
bool Parser::collect_targets(Expression* pattern) {
  if (!pattern) return false;
  if (!is_pattern(pattern)) {
    targets_.push_back(pattern);
    return false;
  }
  if (!can_descend()) return false;
  bool has_expression = false;
  auto collect = [&](const PatternElement& element) {
    has_expression |= collect_targets(element.target) || element.initializer;
  };
  if (pattern->is<ArrayPattern>()) {
    for (const PatternElement& element : pattern->as<ArrayPattern>()->elements) collect(element);
    collect({pattern->as<ArrayPattern>()->rest});
  } else {
    for (const PatternProperty& property : pattern->as<ObjectPattern>()->properties) {
      has_expression |= property.key.computed != nullptr;
      collect(property.element);
    }
    collect({pattern->as<ObjectPattern>()->rest});
  }
  return has_expression;
}

// Declares each name like `declaration`, and leaves them in `targets_`. Returns whether the pattern
// holds any expression.
bool Parser::declare_pattern(Expression* pattern, Declaration declaration) {
  targets_.clear();
  bool has_expression = collect_targets(pattern);
  for (Expression* target : targets_) {
    if (!target->is<Identifier>() || target->is_parenthesized) {
      fail(range_of(target), is_pattern(pattern) ? invalid_pattern_target : "Invalid parameter");
      targets_.clear();
      break;
    }
    auto* identifier = target->as<Identifier>();
    declaration.name = identifier->name;
    declaration.range = range_of(identifier);
    check_binding_name(declaration.name, declaration.range);
    if (declaration.name->keyword == TokenKind::Let && declaration.kind >= VariableKind::Let) {
      fail(declaration.range, "'let' cannot be the name of a lexical declaration");
    }
    scopes_.declare(declaration);
    scopes_.use(*identifier, identifier->name, ScopeBuilder::initializing);
  }
  return has_expression;
}

void Parser::infer_name(Expression* value, const Name* name) {
  if (!is_anonymous_function(value) || has_failed()) return;
  if (value->is<ClassExpression>()) {
    value->as<ClassExpression>()->constructor->name = name;
  } else {
    value->as<FunctionExpression>()->function->name = name;
  }
}

void Parser::infer_name(const PatternElement& element) {
  if (has_failed() || element.initializer == nullptr) return;
  if (element.target->is<Member>() && element.initializer->is<FunctionExpression>()) {
    element.initializer->as<FunctionExpression>()->function->property_name =
        element.target->as<Member>()->name;
  }
  if (element.target->is<Identifier>() && !element.target->is_parenthesized) {
    infer_name(element.initializer, element.target->as<Identifier>()->name);
  }
}

}  // namespace hunch::internal::syntax
