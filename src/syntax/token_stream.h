// The parser's place in the text, and its first error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "syntax/lexer.h"
#include "syntax/parser.h"

namespace hunch::internal::syntax {

struct Range {
  uint32_t start = 0;
  uint32_t end = 0;
};

// After an error, every token is End. So the parser tests for no failure as it goes: its loops end,
// and it unwinds by its ordinary paths, building a tree that nobody reads.
class TokenStream {
 public:
  TokenStream(const Source& source, NameTable& names, Limits& limits, bool is_module)
      : source_(source), limits_(limits), lexer_(source, names, limits, !is_module) {}

  // Only the first error counts. The name takes the place of "{}" in the message.
  [[gnu::cold]] void fail(Range range, std::string_view message, const Name* name = nullptr);
  // The same, for what a module would allow.
  [[gnu::cold]] void fail_outside_module(Range range, std::string_view message,
                                         const Name* name = nullptr);
  [[gnu::cold]] void fail_on_nesting(Range range);
  bool has_failed() const { return error_.has_value(); }

 protected:
  bool at(TokenKind kind) const { return token_.kind == kind; }
  // For loops that read up to a closing token.
  bool is_before(TokenKind kind) const { return !at(kind) && !at(TokenKind::End); }
  Range token_range() const { return {token_.start, token_.end}; }
  void advance() { seek(token_.end); }
  // Goes on as if a token that ends at the offset had just been read.
  void seek(uint32_t offset);
  bool accept(TokenKind kind) {
    if (!at(kind)) return false;
    advance();
    // A list can be long without any recursion.
    if (kind == TokenKind::Comma && HUNCH_UNLIKELY(limits_.should_stop())) fail_on_limit();
    return true;
  }
  bool accept_star();
  void expect(TokenKind kind, const char* spelling) {
    if (!accept(kind)) fail_unexpected(spelling);
  }
  // Reads the comma after an item of a list, unless the list ends here.
  void expect_comma_or(TokenKind closer);
  bool can_end_statement() const {
    return at(TokenKind::Semicolon) || at(TokenKind::RightBrace) || at(TokenKind::End) ||
           token_.follows_newline;
  }
  void expect_semicolon();
  const Token& peek();
  bool is_next_on_same_line(TokenKind kind) {
    return peek().kind == kind && !peek().follows_newline;
  }
  Token peek_second();

  // Every recursion of the parser passes through this.
  bool can_descend() {
    if (HUNCH_LIKELY(!limits_.is_stack_exhausted() && !limits_.should_stop())) return true;
    fail_on_limit();
    return false;
  }
  [[gnu::cold]] void fail_on_limit();
  [[gnu::cold]] void fail_unexpected(const char* expected = nullptr);

  const Source& source_;
  Limits& limits_;
  Lexer lexer_;
  Token token_;
  uint32_t previous_end_ = 0;
  // The last `await` that was taken for a name; an error right after it has a likelier cause.
  Range await_name_;
  std::optional<ParseError> error_;

 private:
  std::string describe_token() const;

  Token peeked_;
  uint32_t peeked_from_ = UINT32_MAX;
};

}  // namespace hunch::internal::syntax
