// A game whose behaviours are script classes. The game owns them, and lends them the world.
#include <hunch/hunch.hpp>
#include <iostream>
#include <vector>

struct Vector {
  double x = 0;
  double y = 0;
};

struct World {
  Vector gravity = {0, -10};
  int bounces = 0;
};

struct Actor {
  virtual ~Actor() = default;
  virtual void update(World&, double) {}
  Vector position;
};

struct ScriptedActor : Actor, hunch::Overridable {
  void update(World& world, double seconds) override {
    if (auto method = find_override("update")) (*method)(std::ref(world), seconds);
  }
};

int main() {
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  std::vector<std::shared_ptr<Actor>> scene;

  hunch::Class<Vector>(js, "Vector").property("x", &Vector::x).property("y", &Vector::y);
  hunch::Class<World>(js, "World")
      .property("gravity", &World::gravity)
      .property("bounces", &World::bounces);
  hunch::Class<Actor>(js, "Actor")
      .factory([] { return std::make_shared<ScriptedActor>(); })
      .property("position", &Actor::position);
  js.set("spawn", [&](std::shared_ptr<Actor> actor) { scene.push_back(std::move(actor)); });

  js.eval(R"(
    class Ball extends Actor {
      speed = 0;
      update(world, seconds) {
        this.speed += world.gravity.y * seconds;
        this.position.y += this.speed * seconds;
        if (this.position.y > 0) return;
        this.position.y = 0;
        this.speed = 5;
        world.bounces++;
      }
    }
    for (const height of [5, 20]) {
      const ball = new Ball();
      ball.position.y = height;
      spawn(ball);
    })");

  World world;
  for (int frame = 0; frame < 160; frame++) {
    for (const auto& actor : scene) actor->update(world, 1.0 / 64);
  }
  std::cout << world.bounces << " bounces\n";
}
