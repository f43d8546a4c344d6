// What calls cost through the C interface, in Hunch and in QuickJS.
#include "pair.h"

namespace {

constexpr const char* source = R"(
  function script_add(a, b) { return a + b }
  function script_throw() { throw new Error('no') }
  function Point(x) { this.x = x }
  function call_host(count) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum = host_add(sum, 2);
    return sum;
  }
  function call_with_text(count) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += host_echo('a few words').length - 9;
    return sum;
  }
  function call_method(count) {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += two.x();
    return sum;
  }
  function add_vectors(count) {
    let a = zero;
    for (let i = 0; i < count; i++) a = a.add(two);
    return a.x();
  }
  function catch_host(count) {
    let sum = 0;
    for (let i = 0; i < count; i++) try { host_throw() } catch { sum += 2 }
    return sum;
  })";

napi_value our_add(napi_env env, napi_callback_info info) {
  size_t count = 2;
  napi_value arguments[2];
  napi_get_cb_info(env, info, &count, arguments, nullptr, nullptr);
  return make_int(env, int_of(env, arguments[0]) + int_of(env, arguments[1]));
}

JSValue their_add(JSContext* context, JSValue, int, JSValue* arguments) {
  int32_t a = 0;
  int32_t b = 0;
  JS_ToInt32(context, &a, arguments[0]);
  JS_ToInt32(context, &b, arguments[1]);
  return JS_NewInt32(context, a + b);
}

napi_value our_echo(napi_env env, napi_callback_info info) {
  size_t count = 1;
  napi_value text = nullptr;
  char bytes[64];
  napi_get_cb_info(env, info, &count, &text, nullptr, nullptr);
  napi_get_value_string_utf8(env, text, bytes, sizeof bytes, &count);
  napi_create_string_utf8(env, bytes, count, &text);
  return text;
}

JSValue their_echo(JSContext* context, JSValue, int, JSValue* arguments) {
  size_t length = 0;
  const char* bytes = JS_ToCStringLen(context, &length, arguments[0]);
  JSValue text = JS_NewStringLen(context, bytes, length);
  JS_FreeCString(context, bytes);
  return text;
}

napi_value our_throw(napi_env env, napi_callback_info) {
  napi_throw_type_error(env, nullptr, "no");
  return nullptr;
}

JSValue their_throw(JSContext* context, JSValue, int, JSValue*) {
  return JS_ThrowTypeError(context, "no");
}

struct Vector {
  int x;
  int y;
};

napi_ref our_class = nullptr;

napi_value our_vector(napi_env env, Vector vector) {
  napi_value constructor = nullptr;
  napi_value object = nullptr;
  napi_get_reference_value(env, our_class, &constructor);
  napi_new_instance(env, constructor, 0, nullptr, &object);
  auto finalize = [](napi_env, void* data, void*) { delete static_cast<Vector*>(data); };
  napi_wrap(env, object, new Vector(vector), finalize, nullptr, nullptr);
  return object;
}

Vector& vector_in(napi_env env, napi_value object) {
  void* data = nullptr;
  napi_unwrap(env, object, &data);
  return *static_cast<Vector*>(data);
}

void define_our_vector(const Pair& pair) {
  napi_callback add = [](napi_env env, napi_callback_info info) {
    size_t count = 1;
    napi_value self = nullptr;
    napi_value other = nullptr;
    napi_get_cb_info(env, info, &count, &other, &self, nullptr);
    const Vector& a = vector_in(env, self);
    const Vector& b = vector_in(env, other);
    return our_vector(env, {a.x + b.x, a.y + b.y});
  };
  napi_callback x = [](napi_env env, napi_callback_info info) {
    napi_value self = nullptr;
    napi_get_cb_info(env, info, nullptr, nullptr, &self, nullptr);
    return make_int(env, vector_in(env, self).x);
  };
  const napi_property_descriptor methods[] = {{.utf8name = "add", .method = add},
                                              {.utf8name = "x", .method = x}};
  napi_callback construct = [](napi_env, napi_callback_info) -> napi_value { return nullptr; };
  napi_value constructor = nullptr;
  napi_define_class(pair.env, "Vector", 6, construct, nullptr, 2, methods, &constructor);
  napi_create_reference(pair.env, constructor, 1, &our_class);
  napi_set_named_property(pair.env, pair.global, "zero", our_vector(pair.env, {0, 0}));
  napi_set_named_property(pair.env, pair.global, "two", our_vector(pair.env, {2, 2}));
}

JSClassID their_class = 0;

Vector* vector_in(JSValue value) { return static_cast<Vector*>(JS_GetOpaque(value, their_class)); }

JSValue their_vector(JSContext* context, Vector vector) {
  JSValue object = JS_NewObjectClass(context, static_cast<int>(their_class));
  JS_SetOpaque(object, new Vector(vector));
  return object;
}

void define_their_vector(const Pair& pair) {
  JSContext* context = pair.context;
  JSClassDef definition = {"Vector", [](JSRuntime*, JSValue value) { delete vector_in(value); }};
  JS_NewClass(pair.quickjs, JS_NewClassID(&their_class), &definition);
  JSCFunction* add = [](JSContext* own, JSValue self, int, JSValue* arguments) {
    const Vector* a = vector_in(self);
    const Vector* b = vector_in(arguments[0]);
    return their_vector(own, {a->x + b->x, a->y + b->y});
  };
  JSCFunction* x = [](JSContext* own, JSValue self, int, JSValue*) {
    return JS_NewInt32(own, vector_in(self)->x);
  };
  JSValue prototype = JS_NewObject(context);
  JS_SetPropertyStr(context, prototype, "add", JS_NewCFunction(context, add, "add", 1));
  JS_SetPropertyStr(context, prototype, "x", JS_NewCFunction(context, x, "x", 0));
  JS_SetClassProto(context, their_class, prototype);
  JS_SetPropertyStr(context, pair.their_global, "zero", their_vector(context, {0, 0}));
  JS_SetPropertyStr(context, pair.their_global, "two", their_vector(context, {2, 2}));
}

// The script's function has the loop.
void compare_loop(const Pair& pair, const char* name, const char* function, int steps) {
  double ours = time_each(steps, [&](int count) {
    napi_value value = make_int(pair.env, count);
    napi_call_function(pair.env, pair.global, pair.ours(function), 1, &value, &value);
    return int_of(pair.env, value);
  });
  print_row(name, ours, "QuickJS", time_each(steps, [&](int count) {
              JSValue value = JS_NewInt32(pair.context, count);
              return take_int(pair.context, JS_Call(pair.context, pair.theirs(function),
                                                    JS_UNDEFINED, 1, &value));
            }));
}

void compare_host_calls(const Pair& pair) {
  napi_env env = pair.env;
  JSContext* context = pair.context;
  napi_value ours = pair.ours("script_add");
  JSValue theirs = pair.theirs("script_add");
  pair.compare(
      "C calls script", 50'000,
      [&] {
        napi_value values[] = {make_int(env, 1), make_int(env, 1)};
        napi_call_function(env, pair.global, ours, 2, values, values);
        return int_of(env, values[0]);
      },
      [&] {
        JSValue values[] = {JS_NewInt32(context, 1), JS_NewInt32(context, 1)};
        return take_int(context, JS_Call(context, theirs, JS_UNDEFINED, 2, values));
      });

  ours = pair.ours("Point");
  theirs = pair.theirs("Point");
  pair.compare("C constructs", 20'000, pair.scoped([&] {
    napi_value value = make_int(env, 1);
    return made(napi_new_instance(env, ours, 1, &value, &value));
  }),
               [&] {
                 JSValue value = JS_NewInt32(context, 1);
                 return made(context, JS_CallConstructor(context, theirs, 1, &value));
               });

  ours = pair.ours("script_throw");
  theirs = pair.theirs("script_throw");
  pair.compare("C catches an error", 2000, pair.scoped([&] {
    napi_value error = nullptr;
    napi_call_function(env, pair.global, ours, 0, nullptr, nullptr);
    return made(napi_get_and_clear_last_exception(env, &error));
  }),
               [&] {
                 JS_Call(context, theirs, JS_UNDEFINED, 0, nullptr);
                 return made(context, JS_GetException(context));
               });
}

void compare_setup(const Pair& pair) {
  auto our_sum = [](napi_env env) {
    napi_value sum = nullptr;
    hunch_eval(env, "1+1", 3, nullptr, &sum);
    return int_of(env, sum);
  };
  auto their_sum = [](JSContext* context) {
    return take_int(context, quickjs_eval(context, "1+1"));
  };
  pair.compare(
      "C evaluates 1+1", 2000, [&] { return our_sum(pair.env); },
      [&] { return their_sum(pair.context); });
  pair.compare(
      "C makes a context, 1+1", 100,
      [&] {
        napi_env env = nullptr;
        hunch_create_context(pair.runtime, &env);
        int sum = our_sum(env);
        hunch_close_context(env);
        return sum;
      },
      [&] {
        JSContext* context = JS_NewContext(pair.quickjs);
        int sum = their_sum(context);
        JS_FreeContext(context);
        return sum;
      });
  pair.compare(
      "C makes a function", 10'000, pair.scoped([&] {
        napi_value function = nullptr;
        return made(napi_create_function(pair.env, "add", 3, our_add, nullptr, &function));
      }),
      [&] { return made(pair.context, JS_NewCFunction(pair.context, their_add, "add", 2)); });
}

}  // namespace

void compare_calls() {
  Pair pair(source);
  pair.define("host_add", our_add, their_add);
  pair.define("host_echo", our_echo, their_echo);
  pair.define("host_throw", our_throw, their_throw);
  define_our_vector(pair);
  define_their_vector(pair);
  compare_host_calls(pair);
  compare_loop(pair, "Script calls C", "call_host", 50'000);
  compare_loop(pair, "Script calls C, text in and out", "call_with_text", 50'000);
  compare_loop(pair, "Script calls a wrapped method", "call_method", 50'000);
  compare_loop(pair, "A method makes a wrapped object", "add_vectors", 100'000);
  compare_loop(pair, "Script catches C's error", "catch_host", 2000);
  compare_setup(pair);
}

int main() {
  std::printf("%-36s %10s %10s %6s\n", "Through C", "Hunch", "Other", "Ratio");
  compare_calls();
  compare_values();
}
