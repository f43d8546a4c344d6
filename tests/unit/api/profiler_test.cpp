// The profiler, as a host uses it. No test depends on where a sample falls.
#include "hunch/profiler.hpp"

#include <poll.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <ctime>
#include <optional>
#include <thread>

#include "fixture.h"

namespace hunch {
namespace {

constexpr const char* rules = R"(
  const banned = Array.from({ length: 5000 }, (_, i) => ({ name: "user" + i }));
  function isBanned(name) {
    return banned.some((user) => user.name === name);
  }
)";

double seconds_on_this_thread() {
  timespec now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

// For long enough that the scheduler's clock has ticked many times. Reading the thread's clock lets
// a busy scheduler switch threads between ticks, so one that did it often would never meet a tick.
template <typename Action>
int repeat(Action action) {
  int count = 0;
  double end = seconds_on_this_thread() + 0.125;
  while (count < 50 || seconds_on_this_thread() < end) {
    auto pause = std::chrono::steady_clock::now() + std::chrono::milliseconds(25);
    for (; std::chrono::steady_clock::now() < pause; count++) action();
  }
  return count;
}

int search_in(const Context& context) {
  Value is_banned = context.get("isBanned");
  return repeat([&] { EXPECT_FALSE(is_banned("guest").to_boolean()); });
}

void expect_search(const Profile& profile) {
  EXPECT_NE(profile.report.find("rules.js:4:19"), std::string::npos) << profile.report;
  EXPECT_NE(profile.report.find("`some` searches 5,000 items on average"), std::string::npos)
      << profile.report;
}

class ProfilerTest : public ApiTest {
 protected:
  ProfilerTest() : ApiTest({.compile_in_background = true}) { js.eval(rules, "rules.js"); }

  int work() { return search_in(js); }
  std::string ask(const Profile& profile, const std::string& question) {
    js.set("json", profile.json);
    return run("JSON.parse(json)" + question);
  }
};

TEST_F(ProfilerTest, ExplainsCodeThatWasHotBeforeItBegan) {
  work();
  Profiler profiler(runtime);
  int count = work();
  Profile profile = profiler.stop();
  work();

  expect_search(profile);
  js.set("profile", profile.cpu_profile);
  EXPECT_EQ(ask(profile, ".findings.find((one) => one.work?.kind === 'searching').work.runs"),
            std::to_string(count));
  EXPECT_EQ(
      run("JSON.parse(profile).nodes.some((one) => one.callFrame.functionName === 'isBanned')"),
      "true");
  EXPECT_EQ(profile.page, "");
}

TEST_F(ProfilerTest, ChargesAColdFunctionThatRanBeforeItBegan) {
  js.eval(R"(const numbers = new Float64Array(1e6);
             function clear() { numbers.fill(1); }
             function idle() { for (let i = 0; i < 2; i++); }
             clear();)",
          "frame.js");
  Profiler profiler(runtime);
  repeat([&] {
    js.get("clear")();
    js.get("idle")();
  });
  EXPECT_EQ(ask(profiler.stop(), ".lines[0].place.line"), "2");
}

TEST_F(ProfilerTest, AddsUpContextsAndLetsThemGo) {
  Profiler profiler(runtime);
  auto token = std::make_shared<int>();
  int count = repeat([&] {
    Context request(runtime);
    request.set("held", [token] {});
    request.eval(rules, "rules.js");
    request.eval("for (let i = 0; i < 40; i++) new Function('isBanned(0)')();", "request.js");
  });
  runtime.collect_garbage();
  EXPECT_LT(token.use_count(), 15);
  Profile profile = profiler.stop();
  expect_search(profile);
  EXPECT_EQ(ask(profile, ".findings.find((one) => one.work?.kind === 'searching').work.runs"),
            std::to_string(40 * count));
}

TEST_F(ProfilerTest, ReportsOnAClosedContext) {
  Profiler profiler(runtime);
  work();
  js.close();
  runtime.collect_garbage();
  expect_search(profiler.stop());
}

TEST_F(ProfilerTest, FollowsTheRuntimeToAThreadThatBlocksSignals) {
  Profiler profiler(runtime);
  std::thread([&] {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    work();
  }).join();
  std::thread([&] { expect_search(profiler.stop()); }).join();
}

TEST(Profilers, WatchSeveralRuntimesAtOnce) {
  auto profile = [] {
    Runtime first;
    Runtime second;
    Profiler idle(first);
    Profiler busy(second);
    Context context(second);
    context.eval(rules, "rules.js");
    search_in(context);
    expect_search(busy.stop());
    EXPECT_NE(idle.stop().report.find("The program took 0 ms"), std::string::npos);
  };
  std::jthread other(profile);
  profile();
}

TEST_F(ProfilerTest, PassesOnTheHostsOwnSignals) {
  static std::atomic<int> received;
  received = 0;
  struct sigaction action = {};
  action.sa_sigaction = [](int, siginfo_t* info, void*) { received += info->si_value.sival_int; };
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGPROF, &action, nullptr);
  Profiler profiler(runtime);
  sigevent event = {
      .sigev_value = {.sival_int = 1}, .sigev_signo = SIGPROF, .sigev_notify = SIGEV_SIGNAL};
  timer_t timer = {};
  ASSERT_EQ(timer_create(CLOCK_MONOTONIC, &event, &timer), 0);
  itimerspec soon = {.it_value = {.tv_nsec = 1}};
  timer_settime(timer, 0, &soon, nullptr);
  work();
  timer_delete(timer);
  expect_search(profiler.stop());
  EXPECT_EQ(received, 1);
}

TEST_F(ProfilerTest, ASignalMayOutliveIt) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPROF);
  {
    Profiler profiler(runtime);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    work();
  }
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  EXPECT_EQ(run("isBanned('user7')"), "true");
}

TEST_F(ProfilerTest, MayBeDroppedButNotStoppedInAPollCallback) {
  std::optional<Profiler> profiler(std::in_place, runtime);
  std::string failure;
  runtime.set_poll_callback([&] {
    if (profiler) failure = failure_of([&] { profiler->stop(); });
    profiler.reset();
    return false;
  });
  js.set("isWatched", [&] { return profiler.has_value(); });
  js.eval("while (isWatched()) isBanned('guest');");
  EXPECT_NE(failure, "");
  EXPECT_EQ(failure_of([&] { Profiler next(runtime); }), "");
}

TEST_F(ProfilerTest, LeavesTheHostsWaitsAlone) {
  Profiler profiler(runtime);
  EXPECT_EQ(poll(nullptr, 0, 30), 0);
  EXPECT_NE(profiler.stop().report.find("The program took 0 ms"), std::string::npos);
}

TEST_F(ProfilerTest, MayStartAndStopUnderCompiledCode) {
  std::optional<Profiler> profiler;
  js.set("toggle", [&] { profiler ? profiler.reset() : void(profiler.emplace(runtime)); });
  EXPECT_EQ(run(R"(
    let found = 0;
    for (let i = 1; i <= 40000; i++) {
      found += [1, 2, i].includes(2);
      if (i % 10000 === 0) toggle();
    }
    found)"),
            "40000");
}

TEST_F(ProfilerTest, MisuseIsAnError) {
  Profiler profiler(runtime);
  EXPECT_NE(failure_of([&] { Profiler second(runtime); }).find("already"), std::string::npos);
  profiler.stop();
  EXPECT_NE(failure_of([&] { profiler.stop(); }).find("has ended"), std::string::npos);

  std::optional<Runtime> brief(std::in_place);
  Profiler outliving(*brief);
  Context(*brief).eval("for (let i = 0; i < 1e5; i++) [i].indexOf(0);");
  brief.reset();
  EXPECT_NE(failure_of([&] { outliving.stop(); }).find("has ended"), std::string::npos);
}

}  // namespace
}  // namespace hunch
