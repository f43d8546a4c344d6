// Declarations with `var`, `let`, `const` and `using`.
#include "syntax/grammar.h"

namespace hunch::internal::syntax {

namespace {

VariableKind variable_kind(DeclarationKind kind) {
  if (kind == DeclarationKind::Var) return VariableKind::Var;
  if (kind == DeclarationKind::Let) return VariableKind::Let;
  return kind == DeclarationKind::Const ? VariableKind::Const : VariableKind::Using;
}

bool is_name_on_same_line(const Token& token) {
  return is_identifier(token.kind) && !token.follows_newline;
}

}  // namespace

// The kind of declaration that starts here, if any; `let` and `using` can also be names.
std::optional<DeclarationKind> Parser::peek_declaration(bool is_in_for) {
  switch (token_.kind) {
    case TokenKind::Var:
      return DeclarationKind::Var;
    case TokenKind::Const:
      return DeclarationKind::Const;
    case TokenKind::Let:
      if (is_identifier(peek().kind) || peek().kind == TokenKind::LeftBracket ||
          peek().kind == TokenKind::LeftBrace) {
        return DeclarationKind::Let;
      }
      break;
    case TokenKind::Using:
      if (is_in_for && peek().kind == TokenKind::Of && peek_second().kind != TokenKind::Assign) {
        break;
      }
      if (is_name_on_same_line(peek())) return DeclarationKind::Using;
      break;
    case TokenKind::Await:
      if (context_.allows_await && is_next_on_same_line(TokenKind::Using) &&
          is_name_on_same_line(peek_second())) {
        return DeclarationKind::AwaitUsing;
      }
      break;
    default:
      break;
  }
  return std::nullopt;
}

VariableDeclaration* Parser::parse_declaration(DeclarationKind kind, bool is_in_for) {
  auto* node = make<VariableDeclaration>(token_.start);
  node->declaration_kind = kind;
  bool is_var = kind == DeclarationKind::Var;
  bool is_awaited = kind == DeclarationKind::AwaitUsing;
  if (is_awaited) {
    note_await(token_range());
    advance();
  }
  advance();
  ArenaVector<PatternElement> declarators;
  declarators.reserve(arena_, 1);
  do {
    if (kind >= DeclarationKind::Using && !is_identifier(token_.kind)) fail_unexpected("a name");
    PatternElement declarator = parse_binding_element(is_in_for ? In::No : In::Yes);
    bool is_iterated = is_in_for && (at(TokenKind::In) || at(TokenKind::Of));
    if (!declarator.initializer && !is_iterated) {
      if (!declarator.target->is<Identifier>()) {
        fail(range_of(declarator.target), "Missing initializer in destructuring declaration");
      } else if (kind >= DeclarationKind::Const) {
        fail(range_of(declarator.target), "Missing initializer for the constant {}",
             declarator.target->as<Identifier>()->name);
      }
    }
    declare_pattern(declarator.target, {.kind = variable_kind(kind),
                                        .initialized_at = is_var ? 0 : previous_end_,
                                        .is_awaited = is_awaited});
    if (is_var && (declarator.initializer || is_iterated)) {
      for (Expression* target : targets_) scopes_.note_assignment(target->as<Identifier>()->name);
    }
    declarators.push_back(arena_, declarator);
  } while (accept(TokenKind::Comma));
  node->declarators = declarators.span();
  return finish(node);
}

VariableDeclaration* Parser::parse_declaration_statement(DeclarationKind kind) {
  VariableDeclaration* node = parse_declaration(kind, false);
  expect_semicolon();
  return finish(node);
}

}  // namespace hunch::internal::syntax
