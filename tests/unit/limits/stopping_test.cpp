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
      "[...(function* () { for (;;) yield 0 })()]",
      "eval(`(function () { ${'a;'.repeat(4e5)} })`)",
      "new RegExp('a|'.repeat(2e5))",
      "/(?:(a)|b)*c/y.test('a'.repeat(1e6))",
      "(function descend() { try { descend() } catch { for (let a; ; ) a = [a] } })()",
  };
  // It frees its buffer itself, which a stale word on the stack might otherwise keep.
  constexpr const char* probe =
      "{ let b = new ArrayBuffer(2e6), n = b.byteLength; b.transfer(0); n }";
  constexpr size_t limit = 4 << 20;
  Runtime runtime({.memory_limit = limit});
  Context js(runtime);
  for (const char* hog : hogs) {
    EXPECT_EQ(outcome_of(js, hog), "memory limit") << hog;
    EXPECT_EQ(outcome_of(js, probe), "2000000") << hog;
  }
}

}  // namespace
}  // namespace hunch

#ifdef HUNCH_SANITIZE
// The frames that AddressSanitizer keeps aside are full of stale words, which would keep garbage
// alive.
extern "C" [[gnu::visibility("default")]] const char* __asan_default_options() {
  return "detect_stack_use_after_return=0";
}
#endif
