// How long captures, loans and collected objects last.
#include <span>
#include <vector>

#include "fixture.h"

namespace hunch {
namespace {

struct Point {
  double x = 1;
};
struct Entity {
  Point position;
  int health = 3;
};

class Lifetimes : public ApiTest {
 protected:
  Lifetimes() {
    Class<Point>(js, "Point").property("x", &Point::x);
    Class<Entity>(js, "Entity")
        .constructor<>()
        .property("position", &Entity::position)
        .property("health", &Entity::health);
  }

  Entity entity;
};

TEST_F(Lifetimes, ACaptureMayBeMovedOut) {
  std::function<int()> kept;
  js.set("later", [&](std::function<int()> callback) {
    return js.make([&kept, callback]() mutable { kept = std::move(callback); });
  });
  run("later(() => 7)()");
  runtime.collect_garbage();
  EXPECT_EQ(kept(), 7);
}

TEST_F(Lifetimes, AClosureMayPointIntoItsCaptures) {
  std::vector<int> table(100, 7);
  const int* first = table.data();
  js.set("isWhole", [own = std::move(table), first, held = js] { return own.data() == first; });
  js.set("count", [all = std::vector<std::unique_ptr<int>>(2)]() mutable { return all.size(); });
  EXPECT_EQ(run("[isWhole(), count()]"), "true,2");
}

TEST_F(Lifetimes, WhatACopyConstructorTakesFromElsewhereStaysTheHosts) {
  struct Mirror {
    explicit Mirror(const Value* own_source) : source(own_source) {}
    Mirror(const Mirror& other) : source(other.source), value(*source) {}
    const Value* source;
    Value value;
  };
  Value held = js.eval("[7]");
  js.make([mirror = Mirror(&held)] {});
  runtime.collect_garbage();
  EXPECT_EQ(held.to_string(), "7");
}

TEST_F(Lifetimes, AResultMayBePartOfWhatIsLent) {
  EXPECT_EQ(js.eval("e => (kept = e).position").as<std::function<Point(Entity&)>>()(entity).x, 1);
  EXPECT_TRUE(run("kept.health").starts_with("TypeError"));
}

TEST_F(Lifetimes, ALoanOfAMemberDoesNotExtendThatOfTheWhole) {
  std::optional<Loan> member;
  {
    Loan whole(js, entity);
    js.set("e", whole);
    run("var p = e.position");
    member.emplace(js, entity.position);
  }
  EXPECT_TRUE(run("e.health").starts_with("TypeError"));
  EXPECT_EQ(run("p.x"), "1");
  member.reset();
  EXPECT_TRUE(run("p.x").starts_with("TypeError"));
}

TEST_F(Lifetimes, AMemberIsLentAsLongAsItsWhole) {
  Loan whole(js, entity);
  js.set("e", whole);
  js.eval("() => { kept = e.position }")(std::ref(entity.position));
  EXPECT_EQ(run("kept.x"), "1");
}

TEST_F(Lifetimes, ALoanMayEndWhileALaterArgumentIsConverted) {
  std::optional<Loan> loan(std::in_place, js, entity);
  js.set("e", *loan);
  js.set("despawn", [&] { loan.reset(); });
  js.set("hit", [](Entity& target, const std::vector<int>& blows) { target.health -= blows[0]; });
  EXPECT_EQ(run("hit(e, Object.defineProperty([], 0, { get: () => (despawn(), 1) }))"),
            "TypeError: #<Entity> is no longer lent (argument 1 of hit)");
  EXPECT_EQ(entity.health, 3);
}

TEST_F(Lifetimes, AWeakPointerDoesNotFindACollectedObject) {
  struct Button {
    std::function<void()> on_click;
  };
  Class<Button>(js, "Button")
      .constructor<>()
      .property("onClick", &Button::on_click)
      .trace([](const Button& button, Tracer& tracer) { tracer.visit(button.on_click); });
  std::vector<std::weak_ptr<Button>> watched;
  js.set("watch", [&](const std::shared_ptr<Button>& button) { watched.push_back(button); });
  js.set("fire", [&] {
    std::erase_if(watched, [](const auto& button) { return button.expired(); });
    for (const auto& button : watched) button.lock()->on_click();
    return watched.size();
  });
  run("var all = Array.from({length: 20}, () => Object.assign(new Button, {onClick() {}}));"
      "all.forEach(button => watch(button))");
  runtime.collect_garbage();
  EXPECT_EQ(run("all.fill(null); var ballast = [];"
                "while (fire() == 20 && ballast.length < 500) ballast.push(new ArrayBuffer(1e6));"
                "fire() < 20"),
            "true");
}

TEST_F(Lifetimes, AnObjectThatTurnsOutToBeOfASubclassKeepsItsWrapper) {
  struct Padding {
    int unused = 0;
  };
  struct Hero : Padding, Entity {
    int level = 9;
  };
  auto hero = std::make_shared<Hero>();
  js.set("early", std::shared_ptr<Entity>(hero));
  run("early.note = 'noted'");
  Class<Hero, Entity>(js, "Hero").property("level", &Hero::level);
  js.set("late", hero);
  js.set("again", std::shared_ptr<Entity>(hero));
  EXPECT_EQ(run("[early === late, again === late, early instanceof Hero, early.level, early.health,"
                " late.note]"),
            "true,true,true,9,3,noted");
  run("early = late = again = null");
  std::weak_ptr<Hero> watcher = std::exchange(hero, nullptr);
  runtime.collect_garbage();
  EXPECT_TRUE(watcher.expired());
}

TEST_F(Lifetimes, ANewObjectIsKnownAgainAtOnce) {
  js.set("copy", [](const Entity& original) { return original; });
  js.set("same", [](std::shared_ptr<Entity> given) { return given; });
  EXPECT_EQ(run("let all = 0; for (let i = 0; i < 1e5; i++) {"
                "  const made = i % 2 ? new Entity : copy(new Entity);"
                "  if (i % 1000 < 2) all += same(made) === made } all"),
            "200");
}

}  // namespace
}  // namespace hunch
