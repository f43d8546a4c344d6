// Memory is in proportion to the data, is counted in full, and comes back when the data dies.
#include <gtest/gtest.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "outcome.h"

namespace hunch {
namespace {

constexpr size_t megabyte = 1 << 20;

std::string keep_each(int count, std::string_view make) {
  return "var kept = []; for (let i = 0; i < " + std::to_string(count) + "; i++) kept.push(" +
         std::string(make) + "); kept.length";
}

TEST(Memory, AFewIntegerKeysTakeAFewHundredBytes) {
  for (const char* make : {
           "{200: i, 404: 0, 500: 0}",
           "JSON.parse(`{\"${500 + i % 500}\": 1}`)",
           "{[i % 1024]: i}",
           "{...table}",
           "Object.assign([], {[1000 + i % 3000]: i})",
       }) {
    Runtime runtime({.memory_limit = 8 * megabyte});
    Context js(runtime);
    js.eval("var table = {900: 0}");
    EXPECT_EQ(outcome_of(js, keep_each(20'000, make)), "20000") << make;
  }
}

TEST(Memory, AShortSliceDoesNotKeepALongText) {
  Runtime runtime({.memory_limit = 8 * megabyte});
  EXPECT_EQ(outcome_of(Context(runtime), keep_each(100, "'x'.repeat(1e6).slice(i).slice(0, 60)")),
            "100");
}

struct Image {
  Image(const Context& js, size_t bytes) : charge(js, bytes) {}
  Charge charge;
};

class Images : public testing::Test {
 protected:
  Images() {
    Class<Image>(js, "Image").factory([this](size_t bytes) {
      return std::make_shared<Image>(js, bytes);
    });
    js.eval(
        "function load(count) { return Array.from({length: count}, () => new Image(2 ** 20)) }");
  }

  Runtime runtime{{.memory_limit = 16 * megabyte}};
  Context js{runtime};
};

TEST_F(Images, ThoseThatAreUnreachableMakeRoomForACharge) {
  EXPECT_EQ(outcome_of(js, "for (let i = 0; i < 200; i++) new Image(2 ** 20); 'done'"), "done");
  EXPECT_EQ(outcome_of(js, "for (let i = 0; i < 50; i++) load(2); 'done'"), "done");
}

TEST_F(Images, ThoseThatAreUnreachableMakeRoomForAnAllocation) {
  for (const char* use :
       {"new ArrayBuffer(2 ** 23)", "Array.from({length: 2e5}, (_, i) => ({i}))"}) {
    js.eval("var images = load(13); 0");
    EXPECT_EQ(outcome_of(js, "images.fill(0); " + std::string(use) + "; 'done'"), "done") << use;
    runtime.collect_garbage();
    EXPECT_LT(runtime.memory_used(), 2 * megabyte);
  }
}

TEST_F(Images, ThoseThatAreKeptStillCount) {
  js.eval("var images = load(13); 0");
  EXPECT_TRUE(outcome_of(js, "new Image(1); new ArrayBuffer(2 ** 23)").starts_with("RangeError"));
  EXPECT_EQ(outcome_of(js, "load(4)"), "memory limit");
}

TEST(Memory, AChargeBringsTheNextCollectionNearer) {
  Runtime runtime;
  Context js(runtime);
  size_t most = 0;
  Class<Image>(js, "Image").factory([&](size_t bytes) {
    most = std::max(most, runtime.memory_used());
    return std::make_shared<Image>(js, bytes);
  });
  js.eval("for (let i = 0; i < 1000; i++) new Image(2 ** 20)");
  EXPECT_LT(most, 100 * megabyte);
}

// A sanitizer has its own malloc, which keeps what is freed.
#ifndef HUNCH_SANITIZE

size_t resident_bytes() {
  size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

size_t peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  size_t kilobytes = 0;
  status >> kilobytes;
  return kilobytes << 10;
}

// Gives the new peak.
size_t reset_peak() {
  std::ofstream("/proc/self/clear_refs") << 5;
  return peak_resident_bytes();
}

TEST(Memory, WhatMallocTakesForSmallThingsIsCounted) {
  for (const char* make : {
           "new ArrayBuffer(0)",
           "new ArrayBuffer(25)",
           "Function(`return () => ${i}`)()",
           "new RegExp('\\\\p{Lu}+' + i, 'u')",
           "new RegExp(`^/api/${i}/(\\\\w+)$`)",
           "new RegExp(`(?<first>a)(?<the_second_group>b)(?<third>${i})`)",
       }) {
    Runtime runtime({.jit = Jit::Off});
    Context js(runtime);
    auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    js.eval(keep_each(2000, make));
    js.eval("var first = kept");
    runtime.collect_garbage();
    size_t counted_before = runtime.memory_used();
    size_t allocated_before = allocated();
    js.eval(keep_each(4000, make));
    runtime.collect_garbage();
    EXPECT_LT(allocated(), allocated_before + (runtime.memory_used() - counted_before)) << make;
  }
}

TEST(Memory, ASourceThatDoesNotFitIsRefusedBeforeItIsCopied) {
  Runtime runtime({.memory_limit = 16 * megabyte});
  Context js(runtime);
  std::string source(40 * megabyte, ' ');
  size_t before = reset_peak();
  EXPECT_EQ(outcome_of(js, source), "memory limit");
  EXPECT_THROW(js.eval_module(source), Error);
  EXPECT_THROW(js.compile_function(source, {}, "body"), Error);
  EXPECT_THROW(Script(js, source), Error);
  EXPECT_LT(peak_resident_bytes(), before + 16 * megabyte);
  EXPECT_EQ(outcome_of(js, source.substr(0, 2 * megabyte) + "1"), "1");
}

TEST(Memory, ALiteralThatDoesNotFitIsRefusedBeforeItIsCopied) {
  for (char quote : {'"', '`'}) {
    Runtime runtime({.memory_limit = 32 * megabyte});
    Context js(runtime);
    auto literal = [&](size_t length) { return quote + std::string(length, 'a') + "\\n" + quote; };
    std::string source = literal(15 * megabyte);
    size_t before = reset_peak();
    EXPECT_EQ(outcome_of(js, source), "memory limit");
    EXPECT_LT(peak_resident_bytes(), before + 40 * megabyte);
    EXPECT_EQ(outcome_of(js, literal(1'000'000) + ".length"), "1000001");
  }
}

TEST(Memory, DroppedBuffersGoBackToTheSystemThoughTheHeapDoesNotGrow) {
  Runtime runtime;
  Context js(runtime);
  js.eval(keep_each(2000, "new Uint8Array(50_000).fill(1)"));
  js.eval("var later = new Uint8Array(50_000); kept = null");
  size_t target = resident_bytes() - 50 * megabyte;
  for (int round = 0; round < 200 && resident_bytes() > target; round++) {
    js.eval("for (let i = 0; i < 2e4; i++) globalThis.last = new Array(500)");
  }
  EXPECT_LE(resident_bytes(), target);
}

#endif

}  // namespace
}  // namespace hunch
