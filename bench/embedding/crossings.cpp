// What it costs to cross between host and script, in Hunch and in QuickJS.
#include <hunch/hunch.hpp>

#include "timing.h"

namespace {

constexpr const char* sources = R"(
  function script_add(a, b) { return a + b }
  function call_host(count) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum = host_add(sum, 2);
    return sum;
  }
  function call_method(count) {
    const adder = new Adder;
    let sum = 0;
    for (let i = 0; i < count; i++) sum = adder.add(sum, 2);
    return sum;
  })";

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

void compare_calls() {
  constexpr int calls = 500'000;
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  js.set("host_add", [](int a, int b) { return a + b; });
  hunch::Class<Adder>(js, "Adder").constructor<>().method("add", &Adder::add);
  js.eval(sources);

  JSRuntime* quickjs = JS_NewRuntime();
  JSContext* context = JS_NewContext(quickjs);
  JSValue global = JS_GetGlobalObject(context);
  JS_SetPropertyStr(context, global, "host_add", JS_NewCFunction(context, quickjs_add, "add", 2));
  JS_FreeValue(context, quickjs_eval(context, sources));
  JSValue their_add = JS_GetPropertyStr(context, global, "script_add");
  JSValue their_loop = JS_GetPropertyStr(context, global, "call_host");
  auto call_theirs = [&](JSValue function, int first) {
    JSValue arguments[] = {JS_NewInt32(context, first), JS_NewInt32(context, 2)};
    return take_int(context, JS_Call(context, function, JS_UNDEFINED, 2, arguments));
  };

  hunch::Value our_add = js.get("script_add");
  print_row("Host calls script",
            time_steps(calls, [&](int sum) { return our_add(sum, 2).as<int>(); }), "QuickJS",
            time_steps(calls, [&](int sum) { return call_theirs(their_add, sum); }));

  double function = time_each(calls, js.get("call_host").as<std::function<int(int)>>());
  double method = time_each(calls, js.get("call_method").as<std::function<int(int)>>());
  double plain = time_steps(calls, [](int sum) { return plain_add(sum, 2); });
  print_row("Script calls a typed function", function, "QuickJS",
            time_each(calls, [&](int count) { return call_theirs(their_loop, count); }));
  print_row("Script calls a typed function", function, "a plain C call", plain);
  print_row("Script calls a bound method", method, "a plain C call", plain);

  for (JSValue value : {their_add, their_loop, global}) JS_FreeValue(context, value);
  JS_FreeContext(context);
  JS_FreeRuntime(quickjs);
}

}  // namespace

int main() {
  std::printf("%-36s %10s %10s %6s\n", "Nanoseconds of processor time", "Hunch", "Other", "Ratio");
  compare_fresh_contexts();
  compare_calls();
  compare_data();
}
