// Bound objects keep their identity, their state and their owner.
#include <map>
#include <set>
#include <vector>

#include "fixture.h"

namespace hunch {
namespace {

struct Vector {
  void scale(double factor) { x *= factor; }
  double length() const { return x; }
  double x = 0;
};

struct Node {
  Node() { alive++; }
  explicit Node(double x) : Node() { position.x = x; }
  Node(const Node&) = delete;
  ~Node() { alive--; }

  static inline int alive = 0;
  Vector position;
  const Vector origin = {1};
  std::vector<Vector> path = {{2}};
  std::map<std::string, std::vector<int>> scores = {{"a", {1}}};
  std::set<int> tags;
  std::shared_ptr<Node> child;
  std::vector<std::shared_ptr<Node>> children;
  std::function<int()> on_click;
};

class Objects : public ApiTest {
 protected:
  Objects() : ApiTest({.memory_limit = 16 << 20}) { bind(js); }

  void bind(const Context& context) {
    Class<Vector>(context, "Vector")
        .constructor<>()
        .property("x", &Vector::x)
        .method("scale", &Vector::scale)
        .method("length", &Vector::length);
    Class<Node>(context, "Node")
        .constructor<double>()
        .constructor<>()
        .property("position", &Node::position)
        .property("origin", &Node::origin)
        .property("path", &Node::path)
        .property("scores", &Node::scores)
        .property("tags", &Node::tags)
        .property("child", &Node::child)
        .property("children", &Node::children)
        .property("onClick", &Node::on_click)
        .trace([](const Node& node, Tracer& tracer) {
          tracer.visit(node.on_click);
          tracer.visit(node.child);
          tracer.visit(node.children);
        });
    context.set("attach", [this](std::shared_ptr<Node> node) { scene.push_back(std::move(node)); });
  }
  int alive_after_collection() {
    runtime.collect_garbage();
    return Node::alive;
  }
  static std::shared_ptr<Node> without_owning(Node& node) {
    return {&node, [](Node*) {}};
  }

  std::vector<std::shared_ptr<Node>> scene;
};

TEST_F(Objects, StateLastsWhileTheHostHoldsTheObject) {
  run("class Spinner extends Node { #speed = 3; speed() { return this.#speed } }"
      "var notes = new WeakMap, give = change => { const n = new Node; change(n); attach(n) };"
      "attach(new Spinner); give(n => n.tag = 4); give(n => n[0] = 5); give(n => notes.set(n, 6));"
      "give(n => n.position.tag = 7);"
      "for (let i = 0; i < 1e6; i++) globalThis.garbage = [i]");
  runtime.collect_garbage();
  js.set("all", scene);
  EXPECT_EQ(run("[all[0].speed(), all[1].tag, all[2][0], notes.get(all[3]), all[4].position.tag]"),
            "3,4,5,6,7");
  run("all = null");
  scene.clear();
  EXPECT_EQ(alive_after_collection(), 0);
}

TEST_F(Objects, AHeldObjectKeepsNoContextAndNoPlainWrapper) {
  Weak global;
  {
    Context request(runtime);
    bind(request);
    request.eval("attach(new (class extends Node {}))");
    global = Weak(request.global());
  }
  Weak plain(js.make(scene[0]));
  runtime.collect_garbage();
  EXPECT_FALSE(global.lock());
  EXPECT_FALSE(plain.lock());
  EXPECT_EQ(scene[0].use_count(), 1);
}

TEST_F(Objects, AnOwningPointerKeepsWhatCameWithoutOneBefore) {
  auto node = std::make_shared<Node>(5);
  Value keep = js.eval("node => { globalThis.kept = node; globalThis.part = node.position }");
  for (int i = 0; i < 200'000; i++) keep(without_owning(*node));
  js.set("player", std::move(node));
  EXPECT_EQ(run("attach(kept); kept === player"), "true");
  run("kept = player = null");
  EXPECT_EQ(alive_after_collection(), 1);
  EXPECT_EQ(run("var x = part.x; part = null; x"), "5");
  EXPECT_EQ(alive_after_collection(), 1);
  scene.clear();
  EXPECT_EQ(alive_after_collection(), 0);
}

TEST_F(Objects, AMemberIsAReferenceThatKeepsItsOwner) {
  EXPECT_EQ(run("var node = new Node(2), part = node.position; part.x++; node.position.scale(2);"
                "[node.position.x, part === node.position]"),
            "6,true");
  run("node = null");
  EXPECT_EQ(alive_after_collection(), 1);
  auto part = js.get("part").as<std::shared_ptr<Vector>>();
  run("part = null");
  EXPECT_EQ(alive_after_collection(), 1);
  EXPECT_EQ(part->x, 6);
  part.reset();
  EXPECT_EQ(alive_after_collection(), 0);
}

TEST_F(Objects, AWriteThatWouldBeLostIsAnError) {
  js.set("node", std::make_shared<Node>());
  js.set("fixed", std::make_shared<const Node>(4));
  for (const char* write :
       {"node.origin.x = 5", "node.origin.scale(2)", "fixed.position.x = 5",
        "node.path.push(new Vector)", "node.path[0].x = 5", "node.scores.b = []",
        "node.scores.a[0] = 5", "node.tags.add(1)", "attach(fixed)"}) {
    EXPECT_TRUE(run(std::string("'use strict';") + write).starts_with("TypeError")) << write;
  }
  expect_outcomes({
      {"[node.origin.length(), fixed.position.x, node.path[0].x]", "1,4,2"},
      {"node.path = [...node.path, node.origin]; node.path.map(v => v.x)", "2,1"},
      {"node.children = [new Node]; node.children[0].position.x = 3; node.children[0].position.x",
       "3"},
      {"node.child = new Node; node.child = null; node.onClick = node.onClick; node.child", "null"},
  });
}

TEST_F(Objects, CyclesThroughChildrenAreFreed) {
  run("var all = Array.from({length: 50}, (_, i) => {"
      "  const dialog = new Node(i), panel = new Node, button = new Node;"
      "  dialog.child = panel; panel.children = [button, button]; panel.tag = 'kept';"
      "  button.onClick = i % 2 ? () => (button, dialog.position.x) : () => dialog.position.x;"
      "  return dialog })");
  EXPECT_EQ(alive_after_collection(), 150);
  EXPECT_EQ(run("[all[7].child.children[0].onClick(), all[8].child.tag]"), "7,kept");
  run("attach(all[9].child.children[0]); all = null");
  EXPECT_EQ(alive_after_collection(), 3);
  EXPECT_EQ(scene[0]->on_click(), 9);
  scene.clear();
  EXPECT_EQ(alive_after_collection(), 0);
}

TEST_F(Objects, ACycleThroughAChildThatNoScriptHasSeenIsFreed) {
  auto parent = std::make_shared<Node>(8);
  parent->child = std::make_shared<Node>();
  parent->child->on_click =
      js.eval("node => () => node.position.x")(parent).as<std::function<int()>>();
  js.set("parent", std::move(parent));
  EXPECT_EQ(alive_after_collection(), 2);
  EXPECT_EQ(js.get("parent").as<std::shared_ptr<Node>>()->child->on_click(), 8);
  run("parent = null");
  EXPECT_EQ(alive_after_collection(), 0);
}

TEST_F(Objects, APropertyNeedsNoHook) {
  struct Link : Node {
    Value note;
    std::map<int, std::shared_ptr<Link>> others;
  };
  Weak global;
  {
    Context guest(runtime);
    Class<Link>(guest, "Link")
        .constructor<>()
        .property("note", &Link::note)
        .property("others", &Link::others)
        .property("onClick", &Link::on_click);
    guest.eval(
        "var first = new Link; first.note = first;"
        "first.others = new Map([[1, Object.assign(new Link, {onClick: () => first ? 7 : 0})]])");
    EXPECT_EQ(alive_after_collection(), 2);
    EXPECT_EQ(outcome_of(guest, "first.note.others.get(1).onClick()"), "7");
    global = Weak(guest.global());
  }
  EXPECT_EQ(alive_after_collection(), 0);
  EXPECT_FALSE(global.lock());
}

TEST_F(Objects, AHookThatReportsACopyLosesNothing) {
  struct Box {
    Value item;
  };
  Class<Box>(js, "Box")
      .constructor<>()
      .property("item", &Box::item)
      .trace([](const Box& box, Tracer& tracer) {
        const std::vector<Value> copies(2, box.item);
        tracer.visit(copies);
      });
  run("var box = new Box; box.item = [1]");
  runtime.collect_garbage();
  EXPECT_EQ(run("box.item"), "1");
}

TEST_F(Objects, ALentObjectCannotBeKept) {
  Value use = js.eval("node => { node.position.x++; kept = node; part = node.position }");
  {
    Node node;
    use(std::ref(node));
    use.as<std::function<void(Node&)>>()(node);
    EXPECT_EQ(node.position.x, 2);
    EXPECT_THROW(use(std::cref(node)), Error);

    std::optional<Loan> first(std::in_place, js, node);
    Loan second(js, node);
    js.set("lent", *first);
    first.reset();
    EXPECT_EQ(run("lent.position.x"), "2");
    EXPECT_TRUE(run("attach(lent)").starts_with("TypeError: #<Node> is only lent"));
  }
  runtime.collect_garbage();
  for (const char* late : {"kept.child", "part.x", "lent.position"}) {
    EXPECT_NE(run(late).find("is no longer lent"), std::string::npos) << late;
  }

  auto owned = std::make_shared<Node>();
  {
    Loan loan(js, *owned);
    js.set("owned", owned);
  }
  use(std::ref(*owned));
  EXPECT_EQ(run("[kept === owned, part.x]"), "true,1");
}

TEST_F(Objects, ASecondFunctionOfOneNameIsAnOverload) {
  struct Shape {};
  struct Circle : Shape {};
  Class<Shape> shape(js, "Shape");
  shape.constructor<>()
      .method("take", [](Shape&, double) { return "double"; })
      .method("take", [](Shape&, int) { return "int"; })
      .method("take", [](Shape&, std::string_view, std::optional<bool>) { return "text"; })
      .method("take", [](Shape&, const std::vector<int>&) { return "list"; })
      .method("take", [](Shape&, const Shape&) { return "shape"; })
      .method("take", [](Shape&, const Circle&) { return "circle"; })
      .static_member("make", [] { return 0; })
      .static_member("make", [](const Call& call) { return call.size(); });
  Class<Circle, Shape>(js, "Circle").constructor<>();
  js.set("sign", Overloads([](bool) { return "bool"; }, [](const Value&) { return "any"; }));
  expect_outcomes({
      {"[new Node(5).position.x, new Node().position.x]", "5,0"},
      {"var s = new Shape; [1, 1.5, 'a', [1], s, new Circle].map(x => s.take(x))",
       "int,double,text,list,shape,circle"},
      {"[Shape.make(), Shape.make(0, 0), sign(true), sign(1), sign.name]", "0,2,bool,any,sign"},
      {"new Node('5')", "TypeError: No overload of Node takes (\"5\")"},
  });
  EXPECT_EQ(failure_of([&] { shape.constructor<>(); }),
            "TypeError: Shape is bound already with the same parameters");
  EXPECT_THROW(shape.property("take", [](const Shape&) { return 0; }), Error);
}

TEST_F(Objects, KeysAndIterationMayBeComputed) {
  struct Row {
    std::vector<int> cells = {1, 2};
    std::map<std::string, int> extras;
  };
  Class<Row> members(js, "Row");
  members.constructor<>()
      .property("length", [](const Row& row) { return row.cells.size(); })
      .indexed([](const Row& row, size_t index) { return row.cells.at(index); })
      .named([](Row& row, const std::string& name) { return row.extras[name]; },
             [](Row& row, const std::string& name, int value) { row.extras[name] = 2 * value; })
      .iterable([](const Row& row) { return row.cells; });
  expect_outcomes({
      {"var row = new Row; row.size = 4; [row[1], row.size, row.length, ...row]", "2,8,2,1,2"},
      {"[String(row), row instanceof Object, Row.prototype[0], Object.keys(row)]",
       "[object Object],true,,"},
      {"row[0] = 5", "TypeError: Cannot assign to read only property '0'"},
      {"var sum = 0; for (let i = 0; i < 1e4; i++) sum += row[i & 1]; sum", "15000"},
  });
  struct Table {};
  Class<Table>(js, "Table").constructor<>().iterable([](const Table&) {
    return std::map<std::string, int>{{"a", 1}, {"b", 2}};
  });
  EXPECT_EQ(run("[...new Table].join(' ')"), "a,1 b,2");
  EXPECT_EQ(failure_of([&] { members.indexed([](const Row&, int) { return 0; }); }),
            "TypeError: Row has `indexed` already");
  EXPECT_THROW(members.named([](const Row&, const std::string&) { return 0; }), Error);
  EXPECT_THROW(members.iterable([](const Row& row) { return row.cells; }), Error);
}

TEST_F(Objects, ScriptsOverrideVirtualFunctions) {
  struct Shape : Node {
    virtual ~Shape() = default;
    virtual int area() const { return 1; }
  };
  struct ScriptedShape : Shape, Overridable {
    int area() const override {
      std::optional<Value> method = find_override("area");
      return method ? (*method)().as<int>() : Shape::area();
    }
  };
  Class<Shape>(js, "Shape")
      .factory([] { return std::make_shared<ScriptedShape>(); })
      .method("area", &Shape::area);
  js.set("areaOf", [](const Shape& shape) { return shape.area(); });
  run("class Frame extends Shape { area() { return super.area() + (this.inner ? areaOf(this.inner) "
      ": 10) } }"
      "class Double extends Frame { area() { return 2 * super.area() } }");
  auto shape =
      js.eval("Object.assign(new Double, {inner: new Frame})").as<std::shared_ptr<Shape>>();
  EXPECT_EQ(run("areaOf(new Shape)"), "1");
  EXPECT_EQ(alive_after_collection(), 2);
  for (int i = 0; i < 5000; i++) ASSERT_EQ(shape->area(), 24);
  shape.reset();
  EXPECT_EQ(alive_after_collection(), 0);
}

TEST_F(Objects, APlugInFindsAClassByItsOwnKey) {
  detail::TypeKey own_key = detail::type_key<Node>;
  auto node = std::make_shared<Node>();
  EXPECT_EQ(detail::require_object(js.make(node), {&own_key, true}), node.get());
}

TEST_F(Objects, ClassesMayBeCallableOrVariadicOrInANamespace) {
  struct Curve {
    double operator()(double x) const { return x * static_cast<double>(points); }
    size_t points = 0;
  };
  js.set("function_", Curve{2});
  js.set("geometry", js.make_object());
  Class<Curve>(js.get("geometry"), "Curve")
      .factory([](const Call& call) { return std::make_shared<Curve>(Curve{call.size()}); })
      .method("at", &Curve::operator())
      .method("add", [](Curve& curve, const Call& call) { return curve.points += call.size(); });
  js.set("object", Curve{3});
  EXPECT_EQ(run("[function_(1), object.at(1), new geometry.Curve(0, 0).add(0), typeof Curve]"),
            "2,3,3,undefined");
}

}  // namespace
}  // namespace hunch
