// The time limit and `interrupt` stop every kind of work. How soon is for bench/stopping to say.
#include <gtest/gtest.h>

#include <chrono>
#include <thread>

#include "outcome.h"

namespace hunch {
namespace {

using namespace std::chrono_literals;

// None of these would end within hours.
constexpr const char* endless_scripts[] = {
    "for (;;);",
    "(function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2) })(99)",
    "(function again() { try { again() } finally { again() } })()",
    "for (const item of (function* () { for (;;) yield })());",
    "/(x+x+)+y/.test('x'.repeat(99))",
    "/(x*)(x*)(x*)\\1\\2\\3y/.test('x'.repeat(1e4))",
    "(function again() { Promise.resolve().then(again) })()",
    "(async () => { for (;;) await 0 })()",
    "Array.prototype.indexOf.call({length: 2 ** 53}, 1)",
    "Array.prototype.reverse.call({length: 2 ** 53})",
    "Array.prototype.sort.call({length: 2 ** 53})",
    "Array.prototype.join.call({length: 2 ** 53}, '')",
    "Array.prototype.forEach.call({length: 2 ** 53}, Math.abs)",
    "{ let tree = []; for (let i = 0; i < 99; i++) tree = [tree, tree]; tree.flat(99) }",
    "Iterator.from({next: Object}).drop(Infinity).next()",
    "{ const p = new Proxy({}, {getPrototypeOf: () => p}); p instanceof Map }",
    "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
};

std::string guarded(const std::string& script) {
  return "var escaped = false; try { " + script + " } catch { escaped = true }";
}

void expect_unharmed(const Context& js) {
  EXPECT_EQ(outcome_of(js, "escaped"), "false");
  EXPECT_EQ(outcome_of(js, hot_sum), hot_sum_result);
}

TEST(Stopping, TheTimeLimitStopsEndlessScripts) {
  for (Jit jit : {Jit::Off, Jit::On}) {
    Runtime runtime({.jit = jit});
    Context js(runtime);
    js.eval("var escaped = false");
    for (const char* script : endless_scripts) {
      SCOPED_TRACE(script);
      runtime.set_time_limit(20ms);
      EXPECT_EQ(outcome_of(js, guarded(script)), "time limit");
      runtime.set_time_limit(1h);
      expect_unharmed(js);
    }
  }
}

TEST(Stopping, AnotherThreadInterruptsEndlessScripts) {
  Runtime runtime;
  Context js(runtime);
  js.eval("var escaped = false");
  for (const char* script : endless_scripts) {
    SCOPED_TRACE(script);
    std::jthread interrupter([&] {
      std::this_thread::sleep_for(20ms);
      runtime.interrupt();
    });
    EXPECT_EQ(outcome_of(js, guarded(script)), "interrupted");
    expect_unharmed(js);
  }
}

TEST(Stopping, AnEarlyInterruptStopsOnlyTheNextScript) {
  Runtime runtime;
  Context js(runtime);
  runtime.interrupt();
  EXPECT_EQ(outcome_of(js, "for (;;);"), "interrupted");
  EXPECT_EQ(outcome_of(js, "1"), "1");
}

TEST(Stopping, AHostFunctionCannotRunMoreScriptAfterAStop) {
  Runtime runtime;
  Context js(runtime);
  js.set("persist", [&] {
    runtime.interrupt();
    for (int i = 0; i < 3; i++) EXPECT_EQ(outcome_of(js, "for (;;);"), "interrupted");
  });
  EXPECT_EQ(outcome_of(js, "persist(); for (;;);"), "interrupted");
}

TEST(Stopping, ATimeLimitThatIsNoticedTooLateSparesTheNextCall) {
  Runtime runtime;
  Context js(runtime);
  js.set("sleep", [] { std::this_thread::sleep_for(20ms); });
  Value sleep = js.eval("sleep");
  runtime.set_time_limit(1ms);
  try {
    sleep();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::TimeLimit);
  }
  runtime.set_time_limit({});
  EXPECT_EQ(outcome_of(js, hot_sum), hot_sum_result);
}

TEST(Stopping, ADeadlineStopsEveryScriptUntilItIsLifted) {
  Runtime runtime({.time_limit = 1h});
  Context js(runtime);
  runtime.set_deadline(std::chrono::steady_clock::now() + 10ms);
  EXPECT_EQ(outcome_of(js, "for (;;);"), "time limit");
  EXPECT_EQ(outcome_of(js, "1"), "time limit");
  runtime.set_deadline(std::chrono::steady_clock::time_point::max());
  EXPECT_EQ(outcome_of(js, "1"), "1");
}

TEST(Stopping, TheMemoryOfAStoppedScriptComesBack) {
  constexpr const char* hogs[] = {
      "(async function branch() { await 0; branch(); branch() })()",
      "for (;;) new WeakRef({})",
      "for (;;) Promise.reject(0)",
      "[...(function* () { for (;;) yield 0 })()]",
      "eval(`(function () { ${'a;'.repeat(4e5)} })`)",
      "new RegExp('a|'.repeat(2e5))",
      "/(?:(a)|b)*c/y.test('a'.repeat(1e6))",
      "(function descend() { try { descend() } catch { for (let a; ; ) a = [a] } })()",
  };
  // There is room for one such buffer only, so no stale word on a stack may keep the last one.
  constexpr const char* probe =
      "(() => { const b = new ArrayBuffer(2.5e6); return b.byteLength })()";
  constexpr size_t limit = 4 << 20;
  Runtime runtime({.memory_limit = limit});
  Context js(runtime);
  for (const char* hog : hogs) {
    EXPECT_EQ(outcome_of(js, hog), "memory limit") << hog;
    for (int i = 0; i < 2; i++) EXPECT_EQ(outcome_of(js, probe), "2500000") << hog;
  }
}

// The first read overdraws the budget, and the others come before the poll that stops the script.
TEST(Stopping, RopesThatThereIsNoRoomToFlattenAreReadRight) {
  for (Jit jit : {Jit::Off, Jit::Eager}) {
    Runtime runtime({.memory_limit = 4 << 20, .jit = jit});
    Context js(runtime);
    js.eval(R"(
      function rope(doublings, end) {
        let text = "0123456789abcdefghijklmnopqrstuvwxyz€";
        while (doublings-- > 0) text += text;
        return text + end;
      }
      var seen = [], known = new Set();
      function read(a, b, c, d, e) {
        seen = [a.length > 0 && a[3], b[40], b[b.length - 1], b < c, c < b, b === c, b === d, known.has(e)];
      }
      for (let i = 0; i < 9; i++) read(...["a", "b", "c", "b", "e"].map((end) => rope(1, end)));
      known.add(rope(6, "e"));
      var ropes = [...["a", "b", "c", "b"].map((end) => rope(14, end)), rope(6, "e")];
      var ballast = new ArrayBuffer(2e6);)");
    EXPECT_EQ(outcome_of(js, "read(...ropes); for (let i = 0; i < 9; i++);"), "memory limit");
    EXPECT_LT(runtime.memory_used(), 5U << 20);
    js.global().set("ropes", nullptr);
    EXPECT_EQ(outcome_of(js, "seen.join()"), "3,3,b,true,false,false,true,true");
  }
}

// The stop is pending when the step begins. What it was changing must stay fit for use.
TEST(Stopping, LongStepsGiveUpAndLeaveTheirDataSound) {
  constexpr const char* steps[] = {"spaces.trim()",
                                   "parseFloat(spaces)",
                                   "+digits",
                                   "Date.parse(spaces)",
                                   "JSON.parse(spaces)",
                                   "digits.repeat(5)",
                                   "digits.toUpperCase()",
                                   "digits.lastIndexOf('x')",
                                   "Uint8Array.fromHex(digits)",
                                   "bytes.toBase64()",
                                   "bytes.fill(1)",
                                   "bytes.slice()",
                                   "bytes.buffer.transfer(3e7)",
                                   "list.slice()",
                                   "[...list]",
                                   "list.length = 2e6",
                                   "Object.defineProperty(list, 0, {writable: false})"};
  Runtime runtime;
  Context js(runtime);
  js.set("stop", [&] { runtime.interrupt(); });
  js.eval(R"(var spaces = " ".repeat(1e6), digits = "1".repeat(1e6), bytes = new Uint8Array(1e7),
                 list = new Array(6e5).fill(7))");
  for (const char* step : steps) {
    EXPECT_EQ(outcome_of(js, guarded("stop(); " + std::string(step) + "; escaped = true")),
              "interrupted")
        << step;
    EXPECT_EQ(outcome_of(js, "[escaped, list.length, list.at(-1), bytes.length]"),
              "false,600000,7,10000000")
        << step;
  }
}

}  // namespace
}  // namespace hunch
