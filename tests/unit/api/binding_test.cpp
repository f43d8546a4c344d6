// Typed functions and bound classes: in the interpreter, in compiled code, and under stress.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <stdexcept>

#include "hunch/hunch.hpp"

namespace hunch {
namespace {

struct Padding {
  virtual ~Padding() = default;
  long unused = 0;
};

struct Figure {
  virtual ~Figure() = default;
  virtual double area() const noexcept = 0;
  std::string name = "figure";
  const int sides = 4;
};

// Its `Figure` is not at its start.
struct Square : Padding, Figure {
  explicit Square(double length) : side(length) {}
  double area() const noexcept override { return side * side; }
  void grow(double factor) { side *= factor; }
  double side;
};

struct Button {
  std::function<int()> on_click;
  Value tag;
  std::function<void()> on_destroy;
  ~Button() {
    if (on_destroy) on_destroy();
  }
};

struct Log : Observer {
  void on_event(const Event& event) override {
    text += std::string(to_string(event.kind)) + " " + event.reason + "\n";
  }
  bool has(std::string_view part) const { return text.find(part) != std::string::npos; }
  std::string text;
};

class Binding : public testing::TestWithParam<Options> {
 protected:
  Binding() {
    runtime.set_observer(&log);
    Class<Figure>(js, "Figure")
        .method("area", &Figure::area)
        .property("name", &Figure::name)
        .property("sides", &Figure::sides);
    Class<Square, Figure>(js, "Square")
        .constructor<double>()
        .method("grow", &Square::grow)
        .property("side", &Square::side)
        .static_member("unit", [] { return Square(1); });
    Class<Button>(js, "Button")
        .factory([this] {
          auto button = std::make_shared<Button>();
          buttons.push_back(button);
          return button;
        })
        .method("listen",
                [](Button& button, std::function<int()> f) { button.on_click = std::move(f); })
        .property("tag", &Button::tag)
        .trace([](const Button& button, Tracer& tracer) {
          tracer.visit(button.on_click);
          tracer.visit(button.tag);
        });
  }

  // The result, or the error.
  std::string run(const std::string& source) {
    Result<Value> result = js.try_eval(source);
    return result ? result->to_string() : result.error().what();
  }
  // Enough calls to compile a function.
  std::string many() const { return GetParam().jit == Jit::On ? "20000" : "20"; }
  bool compiles() const { return GetParam().jit != Jit::Off && js.get("hot").is_compiled(); }

  Log log;
  std::vector<std::weak_ptr<Button>> buttons;
  Runtime runtime{GetParam()};
  Context js{runtime};
};

INSTANTIATE_TEST_SUITE_P(Modes, Binding,
                         testing::Values(Options{.jit = Jit::Off}, Options{.jit = Jit::On},
                                         Options{.jit = Jit::Eager},
                                         Options{.jit = Jit::Eager, .stress_gc = true},
                                         Options{.jit = Jit::Eager, .stress_deopt = true}));

TEST_P(Binding, ArgumentsAndResultsAreChecked) {
  js.set("byte", [](uint8_t value) { return value; });
  js.set("twice", [](uint64_t value) { return value * 2; });
  js.set("huge", [] { return UINT64_MAX; });
  js.set("odd_nan", [] { return std::bit_cast<double>(~uint64_t{0}); });
  js.set("flip", [](bool truth) { return !truth; });
  js.set("tail", [](std::string_view text) { return text.substr(1); });
  js.set("copy", [](std::map<std::string, int> map) { return map; });
  js.set("apply", [](const std::function<int(int)>& function) { return function(20); });
  js.set("same", [](std::function<void()> function) { return function; });
  js.set("length", [](const std::vector<Value>& items) { return items.size(); });
  js.set("refuse", []() -> Result<int> { return Error("RangeError", "no"); });
  js.set("nine", [](int a, double b, int c, int d, int e, int f, int g, int h, int i) {
    return a + b + c + d + e + f + g + h + i;
  });
  js.set("eight", [](int a, double b, int c, int d, int e, int f, bool g, int h) {
    return a + b + c + d + e + f + g + h;
  });
  const std::pair<std::string, std::string> cases[] = {
      {"byte(255)", "255"},
      {"byte(256)", "RangeError: 256 is not an integer from 0 to 255 (argument 1 of byte)"},
      {"byte(1.5)", "RangeError: 1.5 is not an integer from 0 to 255 (argument 1 of byte)"},
      {"byte()", "TypeError: undefined is not a number (argument 1 of byte)"},
      {"twice(2 ** 40)", "2199023255552"},
      {"twice(-1)",
       "RangeError: -1 is not an integer from 0 to 9007199254740991 (argument 1 of twice)"},
      {"huge()", "RangeError: 18446744073709552000 is not an integer from 0 to 9007199254740991"},
      {"odd_nan()", "NaN"},
      {"flip(false)", "true"},
      {"flip(0)", "TypeError: 0 is not a boolean (argument 1 of flip)"},
      {"tail('a string that is too long for a small buffer').length", "43"},
      {"JSON.stringify(copy({b: 1, ['__proto__']: 2}))", R"({"__proto__":2,"b":1})"},
      {"copy(new Map)", "TypeError: #<Map> is not a plain object (argument 1 of copy)"},
      {"apply(x => x + 1)", "21"},
      {"apply(x => 'x')", "TypeError: \"x\" is not a number"},
      {"same(f) === f", "true"},
      {"length(Array(4e9))",
       "RangeError: The array is too sparse to convert (argument 1 of length)"},
      {"refuse()", "RangeError: no"},
      {"nine(1, .5, 2, 3, 4, 5, 6, 7, 8)", "36.5"},
      {"eight(1, .5, 20, 300, 4000, 50000, true, 600000)", "654322.5"},
  };
  for (const auto& [call, expected] : cases) {
    run("var f = () => " + call);
    for (int i = 0; i < 4; i++) EXPECT_EQ(run("f()"), expected) << call;
  }
}

TEST_P(Binding, AHotCallIsDirectAndSurvivesAWrongArgument) {
  js.set("add", [](int a, int b) { return a + b; });
  run("function hot(x) { return add(x, 1) + 1 }");
  std::string warm = "for (let i = 0; i < " + many() + "; i++) hot(i); hot(1)";
  EXPECT_EQ(run(warm), "3");
  if (compiles()) {
    EXPECT_TRUE(log.has("inlined add: a direct call of the host")) << log.text;
  }
  // The first round leaves the compiled code, and the second runs what replaces it.
  for (int round = 0; round < 2; round++) {
    EXPECT_EQ(run("hot('1')"), "TypeError: \"1\" is not a number (argument 1 of add)");
    EXPECT_TRUE(run("hot(0.5)").starts_with("RangeError"));
    EXPECT_EQ(run("hot(new Float64Array([7])[0])"), "9");
    EXPECT_EQ(run("hot(-0)"), "2");
    EXPECT_EQ(run(warm), "3");
  }
  EXPECT_EQ(run("add = () => 10; hot(1)"), "11");
}

TEST_P(Binding, AHotCallMayThrowAndCallBack) {
  js.set("check", [](int x, const Value& callback) {
    if (x % 7 == 0) throw std::runtime_error("seventh");
    return callback(x).as<int>();
  });
  run("var calls = 0, step = 1, count = x => (calls++, 1);"
      "function hot(x, f) { try { return check(x, f) + step } catch (e) { return e.message.length "
      "} }");
  EXPECT_EQ(run("var sum = 0, n = 7 * " + many() +
                " / 4;"
                "for (let i = 0; i < n; i++) sum += hot(i, count);"
                "[sum / n * 7 > 18.9 && sum / n * 7 < 19.1, calls * 7 / 6 === n]"),
            "true,true");
  EXPECT_EQ(run("hot(1, () => { step = 100; return 1 })"), "101");
}

TEST_P(Binding, AHotCallCannotSwallowAnInterrupt) {
  js.set("swallow", [&](bool stops) {
    if (!stops) return;
    runtime.interrupt();
    EXPECT_FALSE(js.try_eval("for (;;);"));
  });
  run("var after = 0; function hot(stops) { swallow(stops); after = stops }"
      "for (let i = 0; i < " +
      many() + "; i++) hot(false)");
  EXPECT_EQ(run("hot(true)"), "The script was interrupted");
  EXPECT_EQ(run("[after, hot(false)]"), "false,");
}

TEST_P(Binding, ClassesAreOrdinaryClasses) {
  js.set("area_of", [](const Figure& figure) { return figure.area(); });
  const std::pair<std::string, std::string> cases[] = {
      {"var s = new Square(2); s.grow(1.5); [s.side, s.area(), area_of(s)]", "3,9,9"},
      {"s.name = 'mine'; s.side = 1; s.sides = 5; [s.name, s.area(), s.sides]", "mine,1,4"},
      {"[s instanceof Figure, s.constructor.name, Object.getPrototypeOf(Square) === Figure]",
       "true,Square,true"},
      {"Square.unit().area()", "1"},
      {"class Tile extends Square { #id = 7; constructor() { super(3) } area() { return "
       "super.area() "
       "+ this.#id } } [new Tile().area(), area_of(new Tile)]",
       "16,9"},
      {"Square(1)", "TypeError: Class constructor Square cannot be invoked without 'new'"},
      {"new Figure", "TypeError: Only the host can make a Figure"},
      {"new Square('1')", "TypeError: \"1\" is not a number (argument 1 of Square)"},
      {"area_of(null)", "TypeError: null is not an instance of Figure (argument 1 of area_of)"},
      {"Object.create(s).area()",
       "TypeError: #<Square> is not an instance of Figure (this of area)"},
      {"Reflect.construct(Button, [], Square).grow(1)",
       "TypeError: #<Square> is not an instance of Square (this of grow)"},
  };
  for (const auto& [source, expected] : cases) EXPECT_EQ(run(source), expected) << source;
}

TEST_P(Binding, AnObjectKeepsItsIdentityAndItsOwnClass) {
  std::shared_ptr<Figure> figure = std::make_shared<Square>(2);
  js.set("first", figure);
  js.set("second", std::static_pointer_cast<Square>(figure));
  EXPECT_EQ(run("first.grow(2); first === second"), "true");
  EXPECT_EQ(js.get("first").as<std::shared_ptr<Figure>>(), figure);
  EXPECT_EQ(figure->area(), 16);
  EXPECT_FALSE(attempt([&] { Context(runtime).set("unbound", figure); }));
}

TEST_P(Binding, ManySubclassesShareOneDirectCall) {
  run("var all = Array.from({length: 12}, (_, i) => new (class extends Square {})(i));"
      "function hot(figure) { return figure.area() }");
  EXPECT_EQ(run("for (let i = 0; i < " + many() + "; i++) hot(all[i % 12]); hot(all[5])"), "25");
  if (GetParam().jit == Jit::On && compiles()) {
    EXPECT_TRUE(log.has("inlined area: a direct call of the host")) << log.text;
    EXPECT_TRUE(log.has("assumed")) << log.text;
  }
  EXPECT_EQ(run("all[5].constructor.prototype.area = () => -1; hot(all[5])"), "-1");
  EXPECT_TRUE(
      run("hot(Object.setPrototypeOf(new Button, Square.prototype))").starts_with("TypeError"));
}

// A stale word on the stack may keep the odd object alive, so this counts.
TEST_P(Binding, ACycleThroughATracedObjectIsCollected) {
  run("var all = []; for (let i = 0; i < 20; i++) {"
      "  const button = new Button; button.tag = {button, i}; button.listen(() => button.tag.i);"
      "  all.push(button) }");
  std::shared_ptr<Button> held = buttons[2].lock();
  std::string farewell;
  buttons[3].lock()->on_destroy = [&] { farewell = run("'may run' + ' script'"); };
  run("all = all[1]");
  runtime.collect_garbage();
  EXPECT_GE(std::ranges::count_if(buttons, &std::weak_ptr<Button>::expired), 17);
  EXPECT_EQ(farewell, "may run script");
  EXPECT_EQ(buttons[1].lock()->on_click(), 1);
  EXPECT_EQ(held->on_click(), 2);
  held.reset();
  runtime.collect_garbage();
  EXPECT_TRUE(buttons[2].expired());
}

TEST_P(Binding, BuffersAreSharedWithoutACopy) {
  auto numbers = std::make_shared<std::vector<double>>(4, 1.0);
  std::span bytes(reinterpret_cast<uint8_t*>(numbers->data()), 32);
  js.set("buffer", js.make_array_buffer(bytes, numbers));
  js.set("sum", [](std::span<const double> items, const std::vector<int>&) {
    return std::accumulate(items.begin(), items.end(), 0.0);
  });
  EXPECT_EQ(run("var view = new Float64Array(buffer); view[1] = 5; sum(view, [])"), "8");
  EXPECT_EQ((*numbers)[1], 5);
  EXPECT_EQ(run("sum(new Int8Array(8), [])"),
            "TypeError: Expected Float64Array, but got #<Int8Array>");
  EXPECT_EQ(run("var moved, list = Object.defineProperty([], 0, {get() {"
                "  moved = new Float64Array(buffer.transfer(16)); return 0 }});"
                "[sum(view, list), moved]"),
            "0,1,5");
  runtime.collect_garbage();
  EXPECT_EQ(numbers.use_count(), 1);
}

}  // namespace
}  // namespace hunch
