#include "cli/repl/input.h"

#include "api/api_state.h"
#include "runtime/language/scripts.h"
#include "syntax/parser.h"

namespace hunch::cli {
namespace {

using internal::ApiAccess;
using internal::HostEntry;
using internal::syntax::ParseError;
using internal::syntax::ParseResult;

ParseResult parse(HostEntry& entry, const std::string& text, std::string_view name) {
  return internal::syntax::parse_script(internal::make_source(name, text), entry.runtime.limits(),
                                        {.allows_await = true});
}

bool is_at_end(const ParseError& error) {
  if (error.kind != internal::syntax::ParseErrorKind::Syntax) return false;
  std::u16string_view text = error.source->text();
  return error.start >= text.size() || error.message == "Unterminated template" ||
         error.message == "Unterminated comment" ||
         (error.message == "Unterminated string" && text.ends_with(u'\\'));
}

bool starts_with_brace(const std::string& text) {
  size_t start = text.find_first_not_of(" \n");
  return start != std::string::npos && text[start] == '{';
}

ParseResult parse_as_meant(HostEntry& entry, const std::string& text, std::string_view name) {
  if (starts_with_brace(text)) {
    ParseResult expression = parse(entry, "(" + text + "\n)", name);
    if (expression.script) return expression;
  }
  return parse(entry, text, name);
}

}  // namespace

bool is_unfinished(const Context& context, const std::string& text) {
  HostEntry entry(ApiAccess::realm_of(context));
  ParseResult result = parse_as_meant(entry, text, {});
  if (result.script) return false;
  if (is_at_end(result.error)) return true;
  if (!starts_with_brace(text)) return false;
  ParseResult expression = parse(entry, "(" + text, {});
  return !expression.script && is_at_end(expression.error);
}

InputResult run_input(const Context& context, const std::string& text, const std::string& name) {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::FunctionCode* code =
      entry.check(compile(entry.runtime, [&] { return parse_as_meant(entry, text, name); }));
  return {entry.wrap(run_script(entry.runtime, code)), code->is_async()};
}

}  // namespace hunch::cli
