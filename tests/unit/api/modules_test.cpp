#include <gtest/gtest.h>

#include <functional>
#include <map>

#include "hunch/hunch.hpp"

namespace hunch {
namespace {

class Modules : public testing::Test {
 protected:
  using Load = std::function<ModuleSource(const std::string& name)>;

  void load_with(Load load) {
    struct Loader : ModuleLoader {
      ModuleSource load(const std::string& name, ModuleType) override { return function(name); }
      void initialize_meta(const std::string& name, const Value& meta) override {
        meta.set("name", name);
      }
      Load function;
    };
    auto loader = std::make_shared<Loader>();
    loader->function = std::move(load);
    js.set_module_loader(loader);
  }
  std::string default_of(std::string_view source) {
    return js.eval_module(source).promise_result().get("default").to_string();
  }

  Runtime runtime{{.stack_size = 200 << 10}};
  Context js{runtime};
};

TEST_F(Modules, SomeNeedNoLoader) {
  js.eval_module("export const a = await 1", "first");
  EXPECT_EQ(default_of("import { a } from 'first'; import 'hunch:protocol'; export default a"),
            "1");
  EXPECT_EQ(js.import_module("other").promise_state(), PromiseState::Rejected);
}

TEST_F(Modules, TheLoaderGivesTextJsonAndObjects) {
  load_with([this](const std::string& name) -> ModuleSource {
    if (name == "text") return {"export default import.meta.name"};
    if (name == "json") return {"[2]"};
    if (name == "object") return {.exports = js.eval("({ c: 3 })")};
    if (name == "late") return {.exports = js.eval("() => ({ d: 4 })")};
    throw std::runtime_error("no " + name);
  });
  EXPECT_EQ(default_of(R"(import a from "text"; import b from "json" with { type: "json" };
                          import { c } from "object"; import { d } from "late";
                          export default [a, b, c, d])"),
            "text,2,3,4");
  EXPECT_EQ(js.import_module("luck").promise_result().to_string(), "Error: no luck");
  EXPECT_THROW(js.require_module("luck"), Error);
}

TEST_F(Modules, OneThatIsForgottenIsLoadedAfresh) {
  std::string text = "throw 1";
  load_with([&](const std::string&) -> ModuleSource { return {text}; });
  EXPECT_THROW(js.require_module("mod"), Error);
  text = "export default 2";
  EXPECT_THROW(js.require_module("mod"), Error);
  EXPECT_TRUE(js.forget_module("mod"));
  EXPECT_FALSE(js.forget_module("mod"));
  EXPECT_EQ(js.require_module("mod").get("default").as<int>(), 2);
}

TEST_F(Modules, AChainMayBeLongerThanTheStackIsDeep) {
  for (std::string end : {"export const a = 1, b = await 2", "export let a, b; await 0; throw 3"}) {
    js = Context(runtime);
    load_with([end](const std::string& name) -> ModuleSource {
      if (name == "3000") return {end};
      std::string next = "'" + std::to_string(std::stoi(name) + 1) + "';";
      return {"export { a } from " + next + "export * from " + next};
    });
    Value result = js.import_module("0").promise_result();
    EXPECT_EQ(result.is_object() ? result.get("b").as<int>() + 1 : result.as<int>(), 3);
  }
}

TEST_F(Modules, JobsRunWhenTheOutermostCallEnds) {
  js.set("nested", [this] { js.eval("Promise.resolve().then(() => log.push('job'))"); });
  js.eval("var log = []; nested(); log.push('script')");
  EXPECT_EQ(js.get("log").to_string(), "script,job");
}

TEST_F(Modules, OnlyRejectionsWithoutAHandlerAreReported) {
  js.eval("const first = Promise.reject(1); Promise.reject(2); first.catch(() => {})");
  std::vector<Value> rejected = js.take_unhandled_rejections();
  ASSERT_EQ(rejected.size(), 1U);
  EXPECT_EQ(rejected[0].promise_result().as<int>(), 2);
  EXPECT_TRUE(js.take_unhandled_rejections().empty());
}

class LateModules : public Modules {
 protected:
  LateModules() {
    load_with([this](const std::string& name) -> ModuleSource {
      if (name == "prompt") return {"export { default } from 'b'"};
      asked += name;
      return {.later = waiting.insert_or_assign(name, Deferred(js)).first->second.promise()};
    });
  }

  std::string asked;
  std::map<std::string, Deferred> waiting;
};

TEST_F(LateModules, TheyLoadSideBySideAndRunInOrder) {
  js.eval("var log = []");
  Value first = js.eval_module("import 'a'; import b from 'prompt'; log.push(b)");
  Value second = js.eval("import('a')");
  EXPECT_EQ(asked, "ab");
  waiting.at("b").resolve("import 'a'; import { c } from 'c' with { type: 'json' }; log.push('b')");
  EXPECT_EQ(asked, "abc");
  runtime.collect_garbage();
  waiting.at("a").resolve("log.push('a')");
  EXPECT_EQ(second.promise_state(), PromiseState::Fulfilled);
  EXPECT_EQ(first.promise_state(), PromiseState::Pending);
  waiting.at("c").resolve("1");
  EXPECT_TRUE(first.promise_result().to_string().starts_with("SyntaxError"));

  Value third = js.eval_module("import d from 'd'; import { e } from 'e'; export default d + e");
  waiting.at("e").resolve(js.eval("({ e: 2 })"));
  waiting.at("d").resolve("import 'f'; log.push('d'); export default 1");
  waiting.at("f").resolve("import 'd'; log.push('f')");
  EXPECT_EQ(third.await().get("default").as<int>(), 3);
  EXPECT_EQ(js.eval("log").to_string(), "a,f,d");
  EXPECT_EQ(asked, "abcdef");
}

TEST_F(LateModules, OneThatFailsToLoadIsAskedForAgain) {
  const std::function<void(const Deferred&)> failures[] = {
      [](const Deferred& b) { b.reject(Error("Error", "offline")); },
      [](const Deferred& b) { b.resolve("not a module"); },
      [](const Deferred& b) { b.resolve(5); }};
  for (const auto& fail : failures) {
    Value outcome = js.import_module("prompt");
    fail(waiting.at("b"));
    EXPECT_THROW(outcome.await(), Error);
  }
  EXPECT_THROW(js.require_module("prompt"), Error);
  waiting.at("b").resolve("export default 4");
  EXPECT_EQ(js.require_module("prompt").get("default").as<int>(), 4);
  EXPECT_EQ(asked, "bbbb");
}

}  // namespace
}  // namespace hunch
