#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>

#include "hunch/hunch.hpp"

namespace hunch {
namespace {

class Api : public testing::Test {
 protected:
  template <typename Action>
  static Error error_of(Action action) {
    try {
      action();
    } catch (const Error& error) {
      return error;
    }
    ADD_FAILURE() << "nothing was thrown";
    return {"", ""};
  }
  Error error_of_script(std::string_view source) {
    return error_of([&] { js.eval(source, "a.js"); });
  }
  std::string text_of(std::string_view source) { return js.eval(source).to_string(); }

  Runtime runtime{{.memory_limit = 8 << 20}};
  Context js{runtime};
};

TEST_F(Api, LambdasBecomeFunctions) {
  js.set("add", [](int a, int b) { return a + b; });
  js.set("greet", [](const std::optional<std::string>& name) { return "¡" + name.value_or("?"); });
  js.set("count", [](const Call& call) { return call.size(); });
  js.set("echo", [](std::vector<double> numbers) { return numbers; });
  EXPECT_EQ(js.eval("add(2, 3)").as<int>(), 5);
  EXPECT_EQ(text_of("[add.name, add.length, greet('日'), greet(), count(0, 0), echo([1.5, 2])]"),
            "add,2,¡日,¡?,2,1.5,2");
  EXPECT_STREQ(error_of_script("add('2', 3)").what(),
               "TypeError: \"2\" is not a number (argument 1 of add)");
  EXPECT_EQ(error_of_script("add(2 ** 31, 3)").type(), "RangeError");
}

TEST_F(Api, TheHostCallsScripts) {
  EXPECT_EQ(js.eval("(text, count) => text.repeat(count)")("ab", 2).as<std::string>(), "abab");
}

TEST_F(Api, AnErrorSaysWhatAndWhere) {
  Error error = error_of_script("function f() {\n  throw new RangeError('far');\n}\nf();");
  EXPECT_EQ(error.type(), "RangeError");
  EXPECT_EQ(error.message(), "far");
  EXPECT_EQ(error.position().file, "a.js");
  EXPECT_EQ(error.position().line, 2U);
  EXPECT_EQ(error.position().column, 3U);
  EXPECT_EQ(error.source_line(), "  throw new RangeError('far');");
  EXPECT_TRUE(error.stack().starts_with("    at f (a.js:2:")) << error.stack();
  EXPECT_EQ(error_of_script("\n\n1 +* 2").position().line, 3U);
}

TEST_F(Api, ExceptionsCrossHostFunctions) {
  js.set("fail", [] { throw std::runtime_error("from C++"); });
  js.set("relay", [](const Value& function) { return function(); });
  EXPECT_EQ(text_of("try { fail() } catch (e) { e.message }"), "from C++");
  EXPECT_EQ(text_of("const o = {}; try { relay(() => { throw o }) } catch (e) { e === o }"),
            "true");
}

TEST_F(Api, NeitherScriptNorHostCanSwallowAnInterrupt) {
  js.set("swallow", [&](const Value& function) {
    runtime.interrupt();
    error_of(function);
  });
  Error error = error_of_script("try { swallow(() => { for (;;); }) } finally { var ran = true }");
  EXPECT_EQ(error.kind(), Error::Kind::Interrupted);
  EXPECT_EQ(text_of("ran"), "undefined");
}

TEST_F(Api, TheRuntimeIsUsableAfterItsMemoryLimit) {
  for (const char* hog :
       {"for (let list; ; ) list = {list};", "for (let s = 'x'; ; ) s += s;",
        "for (const a = []; ; ) a.push(0.5);", "'x'.repeat(1e8)[5e7]", "eval('a;'.repeat(1e6))"}) {
    EXPECT_EQ(error_of_script(hog).kind(), Error::Kind::MemoryLimit) << hog;
    EXPECT_EQ(text_of("'x'.repeat(1e5).length"), "100000");
  }
}

TEST_F(Api, ValuesSurviveCollectionsAnywhere) {
  std::vector<Value> values;
  for (int i = 0; i < 100; i++)
    values.push_back(js.eval("({text: 'n' + " + std::to_string(i) + "})"));
  values.erase(values.begin());
  runtime.collect_garbage();
  js.eval("for (let i = 0; i < 1000; i++) ({text: 'other' + i})");
  EXPECT_EQ(values[41].get("text").as<std::string>(), "n42");
}

TEST_F(Api, ValuesMayOutliveTheirRuntimeButNotChangeIt) {
  auto other = std::make_unique<Runtime>();
  auto captured = std::make_shared<int>();
  Context context(*other);
  Value object = context.make_object();
  Value number = context.eval("7");
  context.set("f", [captured, object] {});
  EXPECT_EQ(error_of([&] { js.set("x", object); }).type(), "TypeError");

  other.reset();
  EXPECT_EQ(captured.use_count(), 1);
  EXPECT_EQ(number.as<int>(), 7);
  EXPECT_EQ(error_of([copy = object] { copy.get("x"); }).type(), "TypeError");
  EXPECT_EQ(error_of([&] { context.eval("1"); }).type(), "TypeError");
}

}  // namespace
}  // namespace hunch
