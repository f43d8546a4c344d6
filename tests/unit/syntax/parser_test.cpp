// What the parser accepts, what it says when it does not, and how it meets very large input.
#include "syntax/parser.h"

#include <gtest/gtest.h>

#include <string>

#include "base/limits.h"
#include "base/utf.h"
#include "syntax/ast.h"

namespace hunch::internal::syntax {
namespace {

class ParserTest : public testing::Test {
 protected:
  ParserTest() {
    limits_.set_stack_limit(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - (512 << 10));
  }

  static std::shared_ptr<Source> source(std::string_view text) {
    return std::make_shared<Source>("test.js", utf8_to_utf16(text));
  }
  ParseResult script(std::string_view text) { return parse_script(source(text), limits_); }
  ParseResult module(std::string_view text) { return parse_module(source(text), limits_); }

  bool reparses(const FunctionInfo& function) {
    Arena arena(limits_);
    if (!parse_function(function, arena, limits_).tree) return false;
    for (const FunctionInfo* inner : function.inner_functions) {
      if (!reparses(*inner)) return false;
    }
    return true;
  }

  std::string outcome(const ParseResult& result) {
    if (result.script) return reparses(result.script->top()) ? "ok" : "fails the second pass";
    Location location = result.error.source->locate(result.error.start);
    return std::to_string(location.line) + ":" + std::to_string(location.column) + " " +
           result.error.message;
  }

  // The value of the literal that the text consists of.
  template <typename T>
  auto literal(std::string_view text) {
    kept_ = script(text).script;
    const Statement* statement = parse_function(kept_->top(), arena_, limits_).tree->body[0];
    return statement->as<ExpressionStatement>()->expression->as<T>()->value;
  }

  Limits limits_;
  Arena arena_{limits_};
  std::shared_ptr<ParsedScript> kept_;
};

std::string repeat(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; i++) result += text;
  return result;
}

TEST_F(ParserTest, AcceptsAmbiguousForms) {
  for (const char* text : {
           "\xEF\xBB\xBF#!/usr/bin/env hunch\r\nlet größe = 1, \\u{61}b, 𠮷",
           "a <!-- comment\n--> comment",
           "let\nx; if (a) let\ny; for (let in o); var yield, await, async, of, using",
           "async (a, {b = 1}, ...[c]) => await a; async\n(x); async => async",
           "for (var f = x => x in o); for (async of => 1;;); for (using of o);",
           "({a = 1, __proto__: b, __proto__: c} = o); [(a), b.c = 1, ...d[0]] = o",
           "x = a / b / c; x = /[/]/g; x = a ? .5 : b?.c; x = `${`${{}}`}`; tag`\\u`",
           "class A extends B { static async *#m() {} get; set; static; 'a' = () => super.a }",
           "class A extends B { static { var x } [k] = 1 }",
           "class A extends B { #m; constructor() { () => #m in super() } }",
           "a: b: for (;;) { c: { continue a; break c } } do ; while (0) x",
           "{ function f() {} function f() {} } if (a) function g() {} l: function h() {}",
           "async function f() { await using a = b; for (await using c of d); }",
           "try {} catch (e) { var e } f() = 1",
       }) {
    EXPECT_EQ(outcome(script(text)), "ok") << text;
  }
}

TEST_F(ParserTest, ExplainsErrors) {
  const std::pair<const char*, const char*> cases[] = {
      {"f(1 2)", "1:5 Unexpected number; expected ',' or ')'"},
      {"a;\r\nb;\r\n  )", "3:3 Unexpected token ')'"},
      {"\xEF\xBB\xBFé é", "1:3 Unexpected identifier 'é'"},
      {"function f() {", "1:15 Unexpected end of input; expected '}'"},
      {"x = 'abc\n'", "1:5 Unterminated string"},
      {"x /* y", "1:3 Unterminated comment"},
      {"1__0", "1:1 Malformed number"},
      {"let a; { var a }", "1:14 Identifier 'a' has already been declared"},
      {"function f(a = 1) { let a }", "1:25 Identifier 'a' has already been declared"},
      {"(a, a) => 1", "1:5 Duplicate parameter 'a' is not allowed here"},
      {"function eval() { 'use strict' }", "1:10 'eval' cannot be declared in strict mode"},
      {"const a;", "1:7 Missing initializer for the constant 'a'"},
      {"a?.b = 1", "1:1 Invalid assignment target"},
      {"[{a = 1}.b] = c", "1:5 A default value is only valid in a pattern; expected ':'"},
      {"(...a,) => 1", "1:2 A rest parameter must be last"},
      {"a ?? b || c", "1:3 Mixing '?\?' with '&&' or '||' needs parentheses"},
      {"class A { m() { this.#x } }",
       "1:22 Private name '#x' must be declared in an enclosing class"},
      {"function* g() { (a = yield) => 1 }", "1:22 Parameters cannot contain 'yield' or 'await'"},
      {"a: { continue a }", "1:15 Label 'a' does not name a loop"},
      {"await x", "1:1 'await' is only valid in async functions and at the top level of modules"},
  };
  for (auto [text, expected] : cases) EXPECT_EQ(outcome(script(text)), expected) << text;
  EXPECT_FALSE(script("function f() { /(/ }").script);
}

TEST_F(ParserTest, ReadsLiterals) {
  EXPECT_EQ(literal<NumberLiteral>("1_000.5e-1"), 100.05);
  EXPECT_EQ(literal<NumberLiteral>("017"), 15);
  EXPECT_EQ(literal<NumberLiteral>("019.5"), 19.5);
  EXPECT_EQ(literal<NumberLiteral>("5.e1"), 50);
  EXPECT_EQ(literal<NumberLiteral>("9007199254740993"), 0x1p53);
  EXPECT_EQ(literal<NumberLiteral>("0x100000000000008000"), 0x1p68);
  EXPECT_EQ(literal<NumberLiteral>("0x100000000000008001"), 0x1.0000000000001p68);
  EXPECT_TRUE(literal<StringLiteral>("'\\x41\\101\\400\\u{1F600}\\\r\n\\q\\t'")->text() ==
              u"AA 0\U0001F600q\t");
  EXPECT_EQ(literal<StringLiteral>("'4294967294'")->array_index, 4294967294U);
  EXPECT_FALSE(literal<StringLiteral>("'4294967295'")->is_array_index());
}

TEST_F(ParserTest, SummarizesFunctions) {
  ParseResult result = script(
      "var a = (x, y = 1, z) => 1, b = class {}; ({ get c() {}, async *d(...e) { arguments } })");
  std::string summary;
  for (const FunctionInfo* function : result.script->top().inner_functions) {
    summary += utf16_to_utf8(function->name->text()) + "/" + std::to_string(function->length) +
               " " + utf16_to_utf8(result.script->source().slice(function->start, function->end)) +
               "|";
  }
  EXPECT_EQ(summary,
            "a/1 (x, y = 1, z) => 1|b/0 class {}|get c/0 get c() {}|"
            "d/0 async *d(...e) { arguments }|");
}

TEST_F(ParserTest, ListsModuleEntries) {
  ParseResult result = module(
      "import a, * as b from 'x'; import {c as d} from 'x' with {type: 'json'};"
      "export {d as e}; export * from 'x'; export let f; export default await 1");
  ASSERT_EQ(outcome(result), "ok");
  const ModuleInfo& info = result.script->module();
  EXPECT_EQ(info.requests.size(), 2U);
  EXPECT_EQ(info.imports.size(), 3U);
  EXPECT_EQ(info.star_exports[0], 0U);
  EXPECT_EQ(info.indirect_exports[0].request, 1U);
  EXPECT_TRUE(info.indirect_exports[0].import_name->text() == u"c");
  EXPECT_EQ(info.local_exports[1].variable->heap_scope, info.scope);
  EXPECT_TRUE(result.script->top().is_async);
  EXPECT_EQ(outcome(module("export {a}")), "1:9 Export 'a' is not defined in this module");
}

TEST_F(ParserTest, ChecksThePartsOfADynamicFunctionSeparately) {
  auto parse = [&](std::u16string_view parameters, std::u16string_view body) {
    return outcome(parse_dynamic_function("", {parameters, body}, limits_));
  };
  EXPECT_EQ(parse(u"a, b // c", u"return () => a // d"), "ok");
  EXPECT_NE(parse(u"/*", u"*/) {"), "ok");
  EXPECT_NE(parse(u"", u"}); (function () {"), "ok");
}

TEST_F(ParserTest, TellsModuleSyntaxInAFunctionBody) {
  const std::u16string_view parameters[] = {u"require"};
  auto parse = [&](const char* text) {
    return parse_function_body(source(text), parameters, limits_);
  };
  EXPECT_EQ(outcome(parse("#!x\nvar require; return () => require")), "ok");
  for (const char* text : {"import 'a'", "export {}", "import.meta", "await a", "let require"}) {
    EXPECT_TRUE(parse(text).error.is_module_syntax) << text;
  }
  EXPECT_FALSE(parse("a b").error.is_module_syntax);
}

TEST_F(ParserTest, TakesLongFlatInput) {
  std::string variables;
  for (int i = 0; i < 100'000; i++) variables += "let v" + std::to_string(i) + ";";
  for (const std::string& text :
       {"a" + repeat("+a", 100'000), "a" + repeat("||a", 100'000), "a" + repeat(",a", 100'000),
        "[" + repeat("1,", 100'000) + "]", repeat("if (a) b; else ", 10'000) + ";",
        "{" + variables + "() => eval(v0) }", repeat("(a = ", 50) + "1" + repeat(") => a", 50)}) {
    EXPECT_EQ(outcome(script(text)), "ok") << text.substr(0, 20);
  }
}

TEST_F(ParserTest, RefusesAbsurdNesting) {
  for (const char* piece : {"(", "[", "{", "!", "a=", "a=>", "a**", "new ", "`${", "if(a)",
                            "({a:", "function f(){", "class a extends ", "a?b:", "f(", "++ "}) {
    EXPECT_EQ(script(repeat(piece, 100'000)).error.kind, ParseErrorKind::TooLarge) << piece;
  }
  EXPECT_EQ(script("let " + repeat("[", 100'000)).error.kind, ParseErrorKind::TooLarge);
}

TEST_F(ParserTest, StopsWhenInterrupted) {
  ParseResult result = script("a; class B { c = () => 1 }");
  limits_.interrupt(Interrupt::Terminate);
  EXPECT_EQ(script("a").error.kind, ParseErrorKind::Interrupted);
  EXPECT_EQ(parse_function(result.script->top(), arena_, limits_).error.kind,
            ParseErrorKind::Interrupted);
  limits_.take_interrupts();
  EXPECT_EQ(outcome(result), "ok");
}

TEST_F(ParserTest, FindsLinesAnywhereInALongText) {
  std::u16string units;
  for (uint32_t line = 1; line <= 300; line++) units.append(line, u'x').append(u"\r\n");
  Source text("", units);
  for (uint32_t line = 1, start = 0; line <= 300; start += line++ + 2) {
    EXPECT_EQ(text.line_text(line).size(), line);
    EXPECT_EQ(text.locate(start + line - 1).line, line);
    EXPECT_EQ(text.locate(start + line - 1).column, line);
  }
}

TEST_F(ParserTest, FindsLines) {
  Source text("", u"a\r\nbc\u2028d\n");
  EXPECT_TRUE(text.line_text(2) == u"bc");
  EXPECT_TRUE(text.line_text(5).empty());
  Source ends("ends", u"a\r\n\rb\u2028c");
  std::u16string lines;
  for (uint32_t line = 1; line <= 4; line++) lines.append(ends.line_text(line)).append(u"|");
  EXPECT_TRUE(lines == u"a||b|c|");
  EXPECT_EQ(text.locate(6).line, 3U);
  EXPECT_EQ(utf16_to_utf8(utf8_to_utf16("a\xFF")), "a\xEF\xBF\xBD");
}

}  // namespace
}  // namespace hunch::internal::syntax
