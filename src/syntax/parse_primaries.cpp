// Primary expressions: literals, templates, parentheses, arrays and objects.
#include <utility>

#include "regexp/regexp.h"
#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {

bool starts_property_key(const Token& token) {
  return token.kind <= TokenKind::BigInt || token.kind == TokenKind::LeftBracket;
}

}  // namespace

Expression* Parser::parse_primary(bool allows_call) {
  switch (token_.kind) {
    case TokenKind::This: {
      auto* node = make<This>(token_.start);
      scopes_.use_hidden(*node, names_.special().this_value, token_.start);
      advance();
      return finish(node);
    }
    case TokenKind::Null:
    case TokenKind::True:
    case TokenKind::False:
    case TokenKind::Number:
    case TokenKind::BigInt:
    case TokenKind::String:
      return parse_literal();
    case TokenKind::Backtick:
      return parse_template(false);
    case TokenKind::LeftParen:
      return parse_parenthesized();
    case TokenKind::LeftBracket:
      return parse_array_literal();
    case TokenKind::LeftBrace:
      return parse_object_literal();
    case TokenKind::Function:
      return parse_function_expression();
    case TokenKind::Class:
      return can_descend() ? parse_class() : placeholder();
    case TokenKind::New:
      return parse_new();
    case TokenKind::Super:
      return parse_super(allows_call);
    case TokenKind::Import:
      return parse_import_expression(allows_call);
    case TokenKind::Async:
      if (is_next_on_same_line(TokenKind::Function)) return parse_function_expression();
      break;
    case TokenKind::BinaryOperator:
    case TokenKind::CompoundAssign:
      if (token_.op == Operator::Divide) return parse_regexp();
      break;
    default:
      break;
  }
  if (is_identifier(token_.kind)) return parse_identifier_reference();
  fail_unexpected();
  return placeholder();
}

Expression* Parser::parse_literal() {
  uint32_t start = token_.start;
  Expression* result = nullptr;
  if (at(TokenKind::String)) {
    auto* node = make<StringLiteral>(start);
    node->value = token_.name;
    result = node;
  } else if (at(TokenKind::Number)) {
    auto* node = make<NumberLiteral>(start);
    node->value = token_.number;
    result = node;
  } else if (at(TokenKind::BigInt)) {
    auto* node = make<BigIntLiteral>(start);
    node->text = token_.name;
    result = node;
  } else if (at(TokenKind::Null)) {
    result = make<NullLiteral>(start);
  } else {
    auto* node = make<BooleanLiteral>(start);
    node->value = at(TokenKind::True);
    result = node;
  }
  if (token_.problem && context_.is_strict) fail(token_range(), token_.problem);
  advance();
  return finish(result);
}

const Name* Parser::parse_string() {
  if (at(TokenKind::String)) return parse_literal()->as<StringLiteral>()->value;
  fail_unexpected("a string");
  return names_.special().empty;
}

const Name* Parser::parse_word() {
  if (!is_word(token_.kind)) {
    fail_unexpected("a name");
    return names_.special().empty;
  }
  const Name* name = token_.name;
  advance();
  return name;
}

Expression* Parser::parse_regexp() {
  auto* node = make<RegExpLiteral>(token_.start);
  lexer_.scan_regexp(token_.start, token_);
  if (at(TokenKind::Error)) {
    fail_unexpected();
    return placeholder();
  }
  node->pattern = token_.name;
  node->flags = names_.intern(source_.slice(token_.start + node->pattern->length + 2, token_.end));
  if (!reparsed_) {
    auto problem = regexp::check_syntax(node->pattern->text(), node->flags->text(), limits_);
    if (problem && can_descend()) fail(token_range(), *problem);
  }
  advance();
  return finish(node);
}

TemplateLiteral* Parser::parse_template(bool is_tagged) {
  auto* node = make<TemplateLiteral>(token_.start);
  ArenaVector<TemplateString> strings;
  ArenaVector<Expression*> expressions;
  while (!has_failed()) {
    lexer_.scan_template(token_.end, token_);
    if (at(TokenKind::Error) || (token_.problem && !is_tagged)) {
      fail(token_range(), token_.problem);
      break;
    }
    strings.push_back(arena_,
                      {token_.name, is_tagged ? lexer_.raw_template_text(token_) : nullptr});
    if (accept(TokenKind::TemplateEnd)) break;
    advance();
    expressions.push_back(arena_, parse_expression());
    if (!at(TokenKind::RightBrace)) fail_unexpected("'}'");
  }
  node->strings = strings.span();
  node->expressions = expressions.span();
  return finish(node);
}

Expression* Parser::make_arrow_head(std::span<Expression*> parameters, bool is_async) {
  Expression* node = placeholder();
  arrow_head_ = {node, parameters, is_async};
  return node;
}

Expression* Parser::parse_parenthesized() {
  ArenaVector<Expression*> items;
  Range only_for_arrow;  // the first token that an expression cannot have
  advance();
  do {
    if (only_for_arrow.end == 0 && (at(TokenKind::RightParen) || at(TokenKind::Ellipsis))) {
      only_for_arrow = token_range();
    }
    if (at(TokenKind::RightParen)) break;
    items.push_back(arena_, parse_element(Cover::Yes));
  } while (accept(TokenKind::Comma));
  uint32_t end = previous_end_;
  expect(TokenKind::RightParen, "')'");
  if (at(TokenKind::Arrow)) return make_arrow_head(items.span(), false);
  if (only_for_arrow.end != 0) {
    fail(only_for_arrow, "Unexpected token {}; expected an expression",
         names_.intern(source_.slice(only_for_arrow.start, only_for_arrow.end)));
    return placeholder();
  }
  Expression* result = items[0];
  if (items.size() > 1) {
    auto* sequence = make<Sequence>(result->start);
    sequence->end = end;
    sequence->expressions = items.span();
    result = sequence;
  }
  result->is_parenthesized = true;
  return result;
}

Expression* Parser::parse_array_literal() {
  auto* node = make<ArrayLiteral>(token_.start);
  ArenaVector<Expression*> elements;
  advance();
  while (is_before(TokenKind::RightBracket)) {
    elements.push_back(arena_, at(TokenKind::Comma) ? nullptr : parse_element(Cover::Yes));
    node->has_trailing_comma = at(TokenKind::Comma);
    expect_comma_or(TokenKind::RightBracket);
  }
  expect(TokenKind::RightBracket, "']'");
  node->elements = elements.span();
  return finish(node);
}

Expression* Parser::parse_object_literal() {
  auto* node = make<ObjectLiteral>(token_.start);
  ArenaVector<Property> properties;
  bool has_prototype = false;
  advance();
  while (is_before(TokenKind::RightBrace)) {
    Range range = token_range();
    Property property = parse_property();
    if (property.kind == PropertyKind::Prototype && std::exchange(has_prototype, true) &&
        !cover_error_.message) {
      cover_error_ = {range, "An object literal can set '__proto__' only once"};
    }
    properties.push_back(arena_, property);
    node->has_trailing_comma = at(TokenKind::Comma);
    expect_comma_or(TokenKind::RightBrace);
  }
  expect(TokenKind::RightBrace, "'}'");
  node->properties = properties.span();
  return finish(node);
}

Property Parser::parse_property() {
  if (accept(TokenKind::Ellipsis)) return {PropertyKind::Spread, {}, parse_assignment()};
  MemberHead head = parse_member_head();
  if (head.is_private) fail(head.key_range, "A private name is only valid in a class");
  Property property{head.kind, head.key};
  if (head.kind != PropertyKind::Value) {
    property.value = make_function_expression(parse_method(head, FunctionKind::Method), head.start);
  } else if (!accept(TokenKind::Colon)) {
    property.value = parse_shorthand(head);
  } else {
    property.value = parse_assignment(In::Yes, Cover::Yes);
    if (head.key.name && head.key.name->keyword == TokenKind::Proto) {
      property.kind = PropertyKind::Prototype;
    } else if (head.key.name) {
      infer_name(property.value, head.key.name);
    }
  }
  return property;
}

Expression* Parser::parse_shorthand(const MemberHead& head) {
  if (!head.is_word) {
    fail_unexpected("':'");
    return placeholder();
  }
  check_identifier(head.key.name, head.key_range);
  Identifier* identifier = make_identifier(head.key.name, head.key_range);
  use_identifier(identifier);
  if (!at(TokenKind::Assign)) return identifier;
  if (!cover_error_.message) {
    cover_error_ = {token_range(), "A default value is only valid in a pattern; expected ':'"};
  }
  return parse_assignment_operator(identifier, head.start, In::Yes);
}

// The kind is Value unless it is a method or an accessor.
Parser::MemberHead Parser::parse_member_head() {
  MemberHead head{.start = token_.start};
  if (at(TokenKind::Async) && !peek().follows_newline &&
      (starts_property_key(peek()) || peek().is_binary(Operator::Multiply))) {
    head.is_async = true;
    advance();
  }
  head.is_generator = accept_star();
  if (head.is_async || head.is_generator) {
    head.kind = PropertyKind::Method;
  } else if ((at(TokenKind::Get) || at(TokenKind::Set)) && starts_property_key(peek())) {
    head.kind = at(TokenKind::Get) ? PropertyKind::Getter : PropertyKind::Setter;
    advance();
  }
  parse_property_key(head);
  if (head.kind == PropertyKind::Value && at(TokenKind::LeftParen)) {
    head.kind = PropertyKind::Method;
  }
  return head;
}

void Parser::parse_property_key(MemberHead& head) {
  head.key_range = token_range();
  if (at(TokenKind::String)) {
    head.key.name = parse_string();
  } else if (at(TokenKind::Number) || at(TokenKind::BigInt)) {
    head.key.computed = parse_literal();
  } else if (accept(TokenKind::LeftBracket)) {
    head.key.computed = parse_assignment();
    expect(TokenKind::RightBracket, "']'");
  } else if (at(TokenKind::PrivateName)) {
    head.is_private = true;
    head.key.name = token_.name;
    advance();
  } else {
    head.is_word = true;
    head.key.name = parse_word();
  }
}

}  // namespace hunch::internal::syntax
