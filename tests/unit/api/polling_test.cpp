// The callback that a runtime polls, and the one thread behind it and all time limits.
#include <chrono>
#include <deque>
#include <filesystem>
#include <thread>

#include "fixture.h"

namespace hunch {
namespace {

using namespace std::chrono_literals;

constexpr const char* interrupted = "The script was interrupted";

TEST(Polling, ItStopsAnyKindOfEndlessWork) {
  for (Jit jit : {Jit::Off, Jit::On}) {
    Runtime runtime({.jit = jit});
    Context js(runtime);
    int polls = 0;
    runtime.set_poll_callback(
        [&, thread = std::this_thread::get_id()] {
          EXPECT_EQ(std::this_thread::get_id(), thread);
          return ++polls % 5 == 0;
        },
        1ms);
    for (const char* source :
         {"try { for (;;); } finally { for (;;); }", "(async () => { for (;;) await 0 })()",
          "/(x*)(x*)(x*)\\1\\2\\3y/.test('x'.repeat(1e5))",
          "Array.prototype.indexOf.call({length: 2 ** 53}, 1)",
          "(function f(n) { return n && f(n - 1) + f(n - 1) })(99)"}) {
      EXPECT_EQ(outcome_of(js, source), interrupted) << source;
      EXPECT_EQ(std::exchange(polls, 0), 5) << source;
    }
  }
}

TEST(Polling, ASearchGoesOnFromWhereItWasPolled) {
  for (Jit jit : {Jit::Off, Jit::Eager}) {
    Runtime runtime({.jit = jit});
    int polls = 0;
    runtime.set_poll_callback([&] { return ++polls == 0; }, 50us);
    Context js(runtime);
    js.set("polls", [&] { return polls; });
    EXPECT_EQ(outcome_of(js,
                         "let match; do match = /(a|a)+!b|(c+)/.exec('a'.repeat(14) + '!cc');"
                         "while (match[2] === 'cc' && polls() < 20); match"),
              "cc,,cc");
  }
}

TEST(Polling, TheCallbackCannotEnterTheRuntime) {
  Runtime runtime;
  Context js(runtime);
  std::string failure;
  runtime.set_poll_callback(
      [&]() -> bool {
        failure = outcome_of(js, "1");
        runtime.set_poll_callback({});
        throw 0;
      },
      1ms);
  EXPECT_EQ(outcome_of(js, "for (;;);"), interrupted);
  EXPECT_TRUE(failure.ends_with("is being polled")) << failure;
  EXPECT_EQ(outcome_of(js, "for (const end = Date.now() + 5; Date.now() < end; ); 1"), "1");
  EXPECT_THROW(runtime.set_poll_callback([] { return false; }, 0ms), Error);
}

TEST(Polling, AllRuntimesShareOneThread) {
  auto count_threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  auto before = count_threads();
  std::deque<Runtime> tenants;
  for (int i = 1; i <= 8; i++) {
    Runtime& runtime = tenants.emplace_back(Options{.time_limit = i % 2 == 0 ? 1h : 1ms * i});
    if (i % 2 == 0) runtime.set_poll_callback([] { return true; }, 1ms);
    EXPECT_EQ(outcome_of(Context(runtime), "for (;;);"),
              i % 2 == 0 ? interrupted : "The script ran past its time limit");
  }
  EXPECT_LE(count_threads(), before + 1);
}

}  // namespace
}  // namespace hunch
