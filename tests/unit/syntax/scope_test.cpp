// How names resolve. Each case has one statement `probe(name)`, whose argument is described.
#include <gtest/gtest.h>

#include <string>

#include "base/limits.h"
#include "base/utf.h"
#include "syntax/ast.h"
#include "syntax/parser.h"

namespace hunch::internal::syntax {
namespace {

const Reference* find_probe(const Statement* statement);

const Reference* find_probe(std::span<Statement* const> statements) {
  for (const Statement* statement : statements) {
    if (const Reference* found = find_probe(statement)) return found;
  }
  return nullptr;
}

const Reference* find_probe(const Expression* expression) {
  if (!expression || !expression->is<Call>()) return nullptr;
  const Call* call = expression->as<Call>();
  if (!call->callee->is<Identifier>() || call->callee->as<Identifier>()->name->text() != u"probe") {
    return nullptr;
  }
  if (call->arguments[0]->is<This>()) return call->arguments[0]->as<This>();
  return call->arguments[0]->as<Identifier>();
}

const Reference* find_probe(const Statement* statement) {
  switch (statement->kind) {
    case NodeKind::ExpressionStatement:
      return find_probe(statement->as<ExpressionStatement>()->expression);
    case NodeKind::Return:
      return find_probe(statement->as<Return>()->value);
    case NodeKind::FieldDefinition:
      return find_probe(statement->as<FieldDefinition>()->value);
    case NodeKind::Block:
      return find_probe(statement->as<Block>()->statements);
    case NodeKind::With:
      return find_probe(statement->as<With>()->body);
    case NodeKind::ForEach:
      return find_probe(statement->as<ForEach>()->body);
    case NodeKind::Switch:
      return find_probe(statement->as<Switch>()->cases.back().statements);
    default:
      return nullptr;
  }
}

class ScopeTest : public testing::Test {
 protected:
  static std::shared_ptr<Source> source(std::string_view text) {
    return std::make_shared<Source>("test.js", utf8_to_utf16(text));
  }
  const FunctionTree& tree(const FunctionInfo& function) {
    return *parse_function(function, arena_, limits_).tree;
  }

  std::string describe(const FunctionInfo& function) {
    const Reference* reference = find_probe(tree(function).body);
    if (!reference) {
      std::string result;
      for (const FunctionInfo* inner : function.inner_functions) result += describe(*inner);
      return result;
    }
    const Variable* variable = reference->variable;
    std::string result = !variable ? "global" : "register";
    if (variable && variable->is_in_heap()) {
      result = "heap" + std::to_string(variable->heap_scope->depth);
    }
    if (variable && variable->is_assigned) result += " assigned";
    if (reference->needs_hole_check) result += variable->needs_hole ? " checked" : " imported";
    if (reference->dynamic_scope_count != 0) {
      result += " dynamic" + std::to_string(reference->dynamic_scope_count);
    }
    return result;
  }
  std::string describe(const ParseResult& result) {
    return result.script ? describe(result.script->top()) : result.error.message;
  }

  // Evaluates in the innermost heap scope of the caller's first function.
  ParseResult eval(std::string_view caller, std::string_view text) {
    ParseResult outer = parse_script(source(caller), limits_);
    const FunctionInfo* function = outer.script->top().inner_functions[0];
    EvalSite site{function, function->heap_scopes.back(), function->is_strict};
    return parse_eval(source(text), &site, limits_);
  }

  Limits limits_;
  Arena arena_{limits_};
};

TEST_F(ScopeTest, ResolvesNames) {
  const std::pair<const char*, const char*> cases[] = {
      {"let x; probe(x)", "global"},
      {"{ let x; probe(x) }", "register"},
      {"{ probe(x); let x }", "register checked"},
      {"{ let x; x++; probe(x) }", "register assigned"},
      {"{ let x; () => () => [x] = y; probe(x) }", "heap1 assigned"},
      {"{ let x; () => probe(x) }", "heap1"},
      {"{ () => probe(x); let x }", "heap1 checked"},
      {"{ let x; function f() { probe(x) } }", "heap1 checked"},
      {"{ let y; { let z; { let x; () => probe(x, y) } } }", "heap2"},
      {"{ let x; (x) => x; probe(x) }", "register"},
      {"switch (a) { case 0: let x; case 1: probe(x) }", "register checked"},
      {"for (const x of y) probe(x)", "register"},
      {"function f(x) { function g() { probe(x) } }", "heap1"},
      {"function f(x) { arguments; probe(x) }", "heap1"},
      {"function f(x) { 'use strict'; arguments; probe(x) }", "register"},
      {"function f(a = () => probe(x)) { var x }", "global"},
      {"(a = () => probe(x), x) => 1", "heap1 checked"},
      {"function f() { probe(x); { function x() {} } }", "register assigned"},
      {"function f() { probe(x); { let x; { function x() {} } } }", "global"},
      {"function f(x) { with (a) with (b) probe(x) }", "register dynamic2"},
      {"function f() { with (a) { let x; probe(x) } }", "register"},
      {"with (a) (function () { with (b) probe(x) })", "global dynamic2"},
      {"function f() { with (a) probe(this) }", "register"},
      {"function f() { eval(a); probe(x) }", "global dynamic1"},
      {"function f() { 'use strict'; eval(a); probe(x) }", "global"},
      {"(function x() { eval(a); probe(x) })", "heap2 dynamic1"},
      {"(function x() { probe(x) })", "register"},
      {"class A extends B { constructor() { probe(this) } }", "register checked"},
      {"class A { a = () => probe(this) }", "heap2"},
      {"class A { static { var x; probe(x) } }", "register"},
      {"class A { static a = probe(A) }", "heap1 checked"},
  };
  for (auto [text, expected] : cases) {
    EXPECT_EQ(describe(parse_script(source(text), limits_)), expected) << text;
  }
}

TEST_F(ScopeTest, ResolvesNamesInModules) {
  EXPECT_EQ(describe(parse_module(source("let x; probe(x)"), limits_)), "register");
  EXPECT_EQ(describe(parse_module(source("export let x; probe(x)"), limits_)), "heap1");
  EXPECT_EQ(describe(parse_module(source("import x from 'a'; probe(x)"), limits_)),
            "heap1 imported");
}

TEST_F(ScopeTest, ResolvesNamesInDirectEval) {
  const char* caller = "function f(a) { var v; { let l; eval(a) } }";
  EXPECT_EQ(describe(eval(caller, "probe(l)")), "heap3 assigned checked");
  EXPECT_EQ(describe(eval(caller, "() => probe(this)")), "heap2");
  EXPECT_EQ(describe(eval(caller, "var v; probe(v)")), "heap2 assigned");
  EXPECT_EQ(describe(eval(caller, "var x; probe(x)")), "global dynamic1");
  EXPECT_EQ(describe(eval(caller, "'use strict'; var l; probe(l)")), "register");
  EXPECT_EQ(describe(eval(caller, "var l")), "Identifier 'l' has already been declared");
  EXPECT_EQ(describe(eval(caller, "super.a")), "'super' is only valid in methods");
  EXPECT_EQ(describe(eval("function f(a = eval(b)) {}", "var a")),
            "Identifier 'a' has already been declared");

  ParseResult result =
      eval(caller, "var v, x; function g() {} { function h() {} function l() {} }");
  const OuterDeclarations& outer = tree(result.script->top()).outer_declarations;
  EXPECT_EQ(outer.variable_scope->kind, ScopeKind::Function);
  EXPECT_EQ(outer.var_names.size(), 1U);
  EXPECT_EQ(outer.function_names.size(), 1U);
  EXPECT_EQ(outer.block_function_names.size(), 1U);
}

TEST_F(ScopeTest, CopiesParametersToVarsOfTheBody) {
  ParseResult result = parse_script(source("function f(a, b = 1) { var a, c }"), limits_);
  const FunctionTree& function = tree(*result.script->top().inner_functions[0]);
  ASSERT_EQ(function.parameter_copies.size(), 1U);
  EXPECT_EQ(function.parameter_copies[0].from->kind, VariableKind::Parameter);
  EXPECT_EQ(function.parameter_copies[0].to->kind, VariableKind::Var);
  EXPECT_EQ(function.local_count, 4U);
}

TEST_F(ScopeTest, GivesClassesTheirInitializers) {
  ParseResult result = parse_script(source("(class { #a; [b] = 1; #c() {} static {} })"), limits_);
  const Statement* statement = tree(result.script->top()).body[0];
  const auto* node = statement->as<ExpressionStatement>()->expression->as<ClassExpression>();
  const FunctionTree& initializer = tree(*node->instance_initializer);
  ASSERT_EQ(initializer.body.size(), 2U);
  EXPECT_EQ(initializer.body[1]->as<FieldDefinition>()->field->key, node->members[1].variable);
  EXPECT_EQ(initializer.brand, node->members[2].variable->brand());
  EXPECT_EQ(tree(*node->static_initializer).brand, nullptr);
  EXPECT_EQ(tree(*node->constructor).instance_initializer->heap_scope,
            node->body_scope->heap_scope);
}

}  // namespace
}  // namespace hunch::internal::syntax
