// What it costs to cross between host and script, in Hunch and in QuickJS.
#include "engines.h"

namespace {

struct Adder {
  int add(int a, int b) const { return a + b; }
};

// A real call, which the compiler can neither inline nor remove.
[[gnu::noinline]] int plain_add(int a, int b) {
  asm volatile("" : "+r"(a), "+r"(b) : : "memory");
  return a + b;
}

int quickjs_fresh_context(JSRuntime* runtime) {
  JSContext* context = JS_NewContext(runtime);
  int result = take_int(context, quickjs_eval(context, "1+1"));
  JS_FreeContext(context);
  return result;
}

JSValue quickjs_add(JSContext* context, JSValue, int, JSValue* arguments) {
  int32_t a = 0;
  int32_t b = 0;
  if (JS_ToInt32(context, &a, arguments[0]) || JS_ToInt32(context, &b, arguments[1])) {
    return JS_EXCEPTION;
  }
  return JS_NewInt32(context, a + b);
}

void compare_fresh_contexts() {
  hunch::Runtime runtime;
  JSRuntime* quickjs = JS_NewRuntime();
  print_row(
      "Fresh context, 1+1",
      time_steps(500, [&](int sum) { return sum + hunch::Context(runtime).eval("1+1").as<int>(); }),
      "QuickJS", time_steps(500, [&](int sum) { return sum + quickjs_fresh_context(quickjs); }));
  JS_FreeRuntime(quickjs);

  auto ours = [](int sum) {
    hunch::Runtime fresh;
    return sum + hunch::Context(fresh).eval("1+1").as<int>();
  };
  auto theirs = [](int sum) {
    JSRuntime* fresh = JS_NewRuntime();
    sum += quickjs_fresh_context(fresh);
    JS_FreeRuntime(fresh);
    return sum;
  };
  print_row("Fresh runtime and context, 1+1", time_steps(50, ours), "QuickJS",
            time_steps(50, theirs));
}

void compare_calls_of_scripts() {
  Engines both;
  JSContext* context = both.context;
  auto compare = [&](const char* name, int count, const char* source, auto ours, auto theirs) {
    hunch::Value our_function = both.js.eval(source);
    JSValue their_function = both.their(source);
    Engines::compare(
        name, count, [&] { return ours(our_function); }, [&] { return theirs(their_function); });
  };
  compare(
      "Host calls script", 200'000, "(a, b) => a + b",
      [](const hunch::Value& add) { return add(1, 1).as<int>(); },
      [&](JSValue add) {
        JSValue arguments[] = {JS_NewInt32(context, 1), JS_NewInt32(context, 1)};
        return take_int(context, JS_Call(context, add, JS_UNDEFINED, 2, arguments));
      });
  compare(
      "Host constructs", 50'000, "(class { constructor(x) { this.x = x } })",
      [](const hunch::Value& point) { return point.construct(2).get("x").as<int>(); },
      [&](JSValue point) {
        JSValue two = JS_NewInt32(context, 2);
        JSValue made = JS_CallConstructor(context, point, 1, &two);
        int x = take_int(context, JS_GetPropertyStr(context, made, "x"));
        JS_FreeValue(context, made);
        return x;
      });
  compare(
      "Host catches an error", 2'000, "() => { throw new Error('no') }",
      [](const hunch::Value& fail) { return int(fail.try_call({}, {}).error().message().size()); },
      [&](JSValue fail) {
        JS_Call(context, fail, JS_UNDEFINED, 0, nullptr);
        JSValue error = JS_GetException(context);
        JSValue message = JS_GetPropertyStr(context, error, "message");
        int length = take_int(context, JS_GetPropertyStr(context, message, "length"));
        for (JSValue value : {message, error}) JS_FreeValue(context, value);
        return length;
      });
  Engines::compare(
      "Host evaluates 1+1", 5'000, [&] { return both.js.eval("1+1").as<int>(); },
      [&] { return take_int(context, quickjs_eval(context, "1+1")); });
}

void compare_calls_of_the_host() {
  constexpr int calls = 100'000;
  Engines both;
  both.js.set("add", [](int a, int b) { return a + b; });
  both.js.set("addAny",
              [](const hunch::Call& call) { return call[0].as<int>() + call[1].as<int>(); });
  both.js.set("addEither", hunch::Overloads([](int a, int b) { return a + b; },
                                            [](const std::string& text) { return text; }));
  for (const char* name : {"add", "addAny", "addEither"}) both.define_their(name, quickjs_add);
  both.js.set("fail", []() -> hunch::Result<void> { return hunch::Error("TypeError", "no"); });
  both.define_their("fail", [](JSContext* context, JSValue, int, JSValue*) {
    return JS_ThrowTypeError(context, "no");
  });
  both.eval("function survive() { try { fail() } catch { return 2 } }");

  both.compare_in_loop("Script calls a typed function", calls, "add(1, 1)");
  both.compare_in_loop("Script calls one that takes a Call", calls, "addAny(1, 1)");
  both.compare_in_loop("Script calls an overload", calls, "addEither(1, 1)");
  both.compare_in_loop("Script catches the host's error", 2'000, "survive()");

  hunch::Class<Adder>(both.js, "Adder").constructor<>().method("add", &Adder::add);
  hunch::Value loop = both.js.eval(
      "(count, adder = new Adder, sum = 0) => { while (count--) sum = adder.add(sum, 2); return "
      "sum }");
  print_row("Script calls a bound method", time_each(calls, loop.as<std::function<int(int)>>()),
            "a plain C call", time_steps(calls, [](int sum) { return plain_add(sum, 2); }));
}

}  // namespace

int main() {
  std::printf("%-36s %10s %10s %6s\n", "Nanoseconds of processor time", "Hunch", "Other", "Ratio");
  compare_fresh_contexts();
  compare_calls_of_scripts();
  compare_calls_of_the_host();
  compare_objects();
  compare_data();
}
