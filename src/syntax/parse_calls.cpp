// Property accesses, calls, `new`, `super` and `import()`.
#include "syntax/grammar.h"

namespace hunch::internal::syntax {

Expression* Parser::parse_left_hand_side() {
  uint32_t start = token_.start;
  return parse_suffixes(parse_primary(true), start, true);
}

Expression* Parser::parse_suffixes(Expression* expression, uint32_t start, bool allows_calls) {
  bool is_chain = false;
  while (true) {
    bool is_optional = at(TokenKind::QuestionDot);
    if (is_optional) {
      if (!allows_calls) fail(token_range(), "An optional chain cannot follow 'new'");
      is_chain = true;
      advance();
    }
    if (at(TokenKind::LeftParen) && allows_calls) {
      expression = parse_call(expression, start, is_optional);
    } else if (at(TokenKind::LeftBracket)) {
      expression = parse_index(expression, start, is_optional);
    } else if (at(TokenKind::Backtick)) {
      if (is_chain) fail(token_range(), "An optional chain cannot tag a template");
      script_.has_tagged_template_ = true;
      auto* node = make<TaggedTemplate>(start);
      node->tag = expression;
      node->literal = parse_template(true);
      expression = finish(node);
    } else if (is_optional || accept(TokenKind::Dot)) {
      expression = parse_member(expression, start, is_optional);
    } else {
      break;
    }
  }
  if (!is_chain) return expression;
  auto* chain = make<OptionalChain>(start);
  chain->expression = expression;
  return finish(chain);
}

// After the dot.
Expression* Parser::parse_member(Expression* object, uint32_t start, bool is_optional) {
  if (at(TokenKind::PrivateName)) {
    auto* node = make<PrivateMember>(start);
    node->is_optional = is_optional;
    node->position = token_.start;
    node->object = object;
    scopes_.use_hidden(node->name, token_.name, token_.start);
    advance();
    return finish(node);
  }
  auto* node = make<Member>(start);
  node->is_optional = is_optional;
  node->position = token_.start;
  node->object = object;
  node->name = parse_word();
  return finish(node);
}

Expression* Parser::parse_index(Expression* object, uint32_t start, bool is_optional) {
  auto* node = make<Index>(start);
  node->is_optional = is_optional;
  node->position = token_.start;
  node->object = object;
  advance();
  node->key = parse_expression();
  expect(TokenKind::RightBracket, "']'");
  return finish(node);
}

Expression* Parser::parse_call(Expression* callee, uint32_t start, bool is_optional) {
  auto* node = make<Call>(start);
  node->is_optional = is_optional;
  node->callee = callee;
  node->position = callee->is<Member>()          ? callee->as<Member>()->position
                   : callee->is<PrivateMember>() ? callee->as<PrivateMember>()->position
                                                 : callee->start;
  const Name* name =
      callee->is<Identifier>() && !is_optional ? callee->as<Identifier>()->name : nullptr;
  if (name && name->keyword == TokenKind::Eval) {
    node->may_be_direct_eval = true;
    scopes_.note_direct_eval(context_.is_strict);
  }
  // The length rules out escapes and parentheses.
  bool may_be_arrow = name && name->keyword == TokenKind::Async &&
                      previous_end_ - start == name->length && !token_.follows_newline;
  node->arguments = parse_arguments(node->has_spread, may_be_arrow ? Cover::Yes : Cover::No);
  if (may_be_arrow && at(TokenKind::Arrow)) return make_arrow_head(node->arguments, true);
  return finish(node);
}

std::span<Expression*> Parser::parse_arguments(bool& has_spread, Cover cover) {
  ArenaVector<Expression*> arguments;
  advance();
  while (is_before(TokenKind::RightParen)) {
    has_spread |= at(TokenKind::Ellipsis);
    arguments.push_back(arena_, parse_element(cover));
    expect_comma_or(TokenKind::RightParen);
  }
  expect(TokenKind::RightParen, "')'");
  return arguments.span();
}

// An expression, or a Spread. The range of a Spread takes in a comma after it, which shows that it
// cannot become a rest parameter.
Expression* Parser::parse_element(Cover cover) {
  if (!at(TokenKind::Ellipsis)) return parse_assignment(In::Yes, cover);
  auto* node = make<Spread>(token_.start);
  advance();
  node->operand = parse_assignment(In::Yes, cover);
  node->end = at(TokenKind::Comma) ? token_.end : node->operand->end;
  return node;
}

Expression* Parser::parse_new() {
  if (!can_descend()) return placeholder();
  uint32_t start = token_.start;
  advance();
  if (accept(TokenKind::Dot)) {
    expect(TokenKind::Target, "'target'");
    auto* node = finish(make<NewTarget>(start));
    if (context_.this_kind <= FunctionKind::Eval) {
      fail(range_of(node), "'new.target' is only valid in functions");
    }
    scopes_.use_hidden(*node, names_.special().new_target, start);
    return node;
  }
  auto* node = make<New>(start);
  uint32_t callee_start = token_.start;
  node->callee = parse_suffixes(parse_primary(false), callee_start, false);
  if (at(TokenKind::LeftParen)) node->arguments = parse_arguments(node->has_spread);
  return finish(node);
}

Expression* Parser::parse_super(bool allows_call) {
  Range range = token_range();
  const SpecialNames& special = names_.special();
  advance();
  if (at(TokenKind::LeftParen) && allows_call) {
    if (context_.this_kind != FunctionKind::DerivedConstructor) {
      fail(range, "'super()' is only valid in the constructor of a derived class");
    }
    auto* node = make<SuperCall>(range.start);
    scopes_.use_hidden(node->this_value, special.this_value, range.start);
    scopes_.use_hidden(node->new_target, special.new_target, range.start);
    scopes_.use_hidden(node->active_function, special.active_function, range.start);
    node->arguments = parse_arguments(node->has_spread);
    return finish(node);
  }
  if (context_.this_kind < FunctionKind::Method) fail(range, "'super' is only valid in methods");
  auto* node = make<SuperMember>(range.start);
  scopes_.use_hidden(node->this_value, special.this_value, range.start);
  scopes_.use_hidden(node->home_object, special.home_object, range.start);
  if (accept(TokenKind::LeftBracket)) {
    node->key.computed = parse_expression();
    expect(TokenKind::RightBracket, "']'");
  } else {
    expect(TokenKind::Dot, "'.' or '['");
    node->key.name = parse_word();
  }
  return finish(node);
}

Expression* Parser::parse_import_expression(bool allows_call) {
  Range range = token_range();
  advance();
  if (accept(TokenKind::Dot)) {
    expect(TokenKind::Meta, "'meta'");
    auto* node = finish(make<ImportMeta>(range.start));
    if (!script_.is_module_) {
      fail_outside_module(range_of(node), "'import.meta' is only valid in modules");
    }
    return node;
  }
  if (!at(TokenKind::LeftParen)) {
    fail_outside_module(range, "An import declaration is only valid at the top level of a module");
  }
  if (!allows_call) fail(range, "'import()' cannot follow 'new'");
  auto* node = make<ImportCall>(range.start);
  advance();
  node->specifier = parse_assignment();
  if (accept(TokenKind::Comma) && !at(TokenKind::RightParen)) {
    node->options = parse_assignment();
    accept(TokenKind::Comma);
  }
  expect(TokenKind::RightParen, "')'");
  return finish(node);
}

}  // namespace hunch::internal::syntax
