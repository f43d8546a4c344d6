// What bound objects cost, and the properties of scripts' objects.
#include "engines.h"

namespace {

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

void bind_their_vector(Engines& both) {
  JSContext* context = both.context;
  JSClassDef definition = {"Vector", [](JSRuntime*, JSValue value) { delete vector_in(value); }};
  JS_NewClass(JS_GetRuntime(context), JS_NewClassID(&vector_class), &definition);
  JSCFunction* add = [](JSContext* own, JSValue self, int, JSValue* arguments) {
    return quickjs_vector(own, vector_in(self)->add(*vector_in(arguments[0])));
  };
  JSCFunction* x = [](JSContext* own, JSValue self, int, JSValue*) {
    return JS_NewFloat64(own, vector_in(self)->x);
  };
  JSCFunction* construct = [](JSContext* own, JSValue, int, JSValue* arguments) {
    Vector vector;
    JS_ToFloat64(own, &vector.x, arguments[0]);
    return quickjs_vector(own, vector);
  };
  JSValue prototype = JS_NewObject(context);
  JS_SetPropertyStr(context, prototype, "add", JS_NewCFunction(context, add, "add", 1));
  JSAtom name = JS_NewAtom(context, "x");
  JS_DefinePropertyGetSet(context, prototype, name, JS_NewCFunction(context, x, "x", 0),
                          JS_UNDEFINED, 0);
  JS_FreeAtom(context, name);
  JS_SetClassProto(context, vector_class, prototype);
  both.set_their("Vector",
                 JS_NewCFunction2(context, construct, "Vector", 1, JS_CFUNC_constructor, 0));
}

void compare_bound_objects(Engines& both) {
  constexpr int count = 100'000;
  hunch::Class<Vector>(both.js, "Vector")
      .constructor<double>()
      .method("add", &Vector::add)
      .property("x", &Vector::x);
  bind_their_vector(both);
  both.eval("var one = new Vector(1), two = new Vector(2)");
  both.compare_in_loop("Script reads a bound property", count, "two.x");
  both.compare_in_loop("A method makes a bound object", count, "one.add(one).x");
  both.compare_in_loop("Script constructs a bound object", count, "new Vector(2).x");
}

void compare_properties(Engines& both) {
  constexpr int count = 100'000;
  const hunch::Context& js = both.js;
  JSContext* context = both.context;
  both.eval("var record = {id: 1, name: 2, size: 3}, list = [1, 2, 3]");
  hunch::Value ours = js.get("record");
  hunch::Value our_list = js.get("list");
  hunch::Value key = js.make_key("name");
  JSValue theirs = both.their("record");
  JSValue their_list = both.their("list");
  JSAtom atom = JS_NewAtom(context, "name");

  Engines::compare(
      "Host reads a property by text", count, [&] { return ours.get("name").as<int>(); },
      [&] { return take_int(context, JS_GetPropertyStr(context, theirs, "name")); });
  Engines::compare(
      "Host reads a property by key", count, [&] { return ours.get(key).as<int>(); },
      [&] { return take_int(context, JS_GetProperty(context, theirs, atom)); });
  Engines::compare(
      "Host reads an element", count, [&] { return our_list.get(1).as<int>(); },
      [&] { return take_int(context, JS_GetPropertyUint32(context, their_list, 1)); });
  auto write = [](const hunch::Value& holder, const auto& name) {
    holder.set(name, 2);
    return 2;
  };
  Engines::compare(
      "Host writes a property by text", count, [&] { return write(ours, "name"); },
      [&] { return 2 * JS_SetPropertyStr(context, theirs, "name", JS_NewInt32(context, 2)); });
  Engines::compare(
      "Host writes a property by key", count, [&] { return write(ours, key); },
      [&] { return 2 * JS_SetProperty(context, theirs, atom, JS_NewInt32(context, 2)); });
  Engines::compare(
      "Host writes an element", count, [&] { return write(our_list, 1); },
      [&] { return 2 * JS_SetPropertyUint32(context, their_list, 1, JS_NewInt32(context, 2)); });
  JS_FreeAtom(context, atom);

  const char* columns[] = {"id", "price", "count", "weight", "rank"};
  auto our_row = [&] {
    hunch::Value row = js.make_object();
    for (const char* column : columns) row.set(column, 2);
    return 2;
  };
  auto their_row = [&] {
    JSValue row = JS_NewObject(context);
    for (const char* column : columns)
      JS_SetPropertyStr(context, row, column, JS_NewInt32(context, 2));
    JS_FreeValue(context, row);
    return 2;
  };
  Engines::compare("Host makes an object of five numbers", 20'000, our_row, their_row);
}

}  // namespace

void compare_objects() {
  Engines both;
  compare_bound_objects(both);
  compare_properties(both);
}
