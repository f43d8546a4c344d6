// Whose jobs are whose, when a call crosses contexts.
#include <chrono>

#include "fixture.h"

namespace hunch {
namespace {

using namespace std::chrono_literals;

class Jobs : public ApiTest {
 protected:
  Jobs() {
    js.set("wait", [this] { return reply.promise(); });
    other.set("notify", [this] { reply.resolve(1); });
    for (const Context& context : {js, other}) context.set("stop", [this] { runtime.interrupt(); });
  }

  void allow_guests() {
    js.set("guest", [this](int milliseconds, const std::string& source) {
      return failure_of(
          [&] { other.with_time_limit(1ms * milliseconds, [&] { other.eval(source); }); });
    });
  }

  Context other{runtime};
  Deferred reply{js};
};

TEST_F(Jobs, AContextResumesWhateverBecomesOfTheOneThatWokeIt) {
  other.set("quit", [&] { other.close(); });
  for (const char* source :
       {"notify(); throw 0", "notify(); for (stop();;);",
        "notify(); Promise.resolve().then(() => { for (stop();;); })", "notify(); quit()"}) {
    reply = Deferred(js);
    Value result = js.eval("(async () => { await wait(); await 0; return 42 })()");
    EXPECT_FALSE(other.try_eval(source)) << source;
    js.run_jobs();
    EXPECT_EQ(result.promise_state(), PromiseState::Fulfilled) << source;
  }
}

TEST_F(Jobs, ARejectionOutlastsTheCallerThatCausedIt) {
  int reported = 0;
  js.on_unhandled_rejection([&](const Error&) { reported++; });
  other.set("fail", js.eval("async () => { throw 1 }"));
  for (const char* source : {"fail(); throw 2", "fail(); for (stop();;);"}) {
    EXPECT_FALSE(other.try_eval(source));
    js.run_jobs();
    EXPECT_EQ(std::exchange(reported, 0), 1) << source;
  }
}

TEST_F(Jobs, AHandlerThatThrowsIsToldOfEveryRejection) {
  std::string reported;
  js.on_unhandled_rejection([&](const Error& error) {
    reported += error.message();
    throw Error("RangeError", error.message());
  });
  EXPECT_EQ(run("for (const reason of 'abc') Promise.reject(reason)"), "RangeError: a");
  EXPECT_EQ(reported, "abc");
  EXPECT_EQ(run("'goes on'"), "goes on");
}

TEST_F(Jobs, AHandlerThatIsStoppedLeavesAnotherContextItsRejection) {
  int reports = 0;
  other.on_unhandled_rejection([&](const Error&) { reports++; });
  js.on_unhandled_rejection([this](const Error&) { js.eval("for (stop();;);"); });
  js.set("poke", [this] { other.eval("Promise.reject(1)"); });
  EXPECT_EQ(run("Promise.reject(0); poke()"), "The script was interrupted");
  other.run_jobs();
  EXPECT_EQ(reports, 1);
}

TEST_F(Jobs, AStoppedScriptCannotGoOnThroughAnotherContext) {
  other.set("later", js.eval("f => Promise.resolve().then(f)"));
  EXPECT_FALSE(other.try_eval("var ran = false; later(() => ran = true); for (stop();;);"));
  js.run_jobs();
  EXPECT_FALSE(other.get("ran").as<bool>());

  run("var turns = 0; (async () => { await wait(); for (stop(); turns < 9; turns++) await 0 })()");
  EXPECT_FALSE(other.try_eval("notify()"));
  js.run_jobs();
  EXPECT_EQ(run("turns"), "0");
}

TEST_F(Jobs, AContextThatClosesItselfInAJobLeavesTheOthersRunning) {
  js.set("awaitInside", [this](const std::string& source) { js.eval(source).await(); });
  js.set("limit", [this](const Value& action) { js.with_time_limit(1h, [&] { action(); }); });
  js.set("runJobs", [this](const Value& action) {
    action();
    js.run_jobs();
  });
  for (const char* source : {"go()", "awaitInside('go(), done')", "limit(go)", "runJobs(go)"}) {
    run("var go, steps = [], ready = new Promise(resolve => go = resolve)");
    Context quitter(runtime);
    quitter.set("quit", [](const Call& call) { call.context().close(); });
    quitter.set("ready", js.get("ready"));
    quitter.eval("(async () => { await ready; quit() })()");
    run("var done = ready.then(() => steps.push(1)).then(() => steps.push(2))");
    EXPECT_EQ(run(std::string(source) + "; 'returned'"), "returned") << source;
    EXPECT_EQ(js.get("steps").to_string(), "1,2") << source;
    EXPECT_TRUE(quitter.is_closed()) << source;
  }
}

TEST_F(Jobs, ANestedTimeLimitCoversTheActionsJobs) {
  allow_guests();
  for (const char* source :
       {"Promise.resolve().then(() => { for (;;); })", "(async () => { for (;;) await 0 })()",
        "Promise.resolve().then(() => { for (;;); }); throw 0",
        "Promise.resolve().then(() => { for (;;); }); for (;;);"}) {
    js.set("source", source);
    EXPECT_EQ(run("guest(5, source)"), "The script ran past its time limit") << source;
  }
}

TEST_F(Jobs, ANestedTimeLimitLeavesTheCallersJobs) {
  allow_guests();
  EXPECT_EQ(run("var log = []; wait().then(() => log.push('woken'));"
                "Promise.resolve().then(() => log.push('job'));"
                "guest(60000, 'notify()'); guest(5, 'for (;;);'); log.push('end')"),
            "1");
  EXPECT_EQ(run("log"), "end,job,woken");
}

TEST_F(Jobs, AHostThatRunsJobsItselfFindsThoseOfItsGuests) {
  Runtime manual({.runs_jobs = false});
  Context outer(manual);
  Context guest(manual);
  outer.set("guest", [&] {
    guest.with_time_limit(
        1min, [&] { guest.eval("var ran = false; Promise.resolve().then(() => ran = true)"); });
  });
  outer.eval("guest()");
  EXPECT_FALSE(guest.get("ran").as<bool>());
  outer.run_jobs();
  EXPECT_TRUE(guest.get("ran").as<bool>());
}

TEST_F(Jobs, WhatAHostFunctionStartsInAContextOutlastsTheCaller) {
  other.set("start", [&] { return js.eval("(async () => { await 0; return ++done })()"); });
  other.set("guest", [&] {
    Context guest(runtime);
    guest.set("start", other.get("start"));
    static_cast<void>(
        attempt([&] { guest.with_time_limit(1min, [&] { guest.eval("start()"); }); }));
  });
  other.set("quit", [&] { other.close(); });
  for (const char* source : {"start(); throw 0", "start(); for (stop();;);",
                             "guest(); for (stop();;);", "start(); quit()"}) {
    run("var done = 0");
    EXPECT_FALSE(other.try_eval(source)) << source;
    js.run_jobs();
    EXPECT_EQ(js.get("done").as<int>(), 1) << source;
  }
}

TEST_F(Jobs, AContextThatIsStoppedInAnothersCallLosesItsJobs) {
  other.set("start", [&] {
    js.eval("var ran = false; Promise.resolve().then(() => ran = true); for (stop();;);");
  });
  EXPECT_FALSE(other.try_eval("start()"));
  js.run_jobs();
  EXPECT_FALSE(js.get("ran").as<bool>());
}

TEST_F(Jobs, ANestedTimeLimitCoversEachContextThatTheActionCalls) {
  Context third(runtime);
  js.set("guest", [&] {
    return failure_of([&] {
      other.with_time_limit(5ms, [&] { third.eval("(async () => { for (;;) await 0 })()"); });
    });
  });
  EXPECT_EQ(run("guest()"), "The script ran past its time limit");
  third.run_jobs();
}

TEST_F(Jobs, AContextWithoutCallsOfItsOwnReliesOnItsCaller) {
  js.set("inner", [&] { Context(runtime).eval("Promise.reject(0)"); });
  run("inner()");
  EXPECT_EQ(js.take_unhandled_rejections().size(), 1U);
}

TEST_F(Jobs, NoRejectionStaysWithTheCaller) {
  other.set("fail", js.eval("async () => { throw 1 }"));
  other.eval("for (let i = 0; i < 1500; i++) fail()");
  EXPECT_EQ(other.take_unhandled_rejections().size(), 0U);
  EXPECT_EQ(js.take_unhandled_rejections().size(), 1024U);

  int reported = 0;
  js.on_unhandled_rejection([&](const Error&) { reported++; });
  EXPECT_FALSE(other.try_eval("for (let i = 0; i < 1500; i++) fail(); throw 0"));
  EXPECT_EQ(other.take_unhandled_rejections().size(), 0U);
  js.run_jobs();
  EXPECT_EQ(reported, 1500);
}

}  // namespace
}  // namespace hunch
