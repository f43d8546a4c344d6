// What it costs to move objects, properties and arrays between host and script.
#include <hunch/hunch.hpp>
#include <vector>

#include "timing.h"

namespace {

constexpr int item_count = 1000;

constexpr const char* sources = R"(
  var numbers = Array.from({length: 1000}, (_, i) => i + 0.5);
  var record = {name: 2};
  function add_vectors(count) {
    let a = zero;
    for (let i = 0; i < count; i++) a = a.add(two);
    return a.x();
  })";

struct Vector {
  Vector add(const Vector& other) const { return {x + other.x, y + other.y}; }
  double x = 0;
  double y = 0;
};

JSClassID vector_class = 0;

Vector* vector_in(JSValue value) { return static_cast<Vector*>(JS_GetOpaque(value, vector_class)); }

JSValue quickjs_vector(JSContext* context, const Vector& vector) {
  JSValue object = JS_NewObjectClass(context, static_cast<int>(vector_class));
  JS_SetOpaque(object, new Vector(vector));
  return object;
}

void bind_vector(JSContext* context, JSValue global) {
  JSClassDef definition = {"Vector", [](JSRuntime*, JSValue value) { delete vector_in(value); }};
  JS_NewClass(JS_GetRuntime(context), JS_NewClassID(&vector_class), &definition);
  JSCFunction* add = [](JSContext* own, JSValue self, int, JSValue* arguments) {
    return quickjs_vector(own, vector_in(self)->add(*vector_in(arguments[0])));
  };
  JSCFunction* x = [](JSContext* own, JSValue self, int, JSValue*) {
    return JS_NewFloat64(own, vector_in(self)->x);
  };
  JSValue prototype = JS_NewObject(context);
  JS_SetPropertyStr(context, prototype, "add", JS_NewCFunction(context, add, "add", 1));
  JS_SetPropertyStr(context, prototype, "x", JS_NewCFunction(context, x, "x", 0));
  JS_SetClassProto(context, vector_class, prototype);
  JS_SetPropertyStr(context, global, "zero", quickjs_vector(context, {0, 0}));
  JS_SetPropertyStr(context, global, "two", quickjs_vector(context, {2, 2}));
}

// The step handles `item_count` items, and returns how many that was.
template <typename Step>
double time_items(Step step) {
  return time_steps(100, [&](int sum) { return sum + 2 * static_cast<int>(step()) / item_count; }) /
         item_count;
}

void compare_arrays(const hunch::Context& js, JSContext* context, JSValue global) {
  hunch::Value ours = js.get("numbers");
  JSValue theirs = JS_GetPropertyStr(context, global, "numbers");
  auto read_theirs = [&] {
    std::vector<double> items(item_count);
    for (uint32_t i = 0; i < item_count; i++) {
      JS_ToFloat64(context, &items[i], JS_GetPropertyUint32(context, theirs, i));
    }
    return items.size();
  };
  print_row("Array to vector, an element",
            time_items([&] { return ours.as<std::vector<double>>().size(); }), "QuickJS",
            time_items(read_theirs));
  JS_FreeValue(context, theirs);

  auto items = ours.as<std::vector<double>>();
  auto write_theirs = [&] {
    JSValue array = JS_NewArray(context);
    for (uint32_t i = 0; i < item_count; i++) {
      JS_SetPropertyUint32(context, array, i, JS_NewFloat64(context, items[i]));
    }
    int length = take_int(context, JS_GetPropertyStr(context, array, "length"));
    JS_FreeValue(context, array);
    return length;
  };
  print_row("Vector to array, an element",
            time_items([&] { return js.make(items).get("length").as<int>(); }), "QuickJS",
            time_items(write_theirs));
}

void compare_properties(const hunch::Context& js, JSContext* context, JSValue global) {
  constexpr int reads = 100'000;
  hunch::Value ours = js.get("record");
  hunch::Value key = js.make_key("name");
  JSValue theirs = JS_GetPropertyStr(context, global, "record");
  JSAtom atom = JS_NewAtom(context, "name");
  print_row("Property by text",
            time_steps(reads, [&](int sum) { return sum + ours.get("name").as<int>(); }), "QuickJS",
            time_steps(reads, [&](int sum) {
              return sum + take_int(context, JS_GetPropertyStr(context, theirs, "name"));
            }));
  print_row("Property by key",
            time_steps(reads, [&](int sum) { return sum + ours.get(key).as<int>(); }), "QuickJS",
            time_steps(reads, [&](int sum) {
              return sum + take_int(context, JS_GetProperty(context, theirs, atom));
            }));
  JS_FreeAtom(context, atom);
  JS_FreeValue(context, theirs);
}

}  // namespace

void compare_data() {
  hunch::Runtime runtime;
  hunch::Context js(runtime);
  hunch::Class<Vector>(js, "Vector")
      .method("add", &Vector::add)
      .method("x", [](const Vector& vector) { return vector.x; });
  js.set("zero", Vector{0, 0});
  js.set("two", Vector{2, 2});
  js.eval(sources);

  JSRuntime* quickjs = JS_NewRuntime();
  JSContext* context = JS_NewContext(quickjs);
  JSValue global = JS_GetGlobalObject(context);
  bind_vector(context, global);
  JS_FreeValue(context, quickjs_eval(context, sources));

  constexpr int objects = 100'000;
  JSValue their_loop = JS_GetPropertyStr(context, global, "add_vectors");
  print_row("A method makes a bound object",
            time_each(objects, js.get("add_vectors").as<std::function<int(int)>>()), "QuickJS",
            time_each(objects, [&](int count) {
              JSValue argument = JS_NewInt32(context, count);
              return take_int(context, JS_Call(context, their_loop, JS_UNDEFINED, 1, &argument));
            }));
  compare_arrays(js, context, global);
  compare_properties(js, context, global);

  for (JSValue value : {their_loop, global}) JS_FreeValue(context, value);
  JS_FreeContext(context);
  JS_FreeRuntime(quickjs);
}
