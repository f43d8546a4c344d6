// What the host has done to its thread changes no result, and is left as it was.
#include <gtest/gtest.h>
#include <unistd.h>

#include <cfenv>
#include <chrono>

#ifdef __x86_64__
#define XBYAK_NO_EXCEPTION
#include <xbyak/xbyak.h>
#include <xmmintrin.h>
#endif

#include "outcome.h"
#include "stacks.h"

namespace hunch {
namespace {

constexpr std::string_view arithmetic = R"(
  function results(one) {
    return [Number.MIN_VALUE * one > 0, 1e-308 / (10 * one), one / 3, 0.1 * one + 0.2,
            JSON.parse('0.1'), parseInt('2000000000000100001', 16), Math.fround(0.1 * one),
            one / 0, 0 / (one - 1), 1e308 * 10 * one].join();
  }
  for (let i = 0; i < 500; i++) results(1);
  results(1))";
constexpr std::string_view arithmetic_results =
    "true,1e-309,0.3333333333333333,0.30000000000000004,0.1,9.444732965739293e+21,"
    "0.10000000149011612,Infinity,NaN,Infinity";

// These do not enter the engine.
void expect_numbers_convert(const Context& js) {
  Value tiny = js.eval("5e-324");
  EXPECT_EQ(tiny.to_string(), "5e-324");
  EXPECT_TRUE(tiny.to_boolean());
  EXPECT_FALSE(tiny.strictly_equals(js.eval("0")));
  EXPECT_FALSE(tiny.try_as<int>());
  Value nan = js.eval("NaN");
  EXPECT_EQ(nan.to_json(), "null");
  EXPECT_FALSE(nan.to_boolean());
  EXPECT_FALSE(nan.try_as<int>());
  EXPECT_FALSE(js.eval("1e300").try_as<long>());
}

// The mode is set before the runtime is made, and again by a host function that calls back.
void expect_mode_is_set_aside(void (*set_mode)(), bool (*has_mode)()) {
  std::fenv_t usual;
  std::fegetenv(&usual);
  set_mode();
  {
    Runtime runtime({.time_limit = std::chrono::hours(1), .compile_in_background = true});
    Context js(runtime);
    EXPECT_EQ(outcome_of(js, arithmetic), arithmetic_results);
    EXPECT_EQ(outcome_of(js, "throw new Error(1 / 3)"), "Error: 0.3333333333333333");
    expect_numbers_convert(js);
    js.set("callBack", [&] {
      EXPECT_FALSE(has_mode());
      set_mode();
      std::string outcome = outcome_of(js, "results(1)");
      EXPECT_TRUE(has_mode());
      std::fesetenv(&usual);
      return outcome;
    });
    EXPECT_EQ(outcome_of(js, "callBack()"), arithmetic_results);
    runtime.collect_garbage();
  }
  EXPECT_TRUE(has_mode());
  std::fesetenv(&usual);
}

template <int direction>
void expect_rounding_is_set_aside() {
  expect_mode_is_set_aside([] { std::fesetround(direction); },
                           [] { return std::fegetround() == direction; });
}

TEST(FloatMode, RoundingIsToNearest) {
  expect_rounding_is_set_aside<FE_UPWARD>();
  expect_rounding_is_set_aside<FE_DOWNWARD>();
  expect_rounding_is_set_aside<FE_TOWARDZERO>();
}

TEST(FloatMode, AShortArrayIsRoundedToNearest) {
  Runtime runtime;
  Context js(runtime);
  Value tenth = js.eval("[0.1]");
  std::fesetround(FE_DOWNWARD);
  auto floats = tenth.as<std::vector<float>>();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(floats[0], 0.1F);
}

#ifdef __x86_64__

TEST(FloatMode, DenormalsAreKept) {
  static constexpr unsigned flushing = 0x8040;
  expect_mode_is_set_aside([] { _mm_setcsr(_mm_getcsr() | flushing); },
                           [] { return (_mm_getcsr() & flushing) == flushing; });
}

TEST(FloatMode, NothingTraps) {
  static constexpr int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW;
  expect_mode_is_set_aside([] { feenableexcept(traps); }, [] { return fegetexcept() == traps; });
}

TEST(Xbyak, AnErrorOfTheHostsIsLeftAlone) {
  Xbyak::CodeGenerator own(16, Xbyak::DontSetProtectRWE);
  for (int i = 0; i < 100; i++) own.nop();
  int error = Xbyak::GetError();
  ASSERT_NE(error, 0);

  CompilationCounter compilations;
  Runtime runtime;
  runtime.set_observer(&compilations);
  EXPECT_EQ(outcome_of(Context(runtime), hot_sum), hot_sum_result);
  EXPECT_GT(compilations.count, 0);
  EXPECT_EQ(Xbyak::GetError(), error);
  Xbyak::ClearError();
}

#endif

class Napper : public ModuleLoader, public Observer {
 public:
  static void nap() { usleep(1); }

  std::string resolve(std::string_view specifier, std::string_view referrer) override {
    nap();
    return std::string(specifier);
  }
  ModuleSource load(const std::string& name, ModuleType type) override { return {"export {}"}; }
  void on_event(const Event& event) override { nap(); }
};

TEST(Cancellation, WaitsUntilTheCallHasReturned) {
  for (std::string_view script : {
           "for (let i = 0; i < 1e4; i++) typed(i)",
           "general()",
           "import('module')",
           "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)",
           "Math.random() + new Date(0).toString() + new Date(0).toLocaleString()",
           "new Date(0).toLocaleString('en', {timeZone: 'America/Lima'})",
           "for (let i = 0; i < 1e5; i++);",
       }) {
    std::string outcome;
    void* end = GuardedStack(1 << 20).run_thread([&] {
      pthread_cancel(pthread_self());
      {
        auto napper = std::make_shared<Napper>();
        Runtime runtime({.time_limit = std::chrono::hours(1)});
        runtime.set_observer(napper.get());
        Context js(runtime);
        js.set_module_loader(napper);
        js.set("typed", [](int count) {
          if (count % 5000 == 0) Napper::nap();
        });
        js.set("general", [](const Call&) { Napper::nap(); });
        outcome = outcome_of(js, std::string(script) + "; 'whole'");
      }
      pthread_testcancel();
    });
    EXPECT_EQ(outcome, "whole") << script;
    EXPECT_EQ(end, PTHREAD_CANCELED) << script;
  }
}

}  // namespace
}  // namespace hunch
