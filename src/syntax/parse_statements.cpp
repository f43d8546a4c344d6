// Statements, other than loops and variable declarations.
#include <utility>

#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {
constexpr const char* declaration_needs_block = "A declaration needs a block around it here";
}

Statement* Parser::parse_statement_or_declaration(Place place) {
  if (!can_descend()) return make<Empty>(token_.start);
  if (at(TokenKind::Function) ||
      (at(TokenKind::Async) && is_next_on_same_line(TokenKind::Function))) {
    return parse_function_declaration(place);
  }
  if (at(TokenKind::Class)) return parse_class_declaration();
  if (std::optional<DeclarationKind> kind = peek_declaration(false)) {
    if (*kind >= DeclarationKind::Using && place == Place::TopOfScript) {
      fail(token_range(), "'using' is not allowed at the top level of a script");
    }
    if (*kind >= DeclarationKind::Using && place == Place::Case) {
      fail(token_range(), declaration_needs_block);
    }
    return parse_declaration_statement(*kind);
  }
  if (is_identifier(token_.kind) && peek().kind == TokenKind::Colon) return parse_labeled(&place);
  return parse_statement();
}

Statement* Parser::parse_statement() {
  uint32_t start = token_.start;
  if (!can_descend()) return make<Empty>(start);
  switch (token_.kind) {
    case TokenKind::LeftBrace:
      return parse_block();
    case TokenKind::Semicolon:
      advance();
      return finish(make<Empty>(start));
    case TokenKind::Debugger:
      advance();
      expect_semicolon();
      return finish(make<Debugger>(start));
    case TokenKind::Var:
      return parse_declaration_statement(DeclarationKind::Var);
    case TokenKind::If:
      return parse_if();
    case TokenKind::While:
      return parse_while();
    case TokenKind::Do:
      return parse_do_while();
    case TokenKind::For:
      return parse_for();
    case TokenKind::Switch:
      return parse_switch();
    case TokenKind::Break:
    case TokenKind::Continue:
      return parse_break_or_continue();
    case TokenKind::Return:
      return parse_return();
    case TokenKind::Throw:
      return parse_throw();
    case TokenKind::Try:
      return parse_try();
    case TokenKind::With:
      return parse_with();
    case TokenKind::Export:
      fail_outside_module(token_range(), "'export' is only valid at the top level of a module");
      break;
    case TokenKind::Function:
    case TokenKind::Class:
    case TokenKind::Const:
      fail(token_range(), declaration_needs_block);
      break;
    case TokenKind::Async:
      if (is_next_on_same_line(TokenKind::Function)) fail(token_range(), declaration_needs_block);
      break;
    case TokenKind::Let:
      if (peek().kind == TokenKind::LeftBracket ||
          (peek_declaration(false) && !peek().follows_newline)) {
        fail(token_range(), declaration_needs_block);
      }
      break;
    default:
      break;
  }
  if (is_identifier(token_.kind) && peek().kind == TokenKind::Colon) return parse_labeled(nullptr);
  return parse_expression_statement();
}

Statement* Parser::parse_expression_statement() {
  auto* node = make<ExpressionStatement>(token_.start);
  node->expression = parse_expression();
  expect_semicolon();
  return finish(node);
}

std::span<Statement*> Parser::parse_braced_statements(Place place) {
  ArenaVector<Statement*> statements;
  expect(TokenKind::LeftBrace, "'{'");
  while (is_before(TokenKind::RightBrace)) {
    statements.push_back(arena_, parse_statement_or_declaration(place));
  }
  expect(TokenKind::RightBrace, "'}'");
  return statements.span();
}

Block* Parser::parse_block(const Mark* parameters) {
  auto* node = make<Block>(token_.start);
  Mark mark = scopes_.mark(token_.start);
  node->statements = parse_braced_statements(Place::Block);
  node->scope = scopes_.close_block(ScopeKind::Block, mark, parameters);
  return finish(node);
}

Expression* Parser::parse_condition() {
  expect(TokenKind::LeftParen, "'('");
  Expression* condition = parse_expression();
  expect(TokenKind::RightParen, "')'");
  return condition;
}

Statement* Parser::parse_if() {
  Statement* first = nullptr;
  Statement** link = &first;
  while (true) {
    auto* node = make<If>(token_.start);
    *link = node;
    link = &node->alternate;
    advance();
    node->condition = parse_condition();
    node->consequent = parse_if_branch();
    if (!accept(TokenKind::Else)) break;
    if (at(TokenKind::If)) continue;
    node->alternate = parse_if_branch();
    break;
  }
  for (Statement* node = first; node && node->is<If>(); node = node->as<If>()->alternate) {
    finish(node);
  }
  return first;
}

// Annex B lets a sloppy function declaration stand here, as if it were in a block.
Statement* Parser::parse_if_branch() {
  if (!at(TokenKind::Function) || context_.is_strict || peek().is_binary(Operator::Multiply)) {
    return parse_statement();
  }
  auto* block = make<Block>(token_.start);
  Mark mark = scopes_.mark(token_.start);
  block->statements = arena_.make_array<Statement*>(1);
  block->statements[0] = parse_function_declaration(Place::Block);
  block->scope = scopes_.close_block(ScopeKind::Block, mark);
  return finish(block);
}

Statement* Parser::parse_switch() {
  auto* node = make<Switch>(token_.start);
  advance();
  node->discriminant = parse_condition();
  Mark mark = scopes_.mark(token_.start);
  const Statement* outer_target = std::exchange(context_.break_target, node);
  ArenaVector<SwitchCase> cases;
  bool has_default = false;
  expect(TokenKind::LeftBrace, "'{'");
  while (is_before(TokenKind::RightBrace)) {
    Expression* test = nullptr;
    if (at(TokenKind::Default)) {
      if (has_default) fail(token_range(), "A switch can have only one 'default'");
      has_default = true;
      advance();
    } else {
      expect(TokenKind::Case, "'case' or 'default'");
      test = parse_expression();
    }
    expect(TokenKind::Colon, "':'");
    ArenaVector<Statement*> statements;
    while (is_before(TokenKind::RightBrace) && !at(TokenKind::Case) && !at(TokenKind::Default)) {
      statements.push_back(arena_, parse_statement_or_declaration(Place::Case));
    }
    cases.push_back(arena_, {test, statements.span()});
  }
  expect(TokenKind::RightBrace, "'}'");
  context_.break_target = outer_target;
  node->cases = cases.span();
  node->scope = scopes_.close_block(ScopeKind::Switch, mark);
  return finish(node);
}

const Parser::Label* Parser::find_label(const Name* name) const {
  auto found = label_ends_.find(name);
  if (found == label_ends_.end() || found->second <= context_.first_label) return nullptr;
  return &labels_[found->second - 1];
}

// The place is null where no declaration may stand.
Statement* Parser::parse_labeled(const Place* place) {
  auto* node = make<Labeled>(token_.start);
  const Identifier* label = parse_identifier();
  if (find_label(label->name)) fail(range_of(label), "Label {} is already in use", label->name);
  advance();
  labels_.push_back({label->name, node, token_.start});
  size_t outer_end = std::exchange(label_ends_[label->name], labels_.size());
  if (place && at(TokenKind::Function) && !context_.is_strict &&
      !peek().is_binary(Operator::Multiply)) {
    node->body = parse_function_declaration(*place);
  } else if (is_identifier(token_.kind) && peek().kind == TokenKind::Colon && can_descend()) {
    node->body = parse_labeled(place);
  } else {
    node->body = parse_statement();
  }
  label_ends_[label->name] = outer_end;
  labels_.pop_back();
  return finish(node);
}

Statement* Parser::parse_break_or_continue() {
  Range range = token_range();
  bool is_break = at(TokenKind::Break);
  const Statement* target = is_break ? context_.break_target : context_.continue_target;
  advance();
  if (is_identifier(token_.kind) && !token_.follows_newline) {
    const Identifier* name = parse_identifier();
    if (const Label* label = find_label(name->name)) {
      target = is_break ? label->statement : label->loop;
      if (!target) fail(range_of(name), "Label {} does not name a loop", name->name);
    } else {
      fail(range_of(name), "Undefined label {}", name->name);
    }
  } else if (!target) {
    fail(range, is_break ? "'break' is only valid in a loop or switch"
                         : "'continue' is only valid in a loop");
  }
  expect_semicolon();
  if (is_break) {
    auto* node = make<Break>(range.start);
    node->target = target;
    return finish(node);
  }
  auto* node = make<Continue>(range.start);
  node->target = target;
  return finish(node);
}

Statement* Parser::parse_return() {
  auto* node = make<Return>(token_.start);
  if (!context_.allows_return) fail(token_range(), "'return' is only valid in a function");
  advance();
  if (!can_end_statement()) node->value = parse_expression();
  expect_semicolon();
  return finish(node);
}

Statement* Parser::parse_throw() {
  auto* node = make<Throw>(token_.start);
  if (peek().follows_newline) fail(token_range(), "A line break is not allowed after 'throw'");
  advance();
  node->value = parse_expression();
  expect_semicolon();
  return finish(node);
}

Statement* Parser::parse_try() {
  auto* node = make<Try>(token_.start);
  advance();
  node->block = parse_block();
  if (at(TokenKind::Catch)) {
    Mark mark = scopes_.mark(token_.start);
    advance();
    if (accept(TokenKind::LeftParen)) {
      node->catch_parameter = parse_binding_target();
      Declaration declaration{.kind = VariableKind::SimpleCatch};
      if (!node->catch_parameter->is<Identifier>()) {
        declaration = {.kind = VariableKind::Catch, .initialized_at = previous_end_};
      }
      declare_pattern(node->catch_parameter, declaration);
      expect(TokenKind::RightParen, "')'");
    }
    node->handler = parse_block(&mark);
    node->catch_scope = scopes_.close_block(ScopeKind::Catch, mark);
  }
  if (accept(TokenKind::Finally)) node->finalizer = parse_block();
  if (!node->handler && !node->finalizer) fail_unexpected("'catch' or 'finally'");
  return finish(node);
}

Statement* Parser::parse_with() {
  auto* node = make<With>(token_.start);
  if (context_.is_strict) fail(token_range(), "'with' is not allowed in strict mode");
  advance();
  node->object = parse_condition();
  Mark mark = scopes_.mark(node->start);
  node->body = parse_statement();
  node->scope = scopes_.close_with(mark);
  return finish(node);
}

}  // namespace hunch::internal::syntax
