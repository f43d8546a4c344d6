// A context of each engine, with the same scripts, and the rows that compare them.
#pragma once

#include <hunch/hunch.hpp>
#include <string>
#include <vector>

#include "timing.h"

class Engines {
 public:
  Engines() = default;
  Engines(const Engines&) = delete;
  ~Engines() {
    for (JSValue value : held_) JS_FreeValue(context, value);
    JS_FreeContext(context);
    JS_FreeRuntime(quickjs_);
  }

  void eval(const char* source) const {
    js.eval(source);
    JS_FreeValue(context, quickjs_eval(context, source));
  }
  // The result lasts as long as the engines do.
  JSValue their(const char* source) { return held_.emplace_back(quickjs_eval(context, source)); }
  void set_their(const char* name, JSValue value) {
    JS_SetPropertyStr(context, their("globalThis"), name, value);
  }
  void define_their(const char* name, JSCFunction* function) {
    set_their(name, JS_NewCFunction(context, function, name, 1));
  }

  // Each step returns two.
  template <typename Ours, typename Theirs>
  static void compare(const std::string& name, int count, Ours ours, Theirs theirs) {
    print_row(name.c_str(), time_steps(count, [&](int sum) { return sum + ours(); }), "QuickJS",
              time_steps(count, [&](int sum) { return sum + theirs(); }));
  }
  // Scripts evaluate the expression in a loop. It gives two.
  void compare_in_loop(const std::string& name, int count, const std::string& expression) {
    std::string source =
        "count => { let sum = 0; while (count--) sum += " + expression + "; return sum }";
    JSValue loop = their(source.c_str());
    print_row(name.c_str(), time_each(count, js.eval(source).as<std::function<int(int)>>()),
              "QuickJS", time_each(count, [&](int steps) {
                JSValue argument = JS_NewInt32(context, steps);
                return take_int(context, JS_Call(context, loop, JS_UNDEFINED, 1, &argument));
              }));
  }

 private:
  hunch::Runtime runtime_;
  JSRuntime* quickjs_ = JS_NewRuntime();
  std::vector<JSValue> held_;

 public:
  hunch::Context js{runtime_};
  JSContext* context = JS_NewContext(quickjs_);
};

void compare_objects();
void compare_data();
