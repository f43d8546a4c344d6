// What a host does around its scripts: promises, the console, compiled scripts and weak handles.
#include <gtest/gtest.h>

#include <map>
#include <optional>

#include "hunch/hunch.hpp"

namespace hunch {
namespace {

class Hosting : public testing::Test {
 protected:
  Runtime runtime{{.memory_limit = 16 << 20}};
  Context js{runtime};
};

TEST_F(Hosting, WhatTheHostChargesCountsAgainstTheLimit) {
  std::optional<Charge> charge(js);
  js.set("hoard", [&] { charge->set(charge->bytes() + (5 << 20)); });
  EXPECT_EQ(js.try_eval("for (;;) try { hoard() } catch {}").error().kind(),
            Error::Kind::MemoryLimit);
  EXPECT_EQ(charge->bytes(), 15U << 20);
  EXPECT_FALSE(js.try_eval("new ArrayBuffer(8e6)"));
  charge.reset();
  EXPECT_TRUE(js.try_eval("new ArrayBuffer(8e6)"));

  std::optional<Runtime> brief(std::in_place);
  charge.emplace(Context(*brief), 100);
  brief.reset();
  EXPECT_THROW(charge->set(200), Error);
}

TEST_F(Hosting, AScriptCannotMakeTheHostCopyWithoutBound) {
  using Table = std::map<std::string, std::vector<std::vector<std::optional<double>>>>;
  js.set("count", [](const std::vector<std::string>& texts) { return texts.size(); });
  js.set("rows", [](const Table& table) { return table.at("a").size(); });
  js.set("size", [](const std::string& text) { return text.size(); });
  js.eval("var many = (count, item) => new Array(count).fill(item)");
  for (const char* call :
       {"count(many(1e5, 'x'.repeat(1e6)))", "rows({a: many(1e5, many(1e5, 0))})"}) {
    EXPECT_TRUE(
        js.try_eval(call).error().message().starts_with("The value is too large to convert"))
        << call;
  }
  EXPECT_EQ(js.eval("count(many(10, 'x'.repeat(1e6))) + rows({a: many(3, [1])})").as<int>(), 13);
  EXPECT_EQ(js.try_eval("size('\\u20ac'.repeat(5e6))").error().kind(), Error::Kind::MemoryLimit);
  EXPECT_EQ(js.try_eval("throw new Error('x'.repeat(5e6))").error().message().size(), 1003U);
}

TEST_F(Hosting, TheHostSettlesAPromiseLater) {
  Deferred good(js);
  Deferred bad(js);
  Value twice = js.eval("async promise => 2 * await promise");
  Value doubled = twice(good.promise());
  EXPECT_FALSE(doubled.try_await());
  good.resolve(21);
  good.reject({"Error", "too late"});
  EXPECT_EQ(doubled.promise_state(), PromiseState::Fulfilled);
  EXPECT_EQ(doubled.await().as<int>(), 42);

  bad.reject({"RangeError", "far"});
  EXPECT_STREQ(twice(bad.promise()).try_await().error().what(), "RangeError: far");
  EXPECT_TRUE(js.take_unhandled_rejections().empty());
}

TEST_F(Hosting, AwaitRunsJobsInManualMode) {
  Runtime manual({.runs_jobs = false});
  Value promise = Context(manual).eval("Promise.resolve(1).then(x => x + 1)");
  EXPECT_EQ(promise.promise_state(), PromiseState::Pending);
  EXPECT_EQ(promise.await().as<int>(), 2);
}

TEST_F(Hosting, UnhandledRejectionsAreReportedOrCapped) {
  js.eval("for (let i = 0; i < 3000; i++) Promise.reject(i)");
  EXPECT_EQ(js.take_unhandled_rejections().size(), 1024U);

  std::string reported;
  js.on_unhandled_rejection([&](const Error& error) { reported += error.what(); });
  js.eval("Promise.reject(1).catch(() => {}); (async () => { await 0; null.x })()");
  EXPECT_TRUE(reported.starts_with("TypeError: ")) << reported;
}

TEST_F(Hosting, TheConsoleIsTheHosts) {
  EXPECT_EQ(js.eval("typeof console").as<std::string>(), "undefined");
  std::string text;
  js.set_console([&](LogLevel level, std::string_view line) {
    text += (level == LogLevel::Warn ? "! " : "") + std::string(line) + "\n";
  });
  js.eval("console.log('a', 1, {b: [2]}); const o = {}; o.o = o; console.warn(o, undefined)");
  EXPECT_EQ(text, "a 1 { b: [ 2 ] }\n! <ref *1> { o: [Circular *1] } undefined\n");
}

TEST(ManyContexts, StopCompilingWhatTheyRunOnlyBriefly) {
  struct Counter : Observer {
    void on_event(const Event& event) override { count += event.kind == Event::Kind::Compiled; }
    int count = 0;
  } compilations;
  Runtime runtime({.compile_in_background = false});
  runtime.set_observer(&compilations);
  Script script(Context(runtime), "var sum = 0; for (var i = 0; i < rounds; i++) sum += i; sum");
  auto is_compiled = [&](int rounds) {
    Context fresh(runtime);
    fresh.set("rounds", rounds);
    EXPECT_EQ(script.run(fresh).as<double>(), rounds * (rounds - 1.0) / 2);
    return std::exchange(compilations.count, 0) != 0;
  };
  EXPECT_TRUE(is_compiled(3000));
  for (int i = 0; i < 10; i++) is_compiled(3000);
  EXPECT_FALSE(is_compiled(3000));
  for (int i = 0; i < 20; i++) EXPECT_TRUE(is_compiled(300'000));
}

TEST_F(Hosting, OneScriptRunsInManyContexts) {
  Script script(js, "var runs = (runs ?? 0) + 1; (() => () => [seed, runs, `${/x/}`])()()");
  for (int seed = 0; seed < 3; seed++) {
    Context fresh(runtime);
    fresh.set("seed", seed);
    script.run(fresh);
    runtime.collect_garbage();
    Value result = script.run(fresh);
    EXPECT_EQ(result.to_string(), std::to_string(seed) + ",2,/x/");
    EXPECT_TRUE(fresh.eval("x => x instanceof Array")(result).as<bool>());
  }
  EXPECT_EQ(Script::try_compile(js, "\n1 +* 2").error().position().line, 2U);
  Runtime other;
  EXPECT_EQ(script.try_run(Context(other)).error().type(), "TypeError");
}

TEST_F(Hosting, AWeakHandleKeepsNothingAlive) {
  Value kept = js.make_object();
  std::vector<Weak> handles = {Weak(kept), Weak(js.eval("({})")), Weak()};
  runtime.collect_garbage();
  EXPECT_TRUE(handles[0].lock()->strictly_equals(kept));
  EXPECT_FALSE(handles[1].lock());
  EXPECT_FALSE(handles[2].lock());

  Weak outlives;
  {
    Runtime other;
    outlives = Weak(Context(other).global());
  }
  EXPECT_FALSE(outlives.lock());
}

TEST_F(Hosting, BoundObjectsCountAgainstTheMemoryLimit) {
  struct Page {
    char bytes[4096];
  };
  Class<Page>(js, "Page").constructor<>();
  EXPECT_TRUE(js.try_eval("for (let i = 0; i < 10000; i++) new Page"));
  Result<Value> hoard = js.try_eval("for (const all = []; ; ) all.push(new Page)");
  EXPECT_EQ(hoard.error().kind(), Error::Kind::MemoryLimit);
}

}  // namespace
}  // namespace hunch
