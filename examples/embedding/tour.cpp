// A function for each part of the interface. The docs quote them.
#include <ctime>
#include <hunch/hunch.hpp>
#include <iostream>
#include <map>
#include <numeric>
#include <stdexcept>

struct Point {
  double x, y;
};

template <>
struct hunch::Converter<Point> {
  static Point from_script(const Value& value) {
    return {value.get("x").as<double>(), value.get("y").as<double>()};
  }
  static Value to_script(const Context& js, const Point& point) {
    return js.make(std::map<std::string, double>{{"x", point.x}, {"y", point.y}});
  }
};

void conversions(hunch::Context js) {
  js.set("mirror", [](Point point) { return Point{-point.x, point.y}; });
  auto left_of = js.eval("point => mirror(point).x").as<std::function<double(Point)>>();
  std::cout << left_of({3, 4}) << '\n';  // -3
}

void buffers(hunch::Context js) {
  auto pixels = std::make_shared<std::vector<uint8_t>>(1024);
  js.set("pixels", js.make_array_buffer(*pixels, pixels));
  js.set("sum",
         [](std::span<const float> items) { return std::reduce(items.begin(), items.end()); });
  js.eval("new Uint8Array(pixels)[0] = sum(Float32Array.of(1, 2, 3))");
  std::cout << int{pixels->front()} << '\n';  // 6
}

struct Widget {
  virtual ~Widget() = default;
  std::string label;
};

struct Button : Widget {
  explicit Button(std::string text) { label = std::move(text); }
  void click() const { on_click(label); }
  std::function<void(std::string)> on_click;
};

void classes(hunch::Context js) {
  hunch::Class<Widget>(js, "Widget").property("label", &Widget::label);
  hunch::Class<Button, Widget>(js, "Button")
      .constructor<std::string>()
      .method("click", &Button::click)
      .method("onClick",
              [](Button& button, std::function<void(std::string)> listener) {
                button.on_click = std::move(listener);
              })
      .trace([](const Button& button, hunch::Tracer& tracer) { tracer.visit(button.on_click); });

  hunch::Value made = js.eval(R"(
    const button = new Button("Save");
    button.onClick(label => { button.label = label + "d" });
    button)");
  auto button = made.as<std::shared_ptr<Button>>();
  button->click();
  std::cout << button->label << '\n';  // Saved
}

void errors(hunch::Context js) {
  js.set("save", [] { throw std::runtime_error("the disk is full"); });
  try {
    js.eval("function quit() { save() }\nquit()", "editor.js");
  } catch (const hunch::Error& error) {
    std::cout << error.position().file << ": " << error.what() << '\n';
  }
}

void promises(hunch::Context js) {
  hunch::Deferred reply(js);
  js.set("ask", [reply] { return reply.promise(); });
  hunch::Value answer = js.eval("(async () => 2 * await ask())()");
  reply.resolve(21);
  std::cout << answer.await().as<int>() << '\n';  // 42
}

struct Library : hunch::ModuleLoader {
  hunch::ModuleSource load(const std::string& name, hunch::ModuleType) override {
    if (name != "units") throw hunch::Error("Error", "There is no module named " + name);
    return {"export const inch = 2.54"};
  }
};

void modules(hunch::Context js) {
  js.set_module_loader(std::make_shared<Library>());
  js.set_console([](hunch::LogLevel, std::string_view text) { std::cout << text << '\n'; });
  js.on_unhandled_rejection([](const hunch::Error& error) { std::cerr << error.report(); });
  js.eval_module("import { inch } from 'units'; console.log(10 * inch)");  // 25.4
}

struct Downloads : hunch::ModuleLoader {
  explicit Downloads(const hunch::Context& context) : js(context) {}
  hunch::ModuleSource load(const std::string& name, hunch::ModuleType) override {
    hunch::Deferred text(js);
    waiting.insert_or_assign(name, text);
    return {.text = "", .later = text.promise()};
  }
  void trace(hunch::Tracer& tracer) const { tracer.visit(waiting); }

  hunch::Context js;
  std::map<std::string, hunch::Deferred> waiting;
};

void late_modules(hunch::Context js) {
  auto downloads = std::make_shared<Downloads>(js);
  js.set_module_loader(downloads);
  hunch::Value exports = js.import_module("answer");
  downloads->waiting.at("answer").resolve("export default 7");
  std::cout << exports.await().get("default").as<int>() << '\n';  // 7
}

struct Counter {
  int next() { return ++count; }
  int count = 0;
};

const hunch::ClassTemplate<Counter> counter_class("Counter",
                                                  [](const hunch::Class<Counter>& members) {
                                                    members.constructor<>().method("next",
                                                                                   &Counter::next);
                                                  });

void templates(hunch::Context js) {
  counter_class.define_in(js);
  std::cout << js.eval("new Counter().next()").as<int>() << '\n';  // 1
}

void polling(hunch::Runtime& runtime) {
  std::clock_t end = std::clock() + CLOCKS_PER_SEC / 50;
  runtime.set_poll_callback([end] { return std::clock() > end; });
  std::cout << hunch::Context(runtime).try_eval("for (;;);").error().what() << '\n';
}

void scripts(hunch::Runtime& runtime) {
  hunch::Context js(runtime);
  hunch::Script counter(js, "var visits = (visits ?? 0) + 1; visits");
  counter.run(js);
  std::cout << counter.run(hunch::Context(runtime)).as<int>() << '\n';  // 1
}

struct Journal {
  explicit Journal(const hunch::Context& js) : charge(js) {}
  void add(const std::string& line) {
    charge.set(charge.bytes() + sizeof(line) + line.size());
    lines.push_back(line);
  }
  hunch::Charge charge;
  std::vector<std::string> lines;
};

void limits() {
  hunch::Runtime runtime({.memory_limit = 8 << 20});
  hunch::Context js(runtime);
  Journal journal(js);
  js.set("note", [&](const std::string& line) { journal.add(line); });
  std::cout << js.try_eval("for (;;) note('again')").error().what() << '\n';
}

int main() {
  hunch::Runtime runtime;
  for (auto* part :
       {conversions, buffers, classes, errors, promises, modules, late_modules, templates}) {
    part(hunch::Context(runtime));
  }
  scripts(runtime);
  limits();
  polling(runtime);
}
