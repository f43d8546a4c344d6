// Loops.
#include <utility>

#include "syntax/grammar.h"

namespace hunch::internal::syntax {

Statement* Parser::parse_loop_body(const Statement* loop) {
  uint32_t start = loop->start;
  for (size_t i = labels_.size(); i-- > context_.first_label && labels_[i].body_start == start;) {
    labels_[i].loop = loop;
    start = labels_[i].statement->start;
  }
  const Statement* break_target = std::exchange(context_.break_target, loop);
  const Statement* continue_target = std::exchange(context_.continue_target, loop);
  Statement* body = parse_statement();
  context_.break_target = break_target;
  context_.continue_target = continue_target;
  return body;
}

Statement* Parser::parse_while() {
  auto* node = make<While>(token_.start);
  advance();
  node->condition = parse_condition();
  node->body = parse_loop_body(node);
  return finish(node);
}

Statement* Parser::parse_do_while() {
  auto* node = make<DoWhile>(token_.start);
  advance();
  node->body = parse_loop_body(node);
  expect(TokenKind::While, "'while'");
  node->condition = parse_condition();
  accept(TokenKind::Semicolon);
  return finish(node);
}

Statement* Parser::parse_for() {
  Mark mark = scopes_.mark(token_.start);
  advance();
  bool is_await = at(TokenKind::Await);
  if (is_await) {
    if (!context_.allows_await) {
      fail_outside_module(
          token_range(),
          "'for await' is only valid in async functions and at the top level of modules");
    }
    note_await(token_range());
    advance();
  }
  expect(TokenKind::LeftParen, "'('");
  if (at(TokenKind::Semicolon) && !is_await) return parse_for_rest(mark, nullptr);
  auto is_for_each = [&] { return is_await || at(TokenKind::In) || at(TokenKind::Of); };

  if (std::optional<DeclarationKind> kind = peek_declaration(true)) {
    VariableDeclaration* declaration = parse_declaration(*kind, true);
    if (!is_for_each()) return parse_for_rest(mark, declaration);
    return parse_for_each(mark, declaration, declaration->declarators[0].target, is_await);
  }

  Range first_token = token_range();
  bool starts_with_let = at(TokenKind::Let);
  CoverError outer_error = std::exchange(cover_error_, {});
  Expression* first = is_await ? parse_left_hand_side() : parse_assignment(In::No, Cover::Yes);
  if (is_for_each()) first = to_assignment_target(first);
  report_cover_error();
  cover_error_ = outer_error;
  if (is_for_each()) {
    if (starts_with_let && at(TokenKind::Of)) {
      fail(first_token, "The target of a for-of loop cannot start with 'let'");
    }
    return parse_for_each(mark, nullptr, first, is_await);
  }
  auto* initializer = make<ExpressionStatement>(first_token.start);
  initializer->expression = parse_sequence(first, first_token.start, In::No);
  return parse_for_rest(mark, finish(initializer));
}

Statement* Parser::parse_for_rest(const Mark& mark, Statement* initializer) {
  auto* node = make<For>(mark.start);
  node->initializer = initializer;
  expect(TokenKind::Semicolon, "';'");
  if (!at(TokenKind::Semicolon)) node->condition = parse_expression();
  expect(TokenKind::Semicolon, "';'");
  if (!at(TokenKind::RightParen)) node->update = parse_expression();
  expect(TokenKind::RightParen, "')'");
  node->body = parse_loop_body(node);
  node->scope = scopes_.close_block(ScopeKind::Block, mark);
  return finish(node);
}

Statement* Parser::parse_for_each(const Mark& mark, VariableDeclaration* declaration,
                                  Expression* target, bool is_await) {
  auto* node = make<ForEach>(mark.start);
  bool is_in = at(TokenKind::In) && !is_await;
  node->loop_kind = is_in ? ForEachKind::In : is_await ? ForEachKind::AwaitOf : ForEachKind::Of;
  node->declaration = declaration;
  node->target = target;
  if (declaration) {
    bool allows_initializer = is_in && !context_.is_strict && target->is<Identifier>() &&
                              declaration->declaration_kind == DeclarationKind::Var;
    if (declaration->declarators.size() != 1 ||
        (declaration->declarators[0].initializer && !allows_initializer)) {
      fail(range_of(declaration), "This loop must declare one target, without an initializer");
    }
    if (is_in && declaration->declaration_kind >= DeclarationKind::Using) {
      fail(range_of(declaration), "'using' is not allowed in a for-in loop");
    }
  }
  expect(is_in ? TokenKind::In : TokenKind::Of, "'of'");
  node->subject = is_in ? parse_expression() : parse_assignment();
  for (Declaration& variable : scopes_.lexicals_since(mark)) {
    variable.initialized_at = previous_end_;
  }
  expect(TokenKind::RightParen, "')'");
  node->body = parse_loop_body(node);
  node->scope = scopes_.close_block(ScopeKind::Block, mark);
  return finish(node);
}

}  // namespace hunch::internal::syntax
