// Which changes break which assumptions, and that ancestries and method tables follow them.
#include <random>

#include "engine_fixture.h"
#include "runtime/events.h"
#include "runtime/optimizer.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/method_table.h"

namespace hunch::internal {
namespace {

using Kind = Assumption::Kind;

Assumption* watch(Runtime& runtime, Kind kind, Object* subject, PropertyKey key) {
  switch (kind) {
    case Kind::Lookup:
      return watch_lookup(runtime, subject, key);
    case Kind::NoElements:
      return watch_no_elements(runtime, subject);
    case Kind::PrototypeChain:
      return watch_prototype_chain(runtime, subject);
    case Kind::NotOverridden:
      return watch_not_overridden(runtime, subject, key);
    default:
      return watch_stable_shape(runtime, subject->shape());
  }
}

constexpr const char* classes = R"(
  class A { m() {} } class B extends A {} class C extends B {}
  var a = A.prototype, b = B.prototype, c = C.prototype, instance = new C;
  var plain = {x: 1, y: 2}, twin = {x: 1, y: 2};
  var dictionary = new C;
  dictionary.p = dictionary.q = 1;
  delete dictionary.q;
)";

struct Case {
  Kind kind;
  const char* subject;  // the key is always `m`
  const char* harmless;
  const char* breaking;
};

constexpr Case cases[] = {
    {Kind::Lookup, "b", "c.m = 1; a.other = 1; a.m = a.m", "a.m = 1"},
    {Kind::Lookup, "c", "Object.prototype.m = 1", "b.m = 1"},
    {Kind::Lookup, "c", "Object.setPrototypeOf(a, null)", "Object.setPrototypeOf(b, null)"},
    {Kind::Lookup, "c", "Object.preventExtensions(a)", "Object.freeze(a)"},
    {Kind::Lookup, "c", "delete b.m", "delete a.m"},
    {Kind::Lookup, "c", "", "Object.defineProperty(a, 'm', {get() {}})"},
    {Kind::Lookup, "plain", "a.m = 1", "Object.prototype.m = 1"},
    {Kind::Lookup, "plain.m = undefined, plain", "plain.m = undefined", "plain.m = 1"},
    {Kind::Lookup, "for (let i = 0; i < 9; i++) a.m = i; c", "a.m = {}", "delete a.m"},
    {Kind::Lookup, "var f = () => () => {}; a.m = f(); a.m = f(); c",
     "for (let i = 0; i < 999; i++) a.m = f()", "a.m = f"},
    {Kind::NoElements, "b", "c[0] = 1; a.m = 1", "a[0] = 1"},
    {Kind::NoElements, "Array.prototype", "[].push(1)", "Array.prototype.push(1)"},
    {Kind::NoElements, "String.prototype", "", "Object.prototype[1e9] = 1"},
    {Kind::NoElements, "b", "", "Object.setPrototypeOf(a, [1])"},
    {Kind::PrototypeChain, "b", "Object.setPrototypeOf(c, null); delete a.m",
     "Object.setPrototypeOf(a, null)"},
    {Kind::NotOverridden, "a", "class D extends C { other() {} } new D().x = 1; a.m = 1",
     "c.m = 1"},
    {Kind::NotOverridden, "a", "plain.m = 1", "instance.m = 1"},
    {Kind::NotOverridden, "a", "dictionary.other = 1", "dictionary.m = 1"},
    {Kind::NotOverridden, "a", "class D extends C {}", "new (class extends D { m = 1; })"},
    {Kind::NotOverridden, "a", "Object.setPrototypeOf(plain, c)",
     "Object.setPrototypeOf({m: 1}, c)"},
    {Kind::NotOverridden, "a", "var low = Object.create(plain); Object.setPrototypeOf(plain, c)",
     "low.m = 1"},
    {Kind::NotOverridden, "a", "var low = Object.create(Object.create(plain)); low.m = 1",
     "Object.setPrototypeOf(plain, c)"},
    {Kind::NotOverridden, "a", "Reflect.construct(Array, [], C)",
     "Reflect.construct(String, [], C)"},
    {Kind::StableShape, "plain", "twin.x = 2; twin[0] = 1", "twin.z = 1"},
    {Kind::StableShape, "plain", "", "delete twin.y"},
    {Kind::StableShape, "plain", "", "delete twin.x"},
    {Kind::StableShape, "plain", "", "Object.create(twin)"},
    {Kind::StableShape, "plain", "", "Object.setPrototypeOf(twin, null)"},
    {Kind::StableShape, "plain", "", "Object.freeze(twin)"},
    {Kind::StableShape, "plain", "", "Object.defineProperty(twin, 'x', {writable: false})"},
};

TEST(Assumptions, AreBrokenByJustWhatAffectsThem) {
  for (const Case& test : cases) {
    SCOPED_TRACE(test.breaking);
    Engine::with([&](Engine& engine) {
      engine.run(classes);
      Object* subject = engine.object(test.subject);
      Assumption* assumption = watch(engine.runtime, test.kind, subject, engine.key("m"));
      ASSERT_NE(assumption, nullptr);
      engine.run(test.harmless);
      engine.collect();
      EXPECT_TRUE(assumption->is_valid() && assumption->still_holds());
      EXPECT_EQ(watch(engine.runtime, test.kind, subject, engine.key("m")), assumption);
      engine.run(test.breaking);
      EXPECT_FALSE(assumption->is_valid());
    });
  }
}

TEST(Assumptions, DescribeThemselves) {
  Engine::with([](Engine& engine) {
    engine.run(classes);
    auto describe_lookup = [&](const char* subject, const char* key) {
      return watch_lookup(engine.runtime, engine.object(subject), engine.key(key))->describe();
    };
    EXPECT_EQ(describe_lookup("a", "m"), "A.prototype.m is unchanged");
    EXPECT_EQ(describe_lookup("B", "create"), "B.create is absent");
    EXPECT_EQ(describe_lookup("Math", "floor"), "Math.floor is unchanged");
    EXPECT_EQ(describe_lookup("globalThis", "plain"), "plain is unchanged");
  });
}

TEST(Assumptions, OfAConstructorLastUntilItsPrototypeIsAssigned) {
  Engine::with([](Engine& engine) {
    auto* function = as<Function>(engine.object("function F() {} F"));
    InstanceShape known = watch_instance_shape(engine.runtime, function);
    EXPECT_EQ(engine.shape("F.other = 1; new F"), known.shape);
    EXPECT_TRUE(known.assumption->is_valid());
    EXPECT_NE(engine.shape("F.prototype = {}; new F"), known.shape);
    EXPECT_FALSE(known.assumption->is_valid());
  });
}

// Compiles nothing, and notes what it is told.
class Listener final : public Optimizer, public Observer {
 public:
  void adopt(FunctionCode*) override {}
  void prepare(FunctionCode* code) override { code->budget = INT32_MAX; }
  void function_is_hot(Function* function) override {}
  CompiledCode* loop_is_hot(Frame* frame) override { return nullptr; }
  void install_finished_code() override {}
  void discard_collected(CompiledCode* code) override {}
  LoopExit enter_loop(CompiledCode* code, Frame* frame) override { HUNCH_UNREACHABLE(); }
  void invalidate(CompiledCode* code, std::string_view reason) override {
    invalidated.push_back(code);
  }

  void on_event(const Event& event) override {
    if (event.kind == EventKind::AssumptionBroken)
      reports.push_back(event.code->name() + ": " + event.reason);
  }
  void on_listing(std::string_view text) override {}

  std::vector<CompiledCode*> invalidated;
  std::vector<std::string> reports;
};

TEST(Assumptions, InvalidateCodeThatNoLongerRefersToThem) {
  Engine::with([](Engine& engine) {
    engine.run(classes);
    // Any cell will do, since only the optimizer looks inside compiled code.
    auto* code = reinterpret_cast<CompiledCode*>(ValueArray::create(engine.runtime, 0));
    watch_lookup(engine.runtime, engine.object("c"), engine.key("m"))->add_dependent(code);
    engine.collect();

    Listener listener;
    engine.runtime.optimizer = &listener;
    engine.runtime.observer = &listener;
    engine.run("(function patch() { a.m = 1; a.m = 2; })()");
    engine.runtime.optimizer = nullptr;
    engine.runtime.observer = nullptr;
    EXPECT_EQ(listener.invalidated, std::vector{code});
    EXPECT_EQ(listener.reports,
              std::vector<std::string>{
                  "patch: assumed that C.prototype.m is unchanged, but the property was assigned"});
  });
}

TEST(BindingHistory, WearsOut) {
  BindingHistory history;
  for (int i = 0; i < 1000; i++)
    EXPECT_FALSE(history.record_assignment(Value::hole(), Value::null()));
  for (int i = 0; i < 4; i++) {
    EXPECT_EQ(history.state(), BindingState::Constant);
    EXPECT_TRUE(history.record_assignment(Value::int32(i), Value::int32(i + 1)));
  }
  EXPECT_EQ(history.state(), BindingState::Anything);
  EXPECT_FALSE(history.record_assignment(Value::int32(0), Value::null()));
}

// Changes a small world of objects at random, and compares all that the engine would tell compiled
// code with a plain walk.
class RandomWorld {
 public:
  RandomWorld(Engine& engine, uint32_t seed)
      : engine_(engine), runtime_(engine.runtime), random_(seed), assumptions_(engine.runtime) {
    engine.run(R"(
      var world = [Object.create(null)];
      for (let i = 1; i < 12; i++) world.push(Object.create(world[i >> 1]));
      var changes = [
        (o, key) => o[key] = () => {},
        (o, key) => o[key] = {},
        (o, key) => delete o[key],
        (o, key) => delete o[key],
        (o, key) => delete o[key],
        (o, key) => Reflect.defineProperty(o, key, {get() {}, configurable: true}),
        (o, key, other) => Reflect.setPrototypeOf(o, other),
        (o, key, other) => Reflect.setPrototypeOf(o, null),
        (o, key, other) => world[world.indexOf(o)] = Object.create(other),
      ];)");
    world_ = engine.object("world");
    changes_ = engine.object("changes");
  }

  void step() {
    Value change = changes_->dense_element(random_() % changes_->elements()->length());
    ASSERT_FALSE(call_function(runtime_, change, {}, {any_object(), any_key().name(), any_object()})
                     .threw());
    if (random_() % 16 == 0) engine_.collect();
    if (random_() % 8 == 0) runtime_.heap.collect(Heap::Collection::Young);
    check_assumptions();
    for (int i = 0; i < 4; i++) {
      check_method_table(any_object(), any_key());
      check_ancestry(any_object(), any_object());
    }
    Kind kinds[] = {Kind::Lookup, Kind::PrototypeChain, Kind::NotOverridden, Kind::NotOverridden};
    if (Assumption* assumption = watch(runtime_, kinds[random_() % 4], any_object(), any_key())) {
      assumptions_.push_back(assumption);
    }
  }

 private:
  Object* any_object() {
    return world_->dense_element(random_() % world_->elements()->length()).as_object();
  }
  PropertyKey any_key() {
    return engine_.key(std::string(1, static_cast<char>('a' + random_() % 4)));
  }

  static bool descends_from(Object* object, Object* prototype) {
    do {
      object = object->shape()->prototype();
    } while (object != nullptr && object != prototype);
    return object != nullptr;
  }

  void check_assumptions() {
    uint32_t kept = 0;
    for (Value value : assumptions_) {
      auto* assumption = value.as<Assumption>();
      if (!assumption->is_valid()) continue;
      assumptions_.set(kept++, value);
      ASSERT_TRUE(assumption->still_holds()) << assumption->describe();
      if (assumption->assumption_kind() != Kind::NotOverridden) continue;
      for (uint32_t i = 0; i < world_->elements()->length(); i++) {
        Object* object = world_->dense_element(i).as_object();
        ASSERT_FALSE(descends_from(object, as<Object>(assumption->subject())) &&
                     object->has_own_property(runtime_, assumption->key()).value());
      }
    }
    assumptions_.truncate(kept);
  }

  void check_method_table(Object* object, PropertyKey key) {
    uint32_t entry = fill_method_table(runtime_, object->shape(), selector_for(runtime_, key));
    if (entry == MethodTable::other) return;
    ASSERT_EQ(entry != MethodTable::missing, object->has_property(runtime_, key).value());
    if (entry == MethodTable::missing) return;
    if ((entry & 7) == MethodTable::in_holder) {
      auto* lookup =
          reinterpret_cast<Lookup*>(heap_base_of(object) + entry - MethodTable::in_holder);
      ASSERT_EQ(lookup->value(), object->get(runtime_, key).value());
      return;
    }
    Value found = (entry & 1) != 0
                      ? object->slot(SlotLocation::from_bits((entry & ~MethodTable::read_only) / 2))
                      : Value::from_bits(heap_base_of(object) + entry);
    ASSERT_EQ(found, object->get(runtime_, key).value());
  }

  void check_ancestry(Object* object, Object* prototype) {
    bool expected = descends_from(object, prototype);
    ASSERT_EQ(inherits_from(runtime_, object, prototype).value(), expected);
    // Only some are made watched, so that others stay on shared shapes.
    if (!prototype->shape()->is_watched()) return;
    uint32_t depth = watch_depth(runtime_, prototype).depth;
    Ancestry* ancestry = ancestry_of(runtime_, object->shape());
    ASSERT_EQ(depth < ancestry->size() && ancestry->at(depth) == prototype, expected);
  }

  Engine& engine_;
  Runtime& runtime_;
  std::mt19937 random_;
  ValueList assumptions_;
  Object* world_;
  Object* changes_;
};

TEST(Hierarchy, AgreesWithAPlainWalkUnderRandomChanges) {
  for (uint32_t seed = 0; seed < 4; seed++) {
    SCOPED_TRACE(seed);
    Engine::with([&](Engine& engine) {
      RandomWorld world(engine, seed);
      for (int i = 0; i < 500 && !testing::Test::HasFailure(); i++) world.step();
    });
  }
}

TEST(MethodTables, ReuseTheSelectorsOfDeadKeysWithoutTheirEntries) {
  Engine::with([](Engine& engine) {
    Runtime& runtime = engine.runtime;
    Shape* shape = engine.shape("var kept = { __proto__: Object.create(null), own: 1 }; kept");
    constexpr uint32_t count = 100;
    for (uint32_t i = 0; i < count; i++) {
      uint32_t selector = selector_for(runtime, engine.key("passing" + std::to_string(i)));
      ASSERT_EQ(fill_method_table(runtime, shape, selector), MethodTable::missing);
    }
    engine.collect();
    uint32_t selector = selector_for(runtime, engine.key("own"));
    EXPECT_LT(selector, count / 2);  // a few keys may linger on the stack
    EXPECT_NE(fill_method_table(runtime, shape, selector), MethodTable::missing);
    engine.collect();
    EXPECT_EQ(selector_for(runtime, engine.key("own")), selector);
  });
}

TEST(Hierarchy, EndsItsAnalysisAboveAVeryLongChain) {
  Engine::with([](Engine& engine) {
    Object* root = engine.object("var root = { key: 1 }, last = root; root");
    auto watch_key = [&] { return watch_not_overridden(engine.runtime, root, engine.key("key")); };
    Assumption* first = watch_key();
    engine.run("for (let i = 0; i < 200; i++) last = { __proto__: last, other: 1 }");
    EXPECT_TRUE(first->is_valid());
    engine.run("for (let i = 0; i < 200; i++) last = { __proto__: last, other: 1 }");
    EXPECT_FALSE(first->is_valid());
    Assumption* second = watch_key();
    engine.run("last.key = 2");
    EXPECT_FALSE(second->is_valid());
    EXPECT_EQ(watch_key(), nullptr);
  });
}

TEST(Hierarchy, HasNoAncestryBelowAProxyOrTooDeep) {
  Engine::with([](Engine& engine) {
    engine.run("function chain(n) { return n === 0 ? null : Object.create(chain(n - 1)); }");
    for (const char* make :
         {"new Proxy({}, {})", "Object.create(Object.create(new Proxy({}, {})))", "chain(258)"}) {
      EXPECT_EQ(ancestry_of(engine.runtime, engine.shape(make)), nullptr) << make;
    }
    EXPECT_EQ(ancestry_of(engine.runtime, engine.shape("chain(257)"))->size(), 256u);
    EXPECT_EQ(watch_depth(engine.runtime, engine.object("chain(256)")).depth, Ancestry::max_depth);
    EXPECT_EQ(watch_depth(engine.runtime, engine.object("chain(257)")).assumption, nullptr);
    EXPECT_EQ(ancestry_of(engine.runtime, engine.runtime.string_shape)->size(), 0u);
  });
}

}  // namespace
}  // namespace hunch::internal
