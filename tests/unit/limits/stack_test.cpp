// Scripts keep within the stack that they are called on, however small it is.
#include <gtest/gtest.h>

#include "outcome.h"
#include "stacks.h"

namespace hunch {
namespace {

constexpr std::string_view overflow = "RangeError: Maximum call stack size exceeded";
constexpr std::string_view endless_getter = "({ get self() { return this.self } }).self";
// Frames are larger with assertions and sanitizers.
constexpr size_t small_stack = is_optimized ? 128 << 10 : 1 << 20;
const size_t smallest_stack = std::max<size_t>(small_stack / 2, PTHREAD_STACK_MIN);

// Each calls a library that does not check the stack.
constexpr const char* hungry_calls[] = {
    "0",
    "limbs(3382) * limbs(905)",
    "limbs(8000) ** 2n",
    "limbs(16000) * limbs(31)",
    "limbs(5044) / limbs(4176)",
    "limbs(4000) % limbs(2)",
    "limbs(256) * limbs(256) + limbs(256) / limbs(130)",
    "String(limbs(5044))",
    "BigInt('7'.repeat(1e5))",
    "new Date(0).toLocaleString('de') + 1e9.toLocaleString('ar')",
    "new Intl.DateTimeFormat('th', {timeZone: 'Japan', timeStyle: 'full'}).formatRange(0, 1e9)",
    "new Date(0).toLocaleString('fr-u-ca-chinese', {timeZoneName: 'longGeneric'})",
    "new Intl.NumberFormat('pl', {style: 'unit', unit: 'bit-per-day'}).formatRange(1, 2)",
    "new Intl.DurationFormat('sh-YU').format({days: 1, hours: 2})",
    "new Intl.Segmenter('ja', {granularity: 'word'}).segment('日本語です').containing(1).segment",
    "new Intl.DateTimeFormat('th', {dateStyle: 'full', timeZone: 'Japan'}).formatRange(0, 9e9)",
    "new Intl.NumberFormat('pl', {style: 'unit', unit: 'mile-per-hour'}).formatRange(1, 2)",
    "[...new Intl.Segmenter('th', {granularity: 'word'}).segment('ภาษาไทย')].length",
    "new Intl.RelativeTimeFormat('ru').format(2, 'day') + new Intl.PluralRules('ar').select(3)",
    "'ä'.localeCompare('z', 'sv') + 'é'.normalize('NFD')",
    "new RegExp('[\\\\p{L}--\\\\p{Lu}]+(a|b)', 'vi').test('xa'.repeat(3e3))",
    "Number('1'.repeat(900)) + 1e-300.toFixed(100) + 0.1.toString(3)",
    "new Function('let s = 0; for (let i = 0; i < 1e4; i++) s += i; return s')()",
    "Array.from({length: 1e5}, Object).sort().length",
};

void expect_hungry_calls_work(const Context& js) {
  js.eval(R"(var limbs = (count) => (1n << BigInt(count * 64)) / 7n;
             function atTheBottom(action) {
               try { return [0].map(() => atTheBottom(action))[0] } catch { return String(action()) }
             })");
  for (const char* call : hungry_calls) {
    js.eval("var action = () => " + std::string(call));
    EXPECT_EQ(outcome_of(js, "atTheBottom(action) === String(action())"), "true") << call;
  }
}

TEST(Stack, RecursionIsAnErrorOnAnyThread) {
  for (size_t size : {smallest_stack, small_stack, size_t{900} << 10}) {
    GuardedStack(size).run_thread([] {
      Runtime runtime;
      Context js(runtime);
      EXPECT_EQ(outcome_of(js, hot_sum), hot_sum_result);
      EXPECT_EQ(outcome_of(js, "function down(n) { return down(n + 1) + 1 } down(0)"), overflow);
      EXPECT_EQ(outcome_of(js, endless_getter), overflow);
      EXPECT_EQ(outcome_of(js, "JSON.parse('['.repeat(1e6))"), overflow);
    });
  }
}

TEST(Stack, ASmallerThreadMayStartWhereALargerOneDid) {
  Runtime runtime;
  Context js(runtime);
  auto recurse = [&] { EXPECT_EQ(outcome_of(js, endless_getter), overflow); };
  GuardedStack stack(2 << 20);
  stack.run_thread(recurse);
  stack.shrink_to(small_stack);
  stack.run_thread(recurse);
}

TEST(Stack, ALoopIsInterpretedWhereItsCompiledFrameWouldNotFit) {
  if (!is_optimized) GTEST_SKIP() << "compiling it takes too long";
  Runtime runtime;
  Context js(runtime);
  // Each term is computed once and kept for its second use, in a frame of about 170 KB.
  js.eval(R"(var terms = Array.from({length: 22000}, (_, k) => `s ^= i ^ ${k + 1};`).join('');
             var wide = new Function(
                 `let s = 0; for (let i = 0; i < 300; i++) { ${terms} s++; ${terms} } return s`))");
  EXPECT_EQ(outcome_of(js, "wide()"), "748");
  GuardedStack(160 << 10).run_thread([&] { EXPECT_EQ(outcome_of(js, "wide()"), "748"); });
}

TEST(Stack, LibrariesFitAtTheBottomOfAThread) {
  for (size_t size : {smallest_stack, small_stack}) {
    Runtime runtime;
    GuardedStack(size).run_thread([&] { expect_hungry_calls_work(Context(runtime)); });
  }
}

TEST(Stack, LibrariesFitAtTheBottomOfAFiber) {
  Runtime runtime({.stack_size = small_stack / 2});
  GuardedStack(small_stack).run_fiber([&] { expect_hungry_calls_work(Context(runtime)); });
}

TEST(Stack, CallingBackFromAnotherStackIsAnError) {
  Runtime runtime({.stack_size = small_stack / 2});
  Context js(runtime);
  js.set("elsewhere", [&] {
    std::string outcome;
    GuardedStack(small_stack).run_thread([&] { outcome = outcome_of(js, "1"); });
    return outcome;
  });
  js.set("here", [&] { return outcome_of(js, "1"); });
  EXPECT_TRUE(outcome_of(js, "elsewhere()").starts_with("TypeError: The runtime is in a call on"));
  EXPECT_EQ(outcome_of(js, "here()"), "1");
}

}  // namespace
}  // namespace hunch
