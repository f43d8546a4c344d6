// Moving through tokens, and wording errors about them.
#include "syntax/token_stream.h"

#include "base/utf.h"

namespace hunch::internal::syntax {

namespace {

constexpr size_t longest_quotation = 100;

std::string quote(std::u16string_view text) {
  return "'" + utf16_to_utf8(text.substr(0, longest_quotation)) + "'";
}

}  // namespace

void TokenStream::seek(uint32_t offset) {
  if (has_failed()) return;
  previous_end_ = offset;
  if (offset == peeked_from_) {
    token_ = peeked_;
  } else {
    lexer_.scan(offset, token_);
  }
}

const Token& TokenStream::peek() {
  if (has_failed()) return token_;
  if (peeked_from_ != token_.end) {
    peeked_from_ = token_.end;
    lexer_.scan(token_.end, peeked_);
  }
  return peeked_;
}

Token TokenStream::peek_second() {
  Token second;
  lexer_.scan(peek().end, second);
  return second;
}

bool TokenStream::accept_star() {
  if (!token_.is_binary(Operator::Multiply)) return false;
  advance();
  return true;
}

void TokenStream::expect_comma_or(TokenKind closer) {
  if (at(closer) || accept(TokenKind::Comma)) return;
  fail_unexpected(closer == TokenKind::RightParen     ? "',' or ')'"
                  : closer == TokenKind::RightBracket ? "',' or ']'"
                                                      : "',' or '}'");
}

void TokenStream::expect_semicolon() {
  if (!accept(TokenKind::Semicolon) && !can_end_statement()) fail_unexpected();
}

void TokenStream::fail(Range range, std::string_view message, const Name* name) {
  if (has_failed()) return;
  error_ = {.message = std::string(message), .start = range.start, .end = range.end};
  if (message == Lexer::no_room) error_->kind = ParseErrorKind::Interrupted;
  if (name) error_->message.replace(message.find("{}"), 2, quote(name->text()));
  token_.kind = TokenKind::End;
}

void TokenStream::fail_outside_module(Range range, std::string_view message, const Name* name) {
  if (has_failed()) return;
  fail(range, message, name);
  error_->is_module_syntax = true;
}

void TokenStream::fail_on_nesting(Range range) {
  if (has_failed()) return;
  fail(range, "Code is nested too deeply");
  error_->kind = ParseErrorKind::TooLarge;
}

void TokenStream::fail_on_limit() {
  if (has_failed() || !limits_.should_stop()) return fail_on_nesting(token_range());
  fail(token_range(), "Parsing was interrupted");
  error_->kind = ParseErrorKind::Interrupted;
}

std::string TokenStream::describe_token() const {
  if (at(TokenKind::End)) return "end of input";
  if (at(TokenKind::String)) return "string";
  if (at(TokenKind::Number) || at(TokenKind::BigInt)) return "number";
  if (at(TokenKind::Backtick)) return "template";
  return (is_identifier(token_.kind) ? "identifier " : "token ") +
         quote(source_.slice(token_.start, token_.end));
}

void TokenStream::fail_unexpected(const char* expected) {
  if (has_failed()) return;
  if (at(TokenKind::Error)) {
    fail(token_range(), token_.problem);
  } else if (await_name_.end != 0 && await_name_.end == previous_end_) {
    fail_outside_module(await_name_,
                        "'await' is only valid in async functions and at the top level of modules");
  } else {
    std::string message = "Unexpected " + describe_token();
    if (expected) message += std::string("; expected ") + expected;
    fail(token_range(), message);
  }
}

}  // namespace hunch::internal::syntax
