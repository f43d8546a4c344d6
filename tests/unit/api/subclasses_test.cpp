// Hierarchies that begin in C++ and go on in scripts.
#include <vector>

#include "fixture.h"

namespace hunch {
namespace {

struct Task {
  virtual ~Task() = default;
  virtual int run(int) { return -1; }
};
struct Actor : Task {};
struct ScriptedActor : Actor, Overridable {
  int run(int depth) override {
    std::optional<Value> method = find_override("run");
    return method ? (*method)(depth).as<int>() : Actor::run(depth);
  }
};

class Subclasses : public ApiTest {
 protected:
  Subclasses() {
    Class<Task>(js, "Task").method("run", &Task::run);
    Class<Actor, Task>(js, "Actor").factory([this] {
      auto made = std::make_shared<ScriptedActor>();
      if (on_spawn) on_spawn(made);
      return made;
    });
    js.set("start", [](Task& task, int depth) { return task.run(depth); });
    js.set("asTask", [](std::shared_ptr<Task> task) { return task; });
  }

  std::function<void(std::shared_ptr<Actor>)> on_spawn;
};

TEST_F(Subclasses, OnlyACallOfTheBoundMethodSkipsTheOverride) {
  expect_outcomes({
      {"var a = new class extends Actor { run() { return 7 } };"
       "function run() { return start(a, 0) } run()",
       "7"},
      {"start(new class extends Actor { run(d) { return d && 1 + start(this, d - 1) } }, 3)", "3"},
      {"start(new class extends Actor { run(d) { return [0].map(() => super.run(d))[0] } }, 0)",
       "-1"},
      {"var plain = new Actor; plain.run(0); plain.run = () => 5; start(plain, 0)", "5"},
  });
}

TEST_F(Subclasses, AnObjectIsTheSameThroughAPointerToItsBase) {
  EXPECT_EQ(run("var a = new class extends Actor {}; asTask(a) === a"), "true");

  struct Padding {
    int unused = 0;
  };
  struct Base {
    int number = 1;
  };
  struct Derived : Padding, Base {};
  std::shared_ptr<Base> kept;
  Class<Base>(js, "Base").property("number", &Base::number);
  Class<Derived, Base>(js, "Derived").constructor<>();
  js.set("keep", [&](std::shared_ptr<Base> object) { return kept = std::move(object); });
  js.set("kept", [&] { return kept; });
  EXPECT_EQ(run("var d = new Derived; d.tag = 2; keep(d) === d"), "true");
  run("d = null");
  runtime.collect_garbage();
  EXPECT_EQ(run("[kept() instanceof Derived, kept().number, kept().tag]"), "true,1,2");
}

TEST_F(Subclasses, AFactoryMayShowItsObjectFirst) {
  on_spawn = js.eval("actor => { globalThis.seen = actor }").as<decltype(on_spawn)>();
  EXPECT_EQ(run("class P extends Actor { run() { return 7 } }"
                "var p = new P; [p === seen, p instanceof P, start(p, 0)]"),
            "true,true,7");
}

}  // namespace
}  // namespace hunch
