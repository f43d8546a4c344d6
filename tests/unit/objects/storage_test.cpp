// How objects are stored, which scripts can tell only by speed and memory.
#include "engine_fixture.h"

namespace hunch::internal {
namespace {

constexpr const char* helpers = R"(
  function fill(object, count, key = (i) => "k" + i) {
    for (let i = 0; i < count; i++) object[key(i)] = i;
    return object;
  }
  function after(object, change) { change(object); return object; }
  function closure() { return function () {}; }
  closure();
)";

TEST(Shapes, AreSharedByObjectsThatWereMadeAlike) {
  Engine::with([](Engine& engine) {
    engine.run(helpers);
    for (const char* make : {
             "fill({}, 30)",
             "Object.freeze({a: 1, b: 2})",
             "Object.seal(fill({}, 20))",
             "Object.preventExtensions({a: 1})",
             "Object.defineProperty({a: 1, b: 2}, 'a', {enumerable: false})",
             "Object.setPrototypeOf({a: 1}, Math)",
             "after(fill({}, 3), (o) => delete o.k2)",
             "after(closure(), (f) => f.extra = 1)",
             "Object.freeze([1, 2])",
         }) {
      Object* first = engine.object(make);
      engine.collect();
      EXPECT_EQ(first->shape(), engine.shape(make)) << make;
      EXPECT_FALSE(first->shape()->is_private()) << make;
    }
  });
}

TEST(Shapes, ArePrivateToDictionariesAndWatchedObjects) {
  Engine::with([](Engine& engine) {
    engine.run(helpers);
    for (const char* make : {"fill({}, 100)", "after(fill({}, 3), (o) => delete o.k0)"}) {
      EXPECT_TRUE(engine.shape(make)->is_private()) << make;
      EXPECT_FALSE(engine.shape(make)->is_watched()) << make;
    }
    for (const char* make : {"(class {})", "after(function () {}, (f) => f.extra = 1)",
                             "after(closure(), (F) => new F)", "after({}, Object.create)"}) {
      EXPECT_TRUE(engine.shape(make)->is_watched()) << make;
    }
  });
}

TEST(Shapes, AreRenewedOnlyForChangesThatACacheCouldNotice) {
  Engine::with([](Engine& engine) {
    engine.run(helpers);
    Object* map = engine.object("fill({}, 100)");
    Shape* shape = map->shape();
    shape->note_cached(false);
    map->define_directly(engine.key("added"), Value::null());
    EXPECT_EQ(map->shape(), shape);
    EXPECT_TRUE(map->delete_property(engine.runtime, engine.key("k1"), OnRefusal::Throw).value());
    EXPECT_NE(map->shape(), shape);

    shape = map->shape();
    shape->note_cached(true);
    EXPECT_TRUE(map->delete_property(engine.runtime, engine.key("k2"), OnRefusal::Throw).value());
    EXPECT_EQ(map->shape(), shape);
    map->define_directly(engine.key("k1"), Value::null());
    EXPECT_NE(map->shape(), shape);
  });
}

TEST(Shapes, StayLazyUntilALazyKeyIsNeeded) {
  Engine::with([](Engine& engine) {
    engine.run("function f() {} f.call(); f.missing; f.bind(null)();");
    EXPECT_TRUE(engine.shape("f")->has_lazy_properties());
    engine.run("f.name");
    EXPECT_FALSE(engine.shape("f")->has_lazy_properties());
  });
}

TEST(Constructors, LearnHowManySlotsTheirObjectsNeed) {
  Engine::with([](Engine& engine) {
    engine.run(R"(
      class Base { a = 1; }
      class Derived extends Base { b = 2; c = 3; }
      function Tree(depth) {
        this.left = depth > 0 ? new Tree(depth - 1) : null;
        this.right = null;
      }
      var early = new Derived;
      for (let i = 0; i < 100; i++) new Base, new Derived, new Tree(20);)");
    EXPECT_EQ(engine.shape("new Base")->layout().inline_slots, 1u);
    EXPECT_EQ(engine.shape("new Derived")->layout().inline_slots, 3u);
    EXPECT_EQ(engine.shape("new Tree(0)")->layout().inline_slots, 2u);
    EXPECT_EQ(engine.shape("new Derived"), engine.shape("early"));
  });
}

TEST(Elements, AreSparseOnlyWhereThatPays) {
  const std::pair<const char*, bool> cases[] = {
      {"new Array(2e6)", false},
      {"new Array(4e9)", true},
      {"fill([], 5000, (i) => i + 1)", false},
      {"fill([], 20000, (i) => 19999 - i)", false},
      {"fill([], 100, (i) => i * 1000)", true},
      {"fill({}, 5000, (i) => i * 2)", false},
      {"Object.freeze([1, 2, 3])", false},
      {"Object.defineProperty([1, 2], 0, {writable: false})", true},
      {"after(fill([], 2, (i) => i * 1e9), (a) => a.length = 0)", false},
      {"after({}, (q) => { for (let i = 0; i < 9000; i++) q[i] = i, delete q[i - 3]; })", true},
  };
  Engine::with([&](Engine& engine) {
    engine.run(helpers);
    for (auto [make, is_sparse] : cases) {
      EXPECT_EQ(engine.object(make)->has_flags(Object::Sparse), is_sparse) << make;
    }
  });
}

TEST(Elements, ThatAreThinStayDenseUntilManyAreKept) {
  Engine::with([](Engine& engine) {
    engine.run(helpers);
    auto is_sparse = [&](const char* make) {
      return engine.object(make)->has_flags(Object::Sparse);
    };
    EXPECT_FALSE(is_sparse("({200: 'OK', 404: 'Not Found'})"));
    engine.run("var kept = Array.from({length: 2000}, () => ({404: 0}))");
    EXPECT_TRUE(is_sparse("({404: 0})"));

    engine.run("var rows = Array.from({length: 600}, () => fill([], 1, () => 999).fill(0))");
    EXPECT_FALSE(is_sparse("fill([], 1, () => 999)"));

    engine.run("kept.fill(0)");
    engine.collect();
    EXPECT_FALSE(is_sparse("({404: 0})"));
  });
}

TEST(Buffers, ThatAreResizedOftenShedTheirDeadViews) {
  Engine::with([](Engine& engine) {
    engine.run(R"(const buffer = new ArrayBuffer(0, {maxByteLength: 5000});
                  var first = new Uint8Array(buffer);
                  var second = new Uint8Array(buffer);
                  for (let i = 1; i <= 5000; i++) buffer.resize(i), new Uint8Array(buffer);)");
    // What the loop allocates is too little to cause one.
    EXPECT_GT(engine.runtime.heap.statistics().young_collections, 5u);
    EXPECT_EQ(engine.run("first.length + second.length").as_number(), 10000);
  });
}

TEST(Elements, LoseTheirFrontWithoutMoving) {
  Engine::with([](Engine& engine) {
    engine.run(helpers);
    auto* array = as<Array>(engine.object("fill([], 1000, (i) => i)"));
    const Value* third = array->elements()->data() + 2;
    array->remove_front(1);
    engine.collect();
    array->remove_front(1);
    EXPECT_EQ(array->elements()->data(), third);
    EXPECT_EQ(array->length(), 998u);
  });
}

size_t memory_kept_by(const std::string& script) {
  size_t kept = 0;
  Engine::with([&](Engine& engine) {
    engine.collect();
    size_t before = engine.runtime.limits().memory_used();
    engine.run(script);
    engine.collect();
    engine.collect();
    kept = std::max(engine.runtime.limits().memory_used(), before) - before;
  });
  return kept;
}

TEST(Memory, IsLinearInTheLengthOfAChain) {
  EXPECT_LT(memory_kept_by(R"(
      var chain = [{found: 1}];
      for (let i = 0; i < 5000; i++) {
        const next = Object.create(chain[i]);
        chain.push(next);
        next.found, next.missing;
      })"),
            5000 * 1024u);
}

TEST(Memory, OfDeadShapesAndAssumptionsIsReclaimed) {
  for (const char* body : {"({})['k' + i] = 1", "({})['k' + i]", "new (class extends Error {})",
                           "new (class { m() {} })().toString"}) {
    EXPECT_LT(memory_kept_by(fmt::format("for (let i = 0; i < 20000; i++) {};", body)),
              1536 * 1024u)
        << body;
  }
}

}  // namespace
}  // namespace hunch::internal
