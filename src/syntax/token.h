// The tokens of the language.
#pragma once

#include <cstdint>

#include "syntax/ast.h"

namespace hunch::internal::syntax {

// clang-format off
enum class TokenKind : uint8_t {
  Identifier,  // also any word that is written with an escape
  // Identifiers that mean something in some places.
  Arguments, As, Async, Await, Constructor, Eval, From, Get, Meta, Of, Proto, Prototype, Set,
  Target, Using,
  // Reserved in strict code.
  Implements, Interface, Let, Package, Private, Protected, Public, Static, Yield,
  // Always reserved.
  Break, Case, Catch, Class, Const, Continue, Debugger, Default, Delete, Do, Else, Enum, Export,
  Extends, False, Finally, For, Function, If, Import, In, InstanceOf, New, Null, Return, Super,
  Switch, This, Throw, True, Try, TypeOf, Var, Void, While, With,

  PrivateName, String, Number, BigInt,
  // Made only when the parser asks for them.
  RegExp, TemplateMiddle, TemplateEnd,

  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace, Dot, Ellipsis,
  QuestionDot, Question, Colon, Semicolon, Comma, Arrow, Backtick,
  // These have an `op`.
  Assign, CompoundAssign, BinaryOperator, UnaryOperator, UpdateOperator,

  Error, End,
};
// clang-format on

constexpr bool is_word(TokenKind kind) { return kind <= TokenKind::With; }
constexpr bool is_identifier(TokenKind kind) { return kind <= TokenKind::Yield; }
constexpr bool is_reserved_in_strict_code(TokenKind kind) {
  return kind >= TokenKind::Implements && kind <= TokenKind::Yield;
}
constexpr bool is_eval_or_arguments(const Name* name) {
  return name->keyword == TokenKind::Eval || name->keyword == TokenKind::Arguments;
}

struct Token {
  bool is_binary(Operator wanted) const {
    return kind == TokenKind::BinaryOperator && op == wanted;
  }

  TokenKind kind = TokenKind::End;
  Operator op = Operator::Assign;
  bool follows_newline = false;
  uint32_t start = 0;
  uint32_t end = 0;
  const Name* name = nullptr;  // of a word or private name; the value of other text
  double number = 0;
  // What is wrong with an Error; with a string or number in strict code; with an untagged template.
  const char* problem = nullptr;
};

}  // namespace hunch::internal::syntax
