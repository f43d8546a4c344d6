// What the destructors of captures and of collected objects may do, and when they run.
#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "fixture.h"

namespace hunch {
namespace {

// Its conversion calls the script's function `convert`.
struct Scripted {};
// Its conversion runs the function, as a host's own would loop over a container.
struct Steps {
  std::function<void()> run;
};

}  // namespace

template <>
struct Converter<Scripted> {
  static Value to_script(const Context& context, const Scripted&) {
    return context.get("convert")();
  }
};

template <>
struct Converter<Steps> {
  static Steps from_script(const Value&) { return {}; }
  static Value to_script(const Context& context, const Steps& steps) {
    steps.run();
    return context.make_object();
  }
};

template <>
struct Converter<const Steps*> {
  static Value to_script(const Context& context, const Steps* steps) {
    return Converter<Steps>::to_script(context, *steps);
  }
};

namespace {

// The last of its copies says farewell.
struct Subscription {
  explicit Subscription(const Value& function) : cancel(function) {}
  Subscription(const Subscription&) = default;
  ~Subscription() {
    if (copies.use_count() == 1) {
      EXPECT_EQ(failure_of([this] { cancel(); }), "");
    }
  }
  Value cancel;
  std::shared_ptr<int> copies = std::make_shared<int>();
};

struct Window {
  ~Window() {
    if (on_close) {
      EXPECT_EQ(failure_of(on_close), "");
    }
  }
  std::function<void()> on_close;
};

struct Farewell {
  ~Farewell() { action(); }
  std::function<void()> action;
};

// Leaves objects that only a collection ends. There are many, as a stale word may keep some.
void litter(const Context& context, const std::function<void()>& on_end) {
  Class<Farewell>(context, "Farewell").factory([on_end] {
    auto object = std::make_shared<Farewell>();
    object->action = on_end;
    return object;
  });
  context.eval("var litter = Array.from({length: 50}, () => new Farewell); litter.fill(null); 0");
}

constexpr const char* make_garbage =
    "for (let i = 0; i < 200; i++) globalThis.garbage = Array(50000).fill(0)";

class Destructors : public ApiTest {
 protected:
  Destructors() : ApiTest({.memory_limit = 32 << 20}) {
    Class<Window>(js, "Window")
        .constructor<>()
        .property("onClose", &Window::on_close)
        .trace([](const Window& window, Tracer& tracer) { tracer.visit(window.on_close); });
    js.set("subscribe", [this](const Value& cancel) {
      return js.make([subscription = Subscription(cancel)] {});
    });
    run("var log = [];"
        "function open(name, load) {"
        "  const window = new Window;"
        "  window.onClose = () => { log.push(name); window, load };"
        "  return window }");
  }
};

TEST_F(Destructors, ACaptureMayUseItsValue) {
  run("subscribe(() => log.push('plain'));"
      "(() => { const self = subscribe(() => { log.push('cycle'); self }) })(); 0");
  runtime.collect_garbage();
  EXPECT_EQ(run("log.sort()"), "cycle,plain");
}

TEST_F(Destructors, AnObjectMayUseWhatItsHookReported) {
  size_t before = runtime.memory_used();
  run("open('dropped', new ArrayBuffer(8e6)); var kept = open('kept'); 0");
  runtime.collect_garbage();
  EXPECT_EQ(run("log"), "dropped");
  EXPECT_LT(runtime.memory_used(), before + 1'000'000);
  run("kept.onClose = null");
}

TEST_F(Destructors, AnObjectMayUseABoundObjectThatDiesWithIt) {
  struct Link {
    ~Link() {
      EXPECT_EQ(failure_of([this] { peer.get("farewell")(); }), "");
    }
    Value peer;
  };
  Class<Link>(js, "Link").constructor<>().property("peer", &Link::peer);
  run("var link = new Link;"
      "link.peer = Object.assign(new Window, {farewell() { log.push('peer') }}); 0");
  runtime.collect_garbage();
  run("link = null");
  runtime.collect_garbage();
  EXPECT_EQ(run("log"), "peer");
}

TEST_F(Destructors, TheyMayCallAHostFunctionThatDiesWithThem) {
  js.set("logger", [](const Value& sink) { return [sink] { sink(); }; });
  run("var all = [new Window, subscribe(logger(() => log.push('capture')))];"
      "all[0].onClose = logger(() => log.push('object')); 0");
  runtime.collect_garbage();
  run("all.fill(null)");
  runtime.collect_garbage();
  EXPECT_EQ(run("log"), "object,capture");
}

TEST_F(Destructors, OneMayEndALoanWhileAStringArgumentIsFlattened) {
  struct Row {
    bool is_lent = true;
  };
  struct Lender {
    Lender(const Context& context, Row& own_row) : row(own_row), loan(context, row) {}
    ~Lender() { row.is_lent = false; }
    Row& row;
    Loan loan;
  };
  int late_calls = 0;
  Class<Row>(js, "Row").method("put",
                               [&](Row& row, const std::string&) { late_calls += !row.is_lent; });
  Class<Lender>(js, "Lender").method("row", [](Lender& lender) { return lender.loan.value(); });
  std::deque<Row> rows;
  js.set("lend", [&] { return std::make_shared<Lender>(js, rows.emplace_back()); });
  EXPECT_EQ(run("var refusals = 0, long = 'x'.repeat(20000), rows = [];"
                "for (let i = 0; i < 2000; i++) {"
                "  rows[i & 3] = lend().row();"
                "  try { rows[(i + 1) & 3]?.put(long + i) } catch { refusals++ } }"
                "refusals > 0"),
            "true");
  EXPECT_EQ(late_calls, 0);
  js.close();
}

TEST_F(Destructors, TheyMayLowerTheChargeThatIsBeingRaised) {
  constexpr size_t megabyte = 1 << 20;
  Charge pool(js);
  size_t count = 0;
  Class<Farewell>(js, "Item").factory([&] {
    pool.set(pool.bytes() + megabyte);
    count++;
    auto item = std::make_shared<Farewell>();
    item->action = [&] {
      pool.set(pool.bytes() - megabyte);
      count--;
    };
    return item;
  });
  EXPECT_EQ(run("for (let i = 0; i < 500; i++) new Item; 'done'"), "done");
  EXPECT_EQ(pool.bytes(), count * megabyte);
  js.close();
}

TEST_F(Destructors, TheJobsThatTheyQueueRunBeforeTheCallReturns) {
  Value queue = js.eval("var ran = 0; () => { Promise.resolve().then(() => ran++) }");
  int queued = 0;
  litter(js, [&] {
    if (!js.is_closed()) queue();
    queued++;
  });
  run(make_garbage);
  EXPECT_GT(queued, 0);
  EXPECT_EQ(js.get("ran").as<int>(), queued);
  js.close();
}

TEST_F(Destructors, NothingElseFindsWhatWaitsForThem) {
  Weak weak(js.eval("var reference = new WeakRef(open('weak')); reference.deref()"));
  js.set("isFound", [&] { return weak.lock().has_value(); });
  run("(window => window.onClose = () => log.push(reference.deref(), isFound()) || window)"
      "(reference.deref()); 0");
  runtime.collect_garbage();
  EXPECT_EQ(run("log"), ",false");
}

TEST_F(Destructors, WhatWaitsForThemGivesWayToAnAllocation) {
  struct Box {
    Value content;
  };
  Class<Box>(js, "Box")
      .constructor<>()
      .property("content", &Box::content)
      .trace([](const Box& box, Tracer& tracer) { tracer.visit(box.content); });
  run("var pack = () => Object.assign(new Box, {content: new ArrayBuffer(1e6)});"
      "var boxes = Array.from({length: 20}, pack); 0");
  runtime.collect_garbage();
  EXPECT_EQ(run("boxes.fill(null); new ArrayBuffer(20e6).byteLength"), "20000000");
}

TEST_F(Destructors, AWeakPointerFindsNoObjectThatAHostFunctionHasHadCollected) {
  std::vector<std::weak_ptr<Window>> watched;
  for (int i = 0; i < 20; i++) {
    watched.push_back(js.eval("var all = all || []; all.push(open(0)); all.at(-1)")
                          .as<std::shared_ptr<Window>>());
  }
  runtime.collect_garbage();
  run("all.fill(null)");
  js.set("work", [&] {
    // Only collections make room for these. Nothing that they have found dead may be left.
    for (int i = 0; i < 32; i++) js.make_string(std::string(3'000'000, 'x'));
    return std::ranges::count_if(watched, &std::weak_ptr<Window>::expired);
  });
  EXPECT_GE(js.get("work")().as<int>(), 17);
  // One that a stale word on the stack has kept must not say farewell after its context has gone.
  for (const auto& weak : watched) {
    if (auto window = weak.lock()) window->on_close = nullptr;
  }
}

TEST_F(Destructors, NoneRunsWhileAContainerThatItChangesIsConverted) {
  using Rows = std::vector<std::vector<int>>;
  struct Member {
    explicit Member(std::shared_ptr<Rows> own_rows) : rows(std::move(own_rows)) {
      rows->emplace_back(100, 7);
    }
    ~Member() { rows->pop_back(); }
    std::shared_ptr<Rows> rows;
  };
  auto rows = std::make_shared<Rows>();
  Class<Member>(js, "Member").factory([rows] { return std::make_shared<Member>(rows); });
  js.set("rows", [rows]() -> const Rows& { return *rows; });
  EXPECT_EQ(run("let wrong = 0;"
                "for (let round = 0; round < 20; round++) {"
                "  for (let i = 0; i < 2000; i++) new Member;"
                "  for (const row of rows()) wrong += row.length != 100 || row[0] != 7;"
                "} wrong"),
            "0");
}

TEST_F(Destructors, TheyWaitForAConversionThatCallsScriptOrIsOutsideAnyCall) {
  struct Member {
    explicit Member(std::shared_ptr<int> own_count) : count(std::move(own_count)) {}
    ~Member() { ++*count; }
    std::shared_ptr<int> count;
  };
  auto destroyed = std::make_shared<int>();
  Class<Member>(js, "Member").factory([destroyed] { return std::make_shared<Member>(destroyed); });
  js.set("destroyed", [destroyed] { return *destroyed; });
  js.set("items", [] { return std::vector<Scripted>(200); });
  run("function convert() {"
      "  new Member;"
      "  globalThis.garbage = Array(50000).fill(0);"
      "  return destroyed();"
      "}");
  EXPECT_EQ(run("new Set(items()).size"), "1");
  js.set("made", std::vector<Scripted>(200));
  EXPECT_EQ(run("new Set(made).size"), "1");
  runtime.collect_garbage();
  EXPECT_GT(*destroyed, 300);
}

TEST_F(Destructors, TheyWaitForAHostsOwnConverter) {
  auto ended = std::make_shared<int>();
  Steps steps = {[&] {
    js.eval(make_garbage);
    EXPECT_EQ(*ended, 0);
  }};
  for (bool is_by_pointer : {false, true}) {
    Context owner(runtime);
    litter(owner, [ended] { ++*ended; });
    is_by_pointer ? js.make(&std::as_const(steps)) : js.make(steps);
    EXPECT_GT(*ended, 0);
    owner.close();
    *ended = 0;
  }
}

TEST_F(Destructors, NothingThatAConverterDoesRunsThem) {
  auto ended = std::make_shared<int>();
  litter(js, [ended] { ++*ended; });
  js.make(Steps{[&] {
    runtime.collect_garbage();
    runtime.collect_for({});
    Charge charge(js, 1000);
    EXPECT_TRUE(Context(runtime).try_eval("import('absent')"));
    EXPECT_EQ(*ended, 0);
  }});
  EXPECT_GT(*ended, 0);
}

TEST_F(Destructors, AChargeDoesNotWaitForThoseThatCannotRun) {
  litter(js, [] {});
  Steps steps = {[&] { Charge(js, 1 << 30); }};
  EXPECT_EQ(failure_of([&] { js.make(steps); }), "The script ran out of memory");
}

TEST_F(Destructors, WhatTheyMakeIsNoPartOfAReadOnlyCopy) {
  struct Holder {
    std::vector<Steps> all;
  };
  auto holder = std::make_shared<Holder>();
  holder->all.push_back({[this] { runtime.collect_garbage(); }});
  Class<Holder>(js, "Holder").property("all", &Holder::all);
  js.set("holder", holder);
  litter(js, [this] {
    if (!js.is_closed()) js.get("log").set(0, std::vector{1, 2});
  });
  EXPECT_EQ(run("[Object.isFrozen(holder.all), Object.isFrozen(log[0])]"), "true,false");
  js.close();
}

TEST_F(Destructors, TheyWaitUntilAStopHasEnded) {
  js.set("stop", [this] { runtime.interrupt(); });
  js.set("guard", [this](const Value& action) {
    EXPECT_FALSE(action.try_call({}, {}));
    runtime.collect_garbage();
    return std::make_shared<Window>();
  });
  litter(js, [this] {
    if (!js.is_closed()) {
      EXPECT_EQ(run("log.push(0); 'ran'"), "ran");
    }
  });
  EXPECT_EQ(run("guard(() => { for (stop();;); })"), "The script was interrupted");
  EXPECT_EQ(run("log.length > 40"), "true");
  js.close();
}

TEST_F(Destructors, OneThatIsStoppedLeavesTheRestForLater) {
  auto failures = std::make_shared<int>();
  js.set("collect", [this] { runtime.collect_garbage(); });
  litter(js, [this, failures, is_first = std::make_shared<bool>(true)] {
    if (std::exchange(*is_first, false)) runtime.interrupt();
    if (!js.is_closed() && !js.try_eval("log.push(0)")) ++*failures;
  });
  EXPECT_EQ(run("collect()"), "The script was interrupted");
  EXPECT_EQ(*failures, 1);
  EXPECT_EQ(run("log.length > 40"), "true");
  js.close();
}

TEST(DestructorsOutsideAnyCall, OneMayDestroyTheRuntime) {
  const std::function<void(Runtime&, const Context&)> actions[] = {
      [](Runtime& runtime, const Context&) { runtime.collect_garbage(); },
      [](Runtime&, const Context& js) { EXPECT_NE(failure_of([&] { Charge(js, 1 << 30); }), ""); }};
  for (const auto& action : actions) {
    auto runtime = std::make_unique<Runtime>(Options{.memory_limit = 32 << 20});
    Context js(*runtime);
    litter(js, [&] { runtime.reset(); });
    action(*runtime, js);
    EXPECT_TRUE(js.is_closed());
  }
}

TEST_F(Destructors, AFunctionInAStandardFunctionMayGiveItsCapturesAway) {
  std::vector<std::function<int()>> queue;
  auto make_giver = [&](const Context& context) {
    context.set("later", [&queue](std::function<int()> callback, const Call& call) {
      return call.context().make(std::function<void()>(
          [&queue, callback]() mutable { queue.push_back(std::move(callback)); }));
    });
    context.set("wrap", [](const Value& item, const Call& call) {
      return call.context().make([item] { return item; });
    });
    context.eval("(box => later(() => box()[0])())(wrap([7])); 0");
  };
  make_giver(js);
  make_giver(Context(runtime));
  runtime.collect_garbage();
  ASSERT_EQ(queue.size(), 2U);
  for (const auto& callback : queue) EXPECT_EQ(callback(), 7);
}

TEST_F(Destructors, WhatAFunctionGaveAwayOutlastsTheCellThatTakesItsPlace) {
  std::vector<std::vector<Value>> boxes(200);
  for (auto& box : boxes) box = {js.eval("[7]")};
  runtime.collect_garbage();
  std::vector<std::vector<Value>> taken;
  for (const auto& box : boxes) {
    js.make(std::function<void()>(
        [&taken, own = box]() mutable { taken.push_back(std::move(own)); }))();
  }
  boxes.clear();
  // The functions die young, and cells of every size grow old in their places and die.
  run("for (let i = 0; i < 1e5; i++) globalThis.litter = Array(20).fill(i);"
      "var all = Array.from({ length: 1e5 }, (_, i) => Array(i % 20).fill(i))");
  runtime.collect_garbage();
  run("all.fill(null)");
  runtime.collect_garbage();
  for (const auto& box : taken) EXPECT_EQ(box[0].get(0).as<int>(), 7);
}

}  // namespace
}  // namespace hunch
