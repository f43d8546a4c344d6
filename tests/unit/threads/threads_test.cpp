// Runtimes on several threads. The `thread` preset runs these under ThreadSanitizer.
#include <gtest/gtest.h>

#include <chrono>
#include <future>
#include <thread>
#include <vector>

#include "../limits/outcome.h"

namespace hunch {
namespace {

using namespace std::chrono_literals;

// It compiles, deoptimizes and collects, and uses each library that the engine calls.
constexpr std::string_view workload = R"((() => {
  class Shape { area() { return this.side * this.side } }
  class Square extends Shape { constructor(side) { super(); this.side = side } }
  const total = (shapes) => shapes.reduce((sum, shape) => sum + shape.area(), 0);
  let sum = 0;
  for (let round = 0; round < 60; round++) {
    sum += total(Array.from({length: 200}, (_, i) => new Square(i)));
    new Uint8Array(1e5);
    if (round === 40) Shape.prototype.area = () => 0.5;
  }
  return [sum, 'ab'.repeat(3e3).replace(/(a|\p{Lu})b/giu, '$1').length, (7n ** 999n) % 10n,
          'a'.localeCompare('B'), 'ß'.toUpperCase(), (1234.5).toLocaleString('en'),
          new Date(2020, 0).getFullYear(), JSON.parse('[0.25]'), Math.random() < 1].join(' ');
})())";
constexpr std::string_view workload_result = "108516600 3000 3 -1 SS 1,234.5 2020 0.25 true";

TEST(Threads, EightRuntimesShareNothing) {
  constexpr int count = 8;
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; i++) {
    threads.emplace_back([] {
      CompilationCounter compilations;
      Runtime runtime({.time_limit = 1h, .compile_in_background = true});
      runtime.set_observer(&compilations);
      Context js(runtime);
      EXPECT_EQ(outcome_of(js, workload), workload_result);
      while (compilations.count == 0) ASSERT_EQ(outcome_of(js, hot_sum), hot_sum_result);

      std::jthread interrupter([&] { runtime.interrupt(); });
      EXPECT_EQ(outcome_of(js, "for (;;);"), "interrupted");
      runtime.set_time_limit(10ms);
      EXPECT_EQ(outcome_of(js, "for (;;);"), "time limit");
    });
  }
}

// While the worker compiles one function, the script goes on to change what that assumes, to leave
// compiled code, and to collect.
TEST(Threads, TheCompilerWorksBesideAScriptThatKeepsChanging) {
  struct : CompilationCounter {
    void on_event(const Event& event) override {
      CompilationCounter::on_event(event);
      exits += event.kind == Event::Kind::Deoptimized || event.kind == Event::Kind::Invalidated;
    }
    int exits = 0;
  } compilations;
  Runtime runtime({.compile_in_background = true});
  runtime.set_observer(&compilations);
  Context js(runtime);
  js.eval(R"(
    function round(turn) {
      class Point { constructor(x) { this.x = x } twice() { return this.x * 2 } }
      const sum = new Function("Point", "step", `
        const points = [];
        for (let i = 0; i < 300; i++) points.push(new Point(step), {label: "${turn}" + i});
        return points.reduce((total, point) => point instanceof Point ? total + point.twice() : total, 0)`);
      const results = [];
      for (const step of [1, 0.5, "2"]) {
        for (let i = 0; i < 12; i++) results[i] = sum(Point, step) / step;
        Point.prototype.twice = function () { return 2 * this.x };
        new Uint8Array(2e6);
      }
      return results.every((result) => result === 600);
    })");
  for (int turn = 0; turn < 20 || compilations.count < 20 || compilations.exits < 10; turn++) {
    ASSERT_TRUE(js.get("round")(turn).as<bool>());
    if (turn % 4 == 0) runtime.collect_garbage();
  }
}

// The script moves old objects about, flattens ropes, changes shapes and fills a weak map.
TEST(Threads, TheCollectorMarksBesideAScriptThatKeepsChanging) {
  Runtime runtime({.collect_in_background = true});
  Context js(runtime);
  js.eval(R"(
    const make = (id) => ({ id, name: "a name that is long enough for a rope " + id, parts: [id] });
    const units = Array.from({ length: 20000 }, (_, id) => make(id));
    const notes = new WeakMap();
    let next = 0;
    function round() {
      for (let i = 0; i < 2000; i++, next++) {
        const id = (next * 7919) % units.length;
        const old = units.shift();
        units.push(old);
        const unit = units[id];
        if (!unit.name.endsWith(" " + unit.id) || unit.parts[0] !== unit.id) return false;
        if ((notes.get(unit)?.[0] ?? unit.id) !== unit.id) return false;
        unit["key" + (next & 7)] = new Uint8Array(next & 1023);
        units[id] = Object.assign(make(unit.id), { parts: unit.parts });
        notes.set(units[id], unit.parts);
      }
      return true;
    })");
  size_t first_count = runtime.collector_statistics().full_collections;
  while (runtime.collector_statistics().full_collections < first_count + 3) {
    ASSERT_TRUE(js.get("round")().as<bool>());
  }
}

TEST(Threads, ErrorsMayLeaveARuntimeThatGoesOn) {
  std::vector<std::promise<int>> replies(20'000);
  std::vector<std::future<int>> futures;
  for (auto& reply : replies) futures.push_back(reply.get_future());
  std::jthread server([&] {
    Runtime runtime({.memory_limit = 64 << 20});
    Value fail = Context(runtime).eval("() => { throw new Error('no', Array(500).fill(0)) }");
    for (auto& reply : replies) {
      std::promise(std::move(reply))
          .set_exception(std::make_exception_ptr(fail.try_call({}, {}).error()));
    }
  });
  for (auto& future : futures) {
    try {
      ADD_FAILURE() << future.get();
    } catch (const Error& error) {
      std::vector<Error> copies(20, error);
      ASSERT_STREQ(copies.back().what(), "Error: no");
    }
  }
}

TEST(Threads, OneRuntimeMovesBetweenThreads) {
  Runtime runtime({.time_limit = 1h, .compile_in_background = true});
  Context js(runtime);
  Value visits = js.eval("[]");
  for (int i = 0; i < 3; i++) {
    std::thread([&] {
      EXPECT_EQ(outcome_of(js, workload), workload_result);
      EXPECT_EQ(outcome_of(js, "(function descend() { [0].map(descend) })()"),
                "RangeError: Maximum call stack size exceeded");
      js.eval("(list, item) => list.push({item})")(visits, i);
    }).join();
    runtime.collect_garbage();
  }
  EXPECT_EQ(js.eval("JSON.stringify")(visits).to_string(), R"([{"item":0},{"item":1},{"item":2}])");
}

}  // namespace
}  // namespace hunch
