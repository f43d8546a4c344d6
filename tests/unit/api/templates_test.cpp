// Classes that are described once for all contexts.
#include "fixture.h"

namespace hunch {
namespace {

struct Animal {
  virtual ~Animal() = default;
  int legs = 4;
};
struct Bird : Animal {
  int wings = 2;
};

class Templates : public ApiTest {
 protected:
  // The first use of each is at once.
  Templates() {
    Runtime elsewhere;
    Context first(elsewhere);
    define_in(first.global());
    EXPECT_EQ(std::exchange(built, ""), "Animal Bird ");
  }
  void define_in(const Value& holder) const {
    animal.define_in(holder);
    bird.define_in(holder);
  }

  std::string built;
  const ClassTemplate<Animal> animal{"Animal", [this](const Class<Animal>& members) {
                                       built += "Animal ";
                                       members.property("legs", &Animal::legs);
                                     }};
  const ClassTemplate<Bird, Animal> bird{"Bird", [this](const Class<Bird, Animal>& members) {
                                           built += "Bird ";
                                           members.constructor<>().property("wings", &Bird::wings);
                                         }};
};

TEST_F(Templates, AClassIsBuiltWhenAScriptNamesIt) {
  define_in(js.global());
  runtime.collect_garbage();
  EXPECT_EQ(built, "");
  EXPECT_EQ(run("[Animal.name, Object.keys(globalThis)]"), "Animal,");
  EXPECT_EQ(built, "Animal ");
  EXPECT_EQ(run("class Crow extends Bird {}; [new Crow().legs, new Bird().wings]"), "4,2");
  EXPECT_EQ(built, "Animal Bird ");
  EXPECT_EQ(failure_of([&] { animal.define_in(js); }),
            "TypeError: The class of Animal is bound already");
}

TEST_F(Templates, AClassIsBuiltWhenAnObjectArrives) {
  Value zoo = js.make_object();
  define_in(zoo);
  js.set("zoo", zoo);
  js.set("find", []() -> std::shared_ptr<Animal> { return std::make_shared<Bird>(); });
  EXPECT_EQ(run("[find().wings, find() instanceof zoo.Animal, Object.keys(zoo)]"),
            "2,true,Animal,Bird");
  EXPECT_EQ(built, "Animal Bird ");
}

TEST_F(Templates, AClassThatIsBuiltForAReadOnlyCopyIsNoPartOfIt) {
  struct Herd {
    std::vector<Animal> animals = {Animal()};
  };
  const ClassTemplate<Animal> tagged("Animal", [](const Class<Animal>& members) {
    members.static_member("tags", std::vector<int>{1});
  });
  for (const Context& context : {Context(runtime), js}) tagged.define_in(context);
  Class<Herd>(js, "Herd").constructor<>().property("animals", &Herd::animals);
  EXPECT_EQ(run("[new Herd().animals, Animal.tags].map(Object.isFrozen)"), "true,false");
}

TEST_F(Templates, AClassWhoseBuildingIsStoppedIsFinishedAtTheNextUse) {
  bool stops = false;
  const ClassTemplate<Animal> slow("Animal", [&](const Class<Animal>& members) {
    members.constructor<>();
    if (std::exchange(stops, false)) {
      runtime.interrupt();
      js.eval("for (;;);");
    }
    members.property("legs", &Animal::legs);
  });
  for (const Context& context : {Context(runtime), js}) slow.define_in(context);
  stops = true;
  EXPECT_EQ(run("Animal"), "The script was interrupted");
  EXPECT_EQ(run("new Animal().legs"), "4");
}

TEST_F(Templates, AClassThatIsFirstNamedAtTheEndOfTheStackIsWhole) {
  const ClassTemplate<Animal> indexed("Animal", [](const Class<Animal>& members) {
    members.constructor<>()
        .indexed([](const Animal&, int index) { return 2 * index; })
        .property("legs", &Animal::legs);
  });
  for (const Context& context : {Context(runtime), js}) indexed.define_in(context);
  EXPECT_EQ(run("const deep = { toString() { try { `${deep}`; } catch { Animal; } return ''; } };"
                "`${deep}`; [new Animal().legs, new Animal()[3]]"),
            "4,6");
}

TEST_F(Templates, AMistakeShowsAtTheFirstUse) {
  const ClassTemplate<Animal> faulty("Animal", [](const auto& members) {
    members.property("legs", &Animal::legs).property("legs", &Animal::legs);
  });
  for (const Context& context : {js, Context(runtime)}) {
    EXPECT_EQ(failure_of([&] { faulty.define_in(context); }),
              "TypeError: The class has a member named legs already");
  }
}

}  // namespace
}  // namespace hunch
