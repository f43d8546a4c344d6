// What a host sees of the collector.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <vector>

#include "outcome.h"

namespace hunch {
namespace {

using namespace std::chrono_literals;

constexpr size_t megabyte = 1 << 20;

// About 10 MB for each 100,000.
constexpr std::string_view world = R"(
  var units = [];
  function grow(count) { while (count-- > 0) units.push({ id: units.length, place: [count, 1] }) }
  function replace(count) {
    for (let i = 0; i < count; i++) {
      const id = (i * 7919) % units.length;
      units[id] = { id, place: units[id].place };
    }
  }
  var is_whole = () => units.every((unit, id) => unit.id === id && unit.place[1] === 1);
)";

struct CollectionLog : Observer {
  void on_collection(const Collection& collection) override {
    (collection.is_full ? full : young).push_back(collection);
  }

  std::vector<Collection> young;
  std::vector<Collection> full;
};

size_t resident_bytes() {
  size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

// The script defines `turn`, which replaces some of what it keeps. Slices end by the clock, so the
// peak is higher on a busy machine, and a bound must leave room for that.
size_t peak_over_turns(std::string_view source, int count) {
  Runtime runtime;
  Context js(runtime);
  js.eval(source);
  size_t peak = 0;
  while (count-- > 0) {
    js.eval("turn()");
    peak = std::max(peak, runtime.memory_used());
  }
  return peak;
}

TEST(Collector, AWeakMapWithFewLiveKeysStaysSmall) {
  constexpr std::string_view source = R"(
    var map = new WeakMap, ring = Array(100000), count = 0;
    function turn() { for (let i = 0; i < 100000; i++) map.set(ring[count++ % 100000] = {}, 1) })";
  EXPECT_LT(peak_over_turns(source, 200), 350 * megabyte);
}

TEST(Collector, DeadRegistrationsDoNotPutCollectionsOff) {
  constexpr std::string_view source = R"(
    var registry = new FinalizationRegistry(() => {}), ring = Array(100000), count = 0;
    function turn() {
      for (let i = 0; i < 2000; i++) {
        const target = ring[count++ % 100000] = {};
        registry.register(target, { count }, target);
      }
    })";
  EXPECT_LT(peak_over_turns(source, 2500), 500 * megabyte);
}

TEST(Collector, BuffersThatAScriptFreesDoNotHastenCollections) {
  CollectionLog log;
  Runtime runtime;
  runtime.set_observer(&log);
  Context js(runtime);
  js.eval(R"((() => {
    let kept = [], garbage;
    for (let i = 0; i < 1.5e6; i++) kept.push({ i, inner: { i } });
    for (let i = 0; i < 600; i++) {
      const buffer = new ArrayBuffer(16 << 20);
      for (let j = 0; j < 2e5; j++) garbage = { j };
      buffer.transfer(0);
      for (let j = 0; j < 2e5; j++) garbage = { j };
    }
    return kept.length;
  })())");
  EXPECT_LT(log.full.size(), 15);
}

TEST(Collector, AWeakMapWhoseKeysHaveDiedNeedsNoRoomToGrow) {
  Runtime runtime({.memory_limit = 56 * megabyte});
  Context js(runtime);
  js.eval("var map = new WeakMap, keys = []");
  js.eval("while (keys.length < 3 << 17) map.set(keys[keys.length] = {}, 1); keys.fill(0); 0");
  EXPECT_EQ(outcome_of(js, "map.set(map, 1).get(map)"), "1");
}

TEST(Collector, AWeakTableThatHasEmptiedGivesItsMemoryBack) {
  for (std::string add : {"map.set(key, 1)", "registry.register(map, 0, key)"}) {
    Runtime runtime;
    Context js(runtime);
    js.eval(R"(var map = new WeakMap, registry = new FinalizationRegistry(() => {}), kept = {};
               var keys = Array.from({ length: 400000 }, () => ({})))");
    js.eval("for (const key of [kept, ...keys]) " + add);
    js.eval("for (const key of keys) registry.unregister(key); keys.fill(0); keys = null");
    runtime.collect_garbage();
    js.eval("for (let i = 0; i < 10; i++);");
    runtime.collect_garbage();
    EXPECT_LT(runtime.memory_used(), 10 * megabyte) << add;
    EXPECT_EQ(outcome_of(js, "map.has(kept) || registry.unregister(kept)"), "true");
  }
}

TEST(Collector, ALargeHeapIsCollectedInManyPauses) {
  CollectionLog log;
  Runtime runtime;
  runtime.set_observer(&log);
  Context js(runtime);
  js.eval(world);
  js.eval("grow(200000)");
  runtime.collect_garbage();  // this may complete one that is under way
  runtime.collect_garbage();
  EXPECT_EQ(log.full.back().pauses.count, 1U);
  CollectorStatistics before = runtime.collector_statistics();
  EXPECT_GT(before.live_bytes, 10 * megabyte);
  EXPECT_LE(before.live_bytes, runtime.memory_used());

  while (log.full.size() == before.full_collections) js.eval("replace(1e5), grow(2e4)");
  EXPECT_GT(log.full.back().pauses.count, 2U);
  EXPECT_EQ(outcome_of(js, "is_whole()"), "true");

  CollectorStatistics after = runtime.collector_statistics();
  EXPECT_EQ(after.young_collections, log.young.size());
  EXPECT_EQ(after.full_collections, log.full.size());
  EXPECT_GE(after.pauses.longest, log.full.back().pauses.longest);
  EXPECT_GT(after.pauses.total, before.pauses.total);
}

TEST(Collector, IdleTimeSparesScriptsTheirPauses) {
  Runtime runtime;
  Context js(runtime);
  js.eval(world);
  for (int frame = 0; frame < 300; frame++) {
    js.get("grow")(500);
    while (runtime.collect_for(1ms)) continue;
  }
  CollectorStatistics statistics = runtime.collector_statistics();
  EXPECT_GT(statistics.full_collections, 0U);
  EXPECT_LT(statistics.pauses.count, statistics.young_collections);
  EXPECT_EQ(outcome_of(js, "is_whole()"), "true");
}

TEST(Collector, MemoryGoesBackAfterAPeakUnasked) {
#ifdef HUNCH_SANITIZE
  GTEST_SKIP() << "the sanitizer has memory of its own";
#endif
  Runtime runtime;
  Context js(runtime);
  js.eval("var peak = Array.from({ length: 1500 }, () => Array(1e4).fill(0))");
  js.eval("var buffer = new Uint8Array(40 << 20).fill(1)");
  size_t at_peak = resident_bytes();
  js.eval("peak = buffer = null");
  while (resident_bytes() > at_peak - 120 * megabyte) {
    js.eval("for (var i = 0, last; i < 1e5; i++) last = Array(100)");
    ASSERT_LT(runtime.collector_statistics().young_collections, 20'000U);
  }
}

TEST(Collector, BorrowedBytesMayBeThoseOfASmallBuffer) {
  Runtime runtime({.stress_slices = true});
  Context js(runtime);
  Value small = js.eval("new Uint8Array(256).fill(0xff).buffer");
  js.set("borrowed", js.make_array_buffer(small.bytes(), std::make_shared<Value>(small)));
  EXPECT_EQ(outcome_of(js, R"(
    const views = Array.from({ length: 100 }, (_, i) => new Uint8Array(borrowed, 2 * i, 8));
    new Uint8Array(borrowed).every((byte) => byte === 0xff) && views.length)"),
            "100");
}

// The last pause of a young collection has work for each, so their number must be bounded.
TEST(Collector, WeakEntriesBringAYoungCollectionNearer) {
  Runtime runtime;
  Context js(runtime);
  js.eval(R"(
    var keys = Array.from({ length: 200000 }, () => ({}));
    var map = new WeakMap(keys.map((key) => [key, 0])))");
  runtime.collect_garbage();
  size_t count = runtime.collector_statistics().young_collections;
  js.eval("for (const key of keys) map.set(key, key)");
  EXPECT_GE(runtime.collector_statistics().young_collections, count + 3);
}

// A collection looks through each table of shapes or lookups in one step.
TEST(Collector, NamesFromDataLeaveABoundedNumberOfShapesAndLookups) {
  for (std::string use : {"({})[name]", "name in {}", "Reflect.get({}, name)"}) {
    Runtime runtime;
    Context js(runtime);
    js.eval(
        "var names = Array.from({ length: 100000 }, (_, i) => Symbol.keyFor(Symbol.for('n' + i)))");
    runtime.collect_garbage();
    size_t before = runtime.collector_statistics().live_bytes;
    EXPECT_EQ(outcome_of(js, "names.some((name) => " + use + ")"), "false");
    runtime.collect_garbage();
    EXPECT_LT(runtime.collector_statistics().live_bytes, before + 2 * megabyte) << use;
  }
}

TEST(Collector, AForkMayComeWhileTheHelperIsMarking) {
  Runtime runtime({.collect_in_background = true});
  Context js(runtime);
  js.eval(world);
  js.eval("grow(100000)");
  for (int i = 0; i < 3; i++) {
    // This begins a full collection, and leaves it to the helper.
    while (!runtime.collect_for(0ms)) js.eval("grow(2000)");
    size_t count = runtime.collector_statistics().full_collections;
    runtime.collect_for(3ms);
    pid_t child = fork();
    if (child == 0) {
      while (runtime.collector_statistics().full_collections == count) js.eval("grow(20000)");
      _exit(outcome_of(js, "is_whole()") == "true" ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    js.eval("grow(50000)");
  }
}

}  // namespace
}  // namespace hunch
