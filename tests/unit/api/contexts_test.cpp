// A context fails and dies alone.
#include <any>
#include <chrono>
#include <map>
#include <thread>
#include <vector>

#include "fixture.h"

namespace hunch {
namespace {

using namespace std::chrono_literals;

class Contexts : public ApiTest {
 protected:
  Contexts() : ApiTest({.memory_limit = 32 << 20}) {
    js.set("stop", [this] { runtime.interrupt(); });
  }

  // Whether one collection frees a context that has been used in this way, and then dropped.
  bool is_freed_after(const std::function<void(const Context&)>& use) {
    Weak global;
    {
      Context context(runtime);
      use(context);
      global = Weak(context.global());
    }
    runtime.collect_garbage();
    return !global.lock();
  }

  Context other{runtime};
};

TEST_F(Contexts, TheJobsOfAFailedCallStayInItsContext) {
  EXPECT_EQ(run("var ran = false; Promise.resolve().then(() => ran = true); throw 'bad'"), "bad");
  other.eval("1 + 1");
  other.run_jobs();
  EXPECT_FALSE(js.get("ran").as<bool>());
  js.run_jobs();
  EXPECT_TRUE(js.get("ran").as<bool>());
}

TEST_F(Contexts, AStopDropsOnlyItsOwnJobsAndRejections) {
  const std::string pending =
      "var ran = 0; Promise.reject(1); Promise.resolve().then(() => ran++);";
  outcome_of(other, pending + "throw 0");
  EXPECT_EQ(run(pending + "stop(); for (;;);"), "The script was interrupted");
  for (const Context& context : {js, other}) context.run_jobs();
  EXPECT_EQ(js.get("ran").as<int>(), 0);
  EXPECT_EQ(other.get("ran").as<int>(), 1);
  EXPECT_EQ(js.take_unhandled_rejections().size(), 0U);
  EXPECT_EQ(other.take_unhandled_rejections().size(), 1U);
}

TEST_F(Contexts, JobsKeepTheirOrderAcrossContexts) {
  js.set("later", other.eval("f => Promise.resolve().then(f)"));
  run("var log = []; const own = f => Promise.resolve().then(f);"
      "[own, later, own, later].forEach((queue, i) => queue(() => log.push(i)))");
  EXPECT_EQ(run("log"), "0,1,2,3");
}

TEST_F(Contexts, EachHasItsOwnHandlerOfRejections) {
  std::string log;
  js.on_unhandled_rejection([&](const Error& error) { log += "js " + error.message() + ";"; });
  other.on_unhandled_rejection(
      [&](const Error& error) { log += "other " + error.message() + ";"; });
  js.set("fail", other.eval("async reason => { throw reason }"));
  run("Promise.reject('a'); fail('b')");
  Context(runtime).eval("Promise.reject('c')");
  EXPECT_EQ(log, "js a;other b;");
}

TEST_F(Contexts, AGuestInsideAHostFunctionHasItsOwnJobsAndRejections) {
  js.set("serve", [&] {
    other.eval("var ran = 0; Promise.resolve().then(() => ran++); Promise.reject(0)");
    other.run_jobs();
    auto outcome = std::pair(other.get("ran").as<int>(), other.take_unhandled_rejections().size());
    other.on_unhandled_rejection([](const Error&) { ADD_FAILURE(); });
    other.eval("Promise.reject(0)");
    other.close();
    return outcome;
  });
  EXPECT_EQ(
      run("var own = 0; Promise.reject(1); Promise.resolve().then(() => own++); [serve(), own]"),
      "1,1,0");
  EXPECT_EQ(js.take_unhandled_rejections().size(), 1U);
}

TEST_F(Contexts, FinalizersRunInTheirOwnContext) {
  run("var ran = 0, registry = new FinalizationRegistry(() => ran++); registry.register({}, 0)");
  runtime.collect_garbage();
  other.eval("0");
  EXPECT_EQ(js.get("ran").as<int>(), 0);
  js.run_jobs();
  EXPECT_EQ(js.get("ran").as<int>(), 1);
}

TEST_F(Contexts, AwaitInAHostFunctionLeavesTheCallersJobs) {
  js.set("call", [](const Value& function) { return function().await(); });
  js.set("wait", [](const Value& promise) { return promise.await(); });
  run("var log = []; Promise.resolve().then(() => log.push('job'));"
      "log.push(call(async () => { await 0; await 0; return 'awaited' }), 'end')");
  EXPECT_EQ(run("log"), "awaited,end,job");
  EXPECT_TRUE(run("wait(Promise.resolve().then())").starts_with("Error: The promise is still"));
}

TEST_F(Contexts, TheAsyncValueFollowsJobs) {
  js.set("set",
         [](const Value& value, const Call& call) { call.context().set_async_value(value); });
  js.set("get", [](const Call& call) { return call.context().async_value(); });
  js.set("queue", [](const Value& job, const Call& call) { call.context().enqueue_job(job); });
  run("var log = [], note = () => log.push(get()?.[0]), open, gate = new Promise(f => open = f);"
      "set(['a']); gate.then(note); set(['b']); (async () => { await gate; note() })();"
      "set(['c']); queue(note); set(undefined); gate.then(note); set(['d']); open()");
  EXPECT_EQ(run("note(); log"), "c,a,b,,d");
  EXPECT_TRUE(other.async_value().is_undefined());
}

TEST_F(Contexts, WhatItsScriptsLeaveDoesNotKeepIt) {
  for (const char* source :
       {"Promise.reject(0)", "Promise.resolve().then(() => {}); throw 0",
        "Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
        "Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e9)",
        "for (let i = 0; i < 3; i++) (0, eval)('1')", "new WeakRef(globalThis); throw 0",
        "function f(o) { return o.x } for (let i = 0; i < 1e5; i++) f({x: i})"}) {
    EXPECT_TRUE(is_freed_after([&](const Context& context) { outcome_of(context, source); }))
        << source;
  }
}

TEST_F(Contexts, WhatItsHostFunctionsCaptureDoesNotKeepIt) {
  struct Loader : ModuleLoader {
    explicit Loader(const Context& own) : context(own) {}
    ModuleSource load(const std::string&, ModuleType) override { return {}; }
    Context context;
  };
  std::optional<Script> script;
  std::optional<Charge> charge;
  const std::function<void(const Context&)> uses[] = {
      [](const Context& c) { c.set("f", [reply = Deferred(c)] { return reply.promise(); }); },
      [](const Context& c) { c.set("f", [c](const Call&) { return c.global(); }); },
      [](const Context& c) { c.set("f", [all = std::vector(3, c.global())] { return all; }); },
      [](const Context& c) { c.set("f", [f = c.eval("() => {}").as<std::function<void()>>()] {}); },
      [](const Context& c) { c.set("f", std::function<void()>([c] {})); },
      [](const Context& c) {
        c.set("keep", [kept = Value()](const Value& value) mutable { kept = value; });
        c.eval("keep(globalThis)");
      },
      [](const Context& c) { c.global().set_lazily("x", [c] { return c.global(); }); },
      [](const Context& c) { c.on_unhandled_rejection([c](const Error&) {}); },
      [](const Context& c) { c.set_module_loader(std::make_shared<Loader>(c)); },
      [&](const Context& c) { script.emplace(c, "1").run(c); },
      [&](const Context& c) { charge.emplace(c, 100); },
  };
  for (size_t i = 0; i < std::size(uses); i++) EXPECT_TRUE(is_freed_after(uses[i])) << i;
  EXPECT_EQ(script->run(js).as<int>(), 1);
}

TEST_F(Contexts, CapturedValuesLastAsLongAsTheirFunctionOrACopy) {
  Value copy;
  js.set("f", [&copy, all = std::vector{js.eval("[1]"), js.eval("[2]")}] {
    copy = all[1];
    return all[0];
  });
  runtime.collect_garbage();
  EXPECT_EQ(run("f()"), "1");
  run("f = null");
  runtime.collect_garbage();
  EXPECT_EQ(copy.to_string(), "2");

  Value function = Context(runtime).eval("var x = 3; () => x");
  runtime.collect_garbage();
  EXPECT_EQ(function().as<int>(), 3);
}

TEST_F(Contexts, AnErrorNestedInAHostsExceptionLastsAsLongAsTheScriptsError) {
  struct Failure : std::runtime_error {
    explicit Failure(std::shared_ptr<int> own) : runtime_error("failed"), token(std::move(own)) {}
    std::shared_ptr<int> token;
  };
  auto token = std::make_shared<int>();
  Value relay = other.eval("action => action()");
  auto use = [&](const Context& context) {
    context.set("wrap", [&](const Value& action) {
      try {
        relay(action);
      } catch (const Error&) {
        std::throw_with_nested(Failure(token));
      }
    });
    context.eval(
        "var last, inner = [7]; try { wrap(() => { throw inner }) } catch (error) { last = error }"
        "inner.outer = last; 0");
  };
  EXPECT_TRUE(is_freed_after(use));

  use(js);
  {
    Error outer = js.try_eval("throw last").error();
    run("last = inner = null");
    runtime.collect_garbage();
    try {
      std::rethrow_exception(outer.host_exception());
    } catch (const std::nested_exception& exception) {
      Result<void> nested = attempt([&] { exception.rethrow_nested(); });
      EXPECT_EQ(nested.error().value()->to_string(), "7");
    }
  }
  runtime.collect_garbage();
  EXPECT_EQ(token.use_count(), 1);
}

TEST_F(Contexts, ANestedErrorThatIsThrownTwiceLastsAsLongAsEitherError) {
  std::exception_ptr failure;
  try {
    try {
      js.eval("throw [8]");
    } catch (const Error&) {
      std::throw_with_nested(std::runtime_error("failed"));
    }
  } catch (...) {
    failure = std::current_exception();
  }
  js.set("fail", [&] { std::rethrow_exception(failure); });
  run("var first; try { fail() } catch (error) { first = error } try { fail() } catch {}");
  runtime.collect_garbage();
  try {
    std::rethrow_exception(failure);
  } catch (const std::nested_exception& exception) {
    EXPECT_EQ(attempt([&] { exception.rethrow_nested(); }).error().value()->to_string(), "8");
  }
}

TEST_F(Contexts, AnErrorThatIsNestedInTwoExceptionsLastsAsLongAsEither) {
  constexpr int count = 20;  // a stale word on the stack may keep one or two
  std::vector<std::exception_ptr> failures;
  js.set("fail_again", [&](int index) {
    try {
      std::rethrow_exception(failures[index]);
    } catch (...) {
      std::throw_with_nested(std::runtime_error("again"));
    }
  });
  for (int i = 0; i < count; i++) {
    try {
      js.eval("throw [9]");
    } catch (...) {
      failures.push_back(std::current_exception());
    }
  }
  js.set("count", count);
  run(R"(const error = (i) => { try { fail_again(i) } catch (error) { return error } };
         var kept = Array.from({ length: count }, (_, i) => [error(i), error(i)][i % 2]))");
  runtime.collect_garbage();
  runtime.collect_garbage();
  for (const std::exception_ptr& failure : failures) {
    EXPECT_EQ(attempt([&] { std::rethrow_exception(failure); }).error().value()->to_string(), "9");
  }
}

TEST_F(Contexts, AnExceptionEndsAlthoughALaterOneNestsTheSameError) {
  struct Failure : std::runtime_error {
    explicit Failure(std::shared_ptr<int> own) : runtime_error("first"), token(std::move(own)) {}
    std::shared_ptr<int> token;
  };
  auto token = std::make_shared<int>();
  std::exception_ptr error;
  js.set("fail", [&](bool is_first) {
    try {
      if (is_first) js.eval("throw [9]");
      std::rethrow_exception(error);
    } catch (...) {
      error = std::current_exception();
      if (is_first) std::throw_with_nested(Failure(token));
      std::throw_with_nested(std::runtime_error("second"));
    }
  });
  run(R"(var kept = [];
         for (let i = 0; i < 20; i++) {
           try { fail(true) } catch {}
           try { fail(false) } catch (error) { kept.push(error) }
         })");
  runtime.collect_garbage();
  EXPECT_LT(token.use_count(), 5);
}

TEST_F(Contexts, ClosingEndsItWhateverRefersToIt) {
  struct Thing {};
  auto shared = std::make_shared<Value>(other.global());
  auto thing = std::make_shared<Thing>();
  Class<Thing> bound(other, "Thing");
  other.set("thing", thing);
  other.set("f", [shared] {});
  js.set("f", other.get("f"));
  Value object = other.eval("({})");
  Value number = other.eval("7");
  Weak weak(object);

  other.close();
  other.close();
  EXPECT_TRUE(other.is_closed() && !js.is_closed() && !weak.lock());
  EXPECT_EQ(shared.use_count(), 1);
  EXPECT_EQ(thing.use_count(), 1);
  EXPECT_EQ(outcome_of(other, "1"), "TypeError: The context is closed");
  EXPECT_EQ(run("f()"), "TypeError: The context of this host function is closed");
  for (int collections = 0; collections < 2; collections++) {
    EXPECT_THROW(object.get("x"), Error);
    EXPECT_THROW(js.set("x", object), Error);
    EXPECT_EQ(number.as<int>(), 7);
    runtime.collect_garbage();
  }
}

TEST_F(Contexts, ClosingFreesItsMemory) {
  Value held = other.eval("globalThis.big = new ArrayBuffer(8e6)");
  size_t before = runtime.memory_used();
  other.close();
  runtime.collect_garbage();
  EXPECT_LT(runtime.memory_used(), before - 7'000'000);
}

TEST_F(Contexts, GuestsThatAreClosedInOneLongCallAreFreed) {
  js.set("serve", [&] {
    Context guest(runtime);
    guest.eval(
        "var rows = new ArrayBuffer(1e6); Promise.reject(0); Promise.resolve().then(() => {})");
    guest.close();
  });
  EXPECT_EQ(run("for (let i = 0; i < 100; i++) serve()"), "undefined");
}

TEST_F(Contexts, ClosingStopsOnlyItsOwnScript) {
  int calls = 0;
  other.set("quit", [&calls, name = std::string(100, 'x')](const Call& call) {
    call.context().close();
    calls += static_cast<int>(name.size());
  });
  js.set("serve", [&] {
    return other.try_eval("Promise.resolve().then(quit); try { quit() } finally { for (;;); }")
               .error()
               .kind() == Error::Kind::Interrupted;
  });
  EXPECT_EQ(run("[serve(), 'goes on']"), "true,goes on");
  EXPECT_EQ(calls, 100);

  js.set("quit", [&] { js.close(); });
  EXPECT_EQ(run("quit(); for (;;);"), "The script's context was closed");
  EXPECT_EQ(outcome_of(Context(runtime), "1 + 1"), "2");
}

TEST_F(Contexts, ClosingStopsAScriptThatCalledItsFunctionItself) {
  other.set("quit", [](const Call& call) { call.context().close(); });
  js.set("foreign", other.eval("() => quit()"));
  EXPECT_EQ(run("try { foreign() } catch {}"), "The script's context was closed");
  EXPECT_EQ(run("'goes on'"), "goes on");
}

TEST_F(Contexts, ClosingDoesNotStopAFunctionOfOneThatWasClosedEarlier) {
  js.set("apply", other.eval("f => f()"));
  other.close();
  js.set("serve", [this] {
    Context guest(runtime);
    guest.close();
    return "served";
  });
  js.set("serveQuitter", [this] {
    Context guest(runtime);
    guest.set("quit", [](const Call& call) { call.context().close(); });
    return outcome_of(guest, "quit()");
  });
  EXPECT_EQ(run("[apply(serve), apply(serveQuitter), 'goes on']"),
            "served,The script's context was closed,goes on");
}

TEST_F(Contexts, ClosingIsRefusedOnAnotherStackDuringACall) {
  js.set("closeElsewhere", [this] {
    std::string failure;
    std::thread([&] { failure = failure_of([this] { other.close(); }); }).join();
    return failure;
  });
  EXPECT_TRUE(run("closeElsewhere()").starts_with("TypeError: The runtime is in a call"));
  EXPECT_FALSE(other.is_closed());
}

TEST_F(Contexts, AHostFunctionMayDestroyItsRuntime) {
  auto doomed = std::make_unique<Runtime>();
  Context context(*doomed);
  context.set("quit", [&] { doomed.reset(); });
  EXPECT_EQ(outcome_of(context, "quit(); for (;;);"), "The script was interrupted");
  EXPECT_TRUE(context.is_closed());
}

TEST_F(Contexts, ClosingMayLetGoOfTheRuntimeItself) {
  auto owned = std::make_shared<Runtime>();
  std::weak_ptr<Runtime> watcher = owned;
  Context context(*owned);
  context.set("f", [last = std::move(owned)] {});
  context.close();
  EXPECT_TRUE(watcher.expired());
}

TEST_F(Contexts, AGuestSeesNothingOfOthers) {
  EXPECT_EQ(failure_of([&] { js.require_module("hunch:jit"); }),
            "TypeError: Cannot import 'hunch:jit': the host has not allowed it");
  js.allow_jit_module();
  Value events = js.require_module("hunch:jit").get("events");
  const char* hot = "function secret() {} for (let i = 0; i < 1e5; i++) secret()";
  other.eval(hot, "other.js");
  EXPECT_EQ(events().to_json(), "[]");
  js.eval(hot);
  EXPECT_NE(events().to_json(), "[]");

  other.set("guest", [&] { return js.eval("new Error().stack"); });
  EXPECT_EQ(other.eval("(function secret() { return guest() })()").to_string().find("secret"),
            std::string::npos);
}

TEST_F(Contexts, AStoppedScriptSaysWhereItWas) {
  auto expect_place = [&](const char* source, Error::Kind kind) {
    Error error = js.try_eval(source, "tenant.js").error();
    EXPECT_EQ(error.kind(), kind);
    EXPECT_EQ(error.position().file, "tenant.js");
    EXPECT_EQ(error.position().line, 2U);
    EXPECT_TRUE(error.stack().starts_with("    at work (tenant.js:2:")) << error.report();
  };
  expect_place("function work(all) {\nfor (;;) all.push({}) }\nwork([])", Error::Kind::MemoryLimit);
  expect_place("function work() {\nfor (stop();;); }\nwork()", Error::Kind::Interrupted);

  // On a busy machine, a short limit may pass before the loop begins.
  Value endless = js.eval("(function work() {\nfor (;;); })", "tenant.js");
  std::string stack;
  for (auto limit = 20ms; limit < 10s && !stack.starts_with("    at work (tenant.js:2:");
       limit *= 4) {
    runtime.set_time_limit(limit);
    stack = endless.try_call({}, {}).error().stack();
  }
  EXPECT_TRUE(stack.starts_with("    at work (tenant.js:2:")) << stack;
}

TEST_F(Contexts, AGuestsTimeLimitStopsOnlyTheGuest) {
  js.set("guest", [&](int milliseconds, const std::string& source) {
    return failure_of([&] {
      other.with_time_limit(1ms * milliseconds, [&] { static_cast<void>(other.try_eval(source)); });
    });
  });
  other.set("stop", js.get("stop"));
  EXPECT_EQ(run("[guest(5, 'for (;;);'), guest(60000, '1'), 'goes on']"),
            "The script ran past its time limit,,goes on");
  EXPECT_EQ(run("guest(60000, 'for (stop();;);')"), "The script was interrupted");
  runtime.set_time_limit(50ms);
  EXPECT_EQ(run("guest(60000, 'for (;;);'); 'goes on'"), "The script ran past its time limit");
  EXPECT_EQ(run("guest(1, 'for (;;);'); for (;;);"), "The script ran past its time limit");
}

TEST_F(Contexts, AGuestsTimeLimitLeavesAClosedCallerStopped) {
  enum When { BeforeTheAction, BeforeTheLimit, AfterTheLimit };
  for (When when : {BeforeTheAction, BeforeTheLimit, AfterTheLimit}) {
    Context caller(runtime);
    auto action = [&] {
      if (when == BeforeTheLimit) caller.close();
      std::this_thread::sleep_for(20ms);
      static_cast<void>(other.try_eval("for (;;);"));
      caller.close();
    };
    caller.set("serve", [&] {
      if (when == BeforeTheAction) caller.close();
      return failure_of([&] { other.with_time_limit(1ms, action); });
    });
    js.set("call", [&] { return failure_of([&] { caller.eval("serve(); 1"); }); });
    EXPECT_EQ(run("[call(), 'goes on']"), "The script's context was closed,goes on") << when;
  }
}

TEST_F(Contexts, ItsTryFormsReturnWhatTheOthersThrow) {
  EXPECT_EQ(js.try_eval_module("export const x = 7")->await().get("x").as<int>(), 7);
  EXPECT_EQ(js.try_eval_module("export", "bad.js").error().type(), "SyntaxError");
  EXPECT_EQ(js.try_make_string("text")->as<std::string>(), "text");
  js.enqueue_job(js.eval("() => { throw 'from a job' }"));
  EXPECT_EQ(js.try_run_jobs().error().message(), "from a job");
  EXPECT_TRUE(js.try_run_jobs());
  js.close();
  EXPECT_EQ(js.try_make_string("text").error().type(), "TypeError");
}

TEST_F(Contexts, EvalMayBeForbidden) {
  js.forbid_eval();
  for (const char* source :
       {"eval('1')", "(0, eval)('1')", "Function('')", "(async () => {}).constructor('')"}) {
    EXPECT_TRUE(run(source).starts_with("EvalError")) << source;
  }
  EXPECT_EQ(outcome_of(other, "eval('1')"), "1");
}

TEST_F(Contexts, ItHoldsTheHostsData) {
  auto first = std::make_shared<int>(1);
  js.set_data(first);
  js.set_data(std::make_shared<std::string>("text"));
  js.set_data(std::make_shared<int>(2));
  js.set("get", [](const Call& call) { return *call.context().data<int>(); });
  EXPECT_EQ(run("get()") + *js.data<std::string>(), "2text");
  EXPECT_EQ(first.use_count(), 1);
  EXPECT_EQ(other.data<int>(), nullptr);
  EXPECT_TRUE(is_freed_after([](const Context& c) { c.set_data(std::make_shared<Deferred>(c)); }));
}

TEST_F(Contexts, AnErrorKeepsItOnlyAsAValueWould) {
  auto failure_in = [](const Context& c) { return c.try_eval("throw {code: 7}").error(); };
  std::optional<Error> kept;
  EXPECT_FALSE(is_freed_after([&](const Context& c) { kept = failure_in(c); }));
  EXPECT_EQ(kept->value()->get("code").as<int>(), 7);
  EXPECT_TRUE(is_freed_after(
      [&](const Context& c) { c.set("fail", [error = failure_in(c)] { throw Error(error); }); }));
  EXPECT_TRUE(is_freed_after(
      [&](const Context& c) { c.set_data(std::make_shared<Error>(failure_in(c))); }));
}

TEST_F(Contexts, DataThatItDoesNotOwnMayBeWhatHoldsIt) {
  struct Application : ModuleLoader {
    explicit Application(Runtime& runtime) : js(runtime) {}
    ModuleSource load(const std::string&, ModuleType) override { return {}; }
    Context js;
  };
  auto unowned = [](Application& whole) {
    return std::shared_ptr<Application>(&whole, [](Application*) {});
  };
  Application with_data(runtime);
  Application with_loader(runtime);
  with_data.js.set_data(unowned(with_data));
  with_loader.js.set_module_loader(unowned(with_loader));
  runtime.collect_garbage();
  EXPECT_EQ(outcome_of(with_data.js, "1") + outcome_of(with_loader.js, "2"), "12");

  EXPECT_TRUE(is_freed_after(
      [](const Context& c) { c.set_data(std::shared_ptr<Deferred>(new Deferred(c))); }));
  EXPECT_TRUE(is_freed_after(
      [](const Context& c) { c.set_data<Deferred>(std::make_unique<Deferred>(c)); }));
}

TEST_F(Contexts, ALateInterruptCanBeCancelled) {
  EXPECT_FALSE(runtime.cancel_interrupt());
  runtime.interrupt();
  EXPECT_TRUE(runtime.cancel_interrupt());
  EXPECT_EQ(run("for (let i = 0; i < 100; i++); 1"), "1");
}

TEST_F(Contexts, WhatItsDataReportsDoesNotKeepIt) {
  struct Session : ModuleLoader {
    explicit Session(const Context& js)
        : listeners{js.eval("() => {}").as<std::function<void()>>()},
          shared(std::make_shared<Value>(js.global())),
          owned(std::make_unique<Context>(js)) {}
    ModuleSource load(const std::string&, ModuleType) override { return {}; }
    void trace(Tracer& tracer) const {
      tracer.visit(listeners);
      tracer.visit(shared);
      tracer.visit(owned);
    }
    std::vector<std::function<void()>> listeners;
    std::shared_ptr<Value> shared;
    std::unique_ptr<Context> owned;
  };
  using Table = std::map<std::string, Value>;
  const std::function<void(const Context&)> uses[] = {
      [](const Context& c) { c.set_data(std::make_shared<Session>(c)); },
      [](const Context& c) { c.set_module_loader(std::make_shared<Session>(c)); },
      [](const Context& c) {
        c.set_data(std::make_shared<Table>());
        c.data<Table>()->emplace("later", c.global());
      },
  };
  for (size_t i = 0; i < std::size(uses); i++) EXPECT_TRUE(is_freed_after(uses[i])) << i;

  std::shared_ptr<Value> held;
  EXPECT_FALSE(is_freed_after([&](const Context& c) {
    c.set_data(std::make_shared<Session>(c));
    held = c.data<Session>()->shared;
  }));
  js.set_data(std::make_shared<Session>(js));
  runtime.collect_garbage();
  js.data<Session>()->listeners[0]();

  struct Plain {
    std::string name;
    std::optional<Value> value;
    std::any anything;
    std::vector<int> numbers;
  };
  struct Hiding {
    int id;
    std::vector<Value> values;
  };
  static_assert(!detail::hides_values<Plain>() && detail::hides_values<Hiding>());
}

TEST_F(Contexts, WhatAStoppedScriptHoardedIsFreedAtOnce) {
  size_t before = runtime.memory_used();
  EXPECT_EQ(run("for (const all = []; ; ) all.push(Array(1e4).fill(0))"),
            "The script ran out of memory");
  EXPECT_LT(runtime.memory_used(), before + 1'000'000);
}

}  // namespace
}  // namespace hunch
