// What it costs to make and read values through the C interface, in Hunch and in QuickJS.
#include <string>
#include <vector>

#include "pair.h"

namespace {

constexpr int item_count = 1000;
constexpr const char* source = R"(
  var numbers = Array.from({length: 1000}, (_, i) => i + 0.5);
  var record = {id: 1, size: 3, name: 2};
  var bytes = new Uint8Array(1000);
  var big = 2n;)";

void compare_text(const Pair& pair, const std::string& name, const std::string& piece,
                  int repeats) {
  std::string text;
  for (int i = 0; i < repeats; i++) text += piece;
  int count = std::clamp(1'000'000 / static_cast<int>(text.size()), 2, 20'000);
  napi_env env = pair.env;
  JSContext* context = pair.context;
  napi_value ours = nullptr;
  pair.compare(("To a string: " + name).c_str(), count, pair.scoped([&] {
    return made(napi_create_string_utf8(env, text.data(), text.size(), &ours));
  }),
               [&] { return made(context, JS_NewStringLen(context, text.data(), text.size())); });

  // Both end with the text in the host's own memory.
  napi_create_string_utf8(env, text.data(), text.size(), &ours);
  JSValue theirs = JS_NewStringLen(context, text.data(), text.size());
  std::vector<char> copy(text.size() + 1);
  pair.compare(("From a string: " + name).c_str(), count,
               [&] {
                 size_t length = 0;
                 napi_get_value_string_utf8(env, ours, copy.data(), copy.size(), &length);
                 return length == text.size() ? 2 : 0;
               },
               [&] {
                 size_t length = 0;
                 const char* bytes = JS_ToCStringLen(context, &length, theirs);
                 std::memcpy(copy.data(), bytes, length + 1);
                 JS_FreeCString(context, bytes);
                 return length == text.size() ? 2 : 0;
               });
  JS_FreeValue(context, theirs);
}

void compare_properties(const Pair& pair) {
  constexpr int count = 50'000;
  napi_env env = pair.env;
  JSContext* context = pair.context;
  napi_value ours = pair.ours("record");
  JSValue theirs = pair.theirs("record");
  napi_value key = nullptr;
  node_api_create_property_key_utf8(env, "name", 4, &key);
  JSAtom atom = JS_NewAtom(context, "name");
  napi_value value = nullptr;
  pair.compare(
      "Get a property by text", count,
      [&] {
        napi_get_named_property(env, ours, "name", &value);
        return int_of(env, value);
      },
      [&] { return take_int(context, JS_GetPropertyStr(context, theirs, "name")); });
  pair.compare(
      "Get a property by key", count,
      [&] {
        napi_get_property(env, ours, key, &value);
        return int_of(env, value);
      },
      [&] { return take_int(context, JS_GetProperty(context, theirs, atom)); });
  pair.compare(
      "Set a property by text", count,
      [&] { return made(napi_set_named_property(env, ours, "name", make_int(env, 2))); },
      [&] { return 2 * JS_SetPropertyStr(context, theirs, "name", JS_NewInt32(context, 2)); });
  pair.compare(
      "Set a property by key", count,
      [&] { return made(napi_set_property(env, ours, key, make_int(env, 2))); },
      [&] { return 2 * JS_SetProperty(context, theirs, atom, JS_NewInt32(context, 2)); });
  JS_FreeAtom(context, atom);

  static constexpr const char* columns[] = {"id", "name", "price", "stock", "weight"};
  pair.compare("Make a row of five properties", 5000, pair.scoped([&] {
    napi_value row = nullptr;
    napi_status status = napi_create_object(env, &row);
    for (const char* name : columns) {
      status = napi_set_named_property(env, row, name, make_int(env, 2));
    }
    return made(status);
  }),
               [&] {
                 JSValue row = JS_NewObject(context);
                 for (const char* name : columns) {
                   JS_SetPropertyStr(context, row, name, JS_NewInt32(context, 2));
                 }
                 return made(context, row);
               });
  pair.compare("List three keys", 10'000,
               pair.scoped([&] { return made(napi_get_property_names(env, ours, &value)); }), [&] {
                 JSPropertyEnum* keys = nullptr;
                 uint32_t size = 0;
                 JS_GetOwnPropertyNames(context, &keys, &size, theirs,
                                        JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY);
                 for (uint32_t i = 0; i < size; i++) JS_FreeAtom(context, keys[i].atom);
                 js_free(context, keys);
                 return static_cast<int>(size) - 1;
               });
}

void compare_arrays(const Pair& pair) {
  napi_env env = pair.env;
  JSContext* context = pair.context;
  napi_value ours = pair.ours("numbers");
  JSValue theirs = pair.theirs("numbers");
  std::vector<double> items(item_count);
  pair.compare(
      "Read an array, an element", 100,
      [&] {
        for (uint32_t i = 0; i < item_count; i++) {
          napi_value item = nullptr;
          napi_get_element(env, ours, i, &item);
          napi_get_value_double(env, item, &items[i]);
        }
        return static_cast<int>(items[2]);
      },
      [&] {
        for (uint32_t i = 0; i < item_count; i++) {
          JS_ToFloat64(context, &items[i], JS_GetPropertyUint32(context, theirs, i));
        }
        return static_cast<int>(items[2]);
      },
      item_count);
  pair.compare(
      "Make an array, an element", 100, pair.scoped([&] {
        napi_value array = nullptr;
        napi_status status = napi_create_array(env, &array);
        for (uint32_t i = 0; i < item_count; i++) {
          napi_value item = nullptr;
          napi_create_double(env, items[i], &item);
          status = napi_set_element(env, array, i, item);
        }
        return made(status);
      }),
      [&] {
        JSValue array = JS_NewArray(context);
        for (uint32_t i = 0; i < item_count; i++) {
          JS_SetPropertyUint32(context, array, i, JS_NewFloat64(context, items[i]));
        }
        return made(context, array);
      },
      item_count);
}

void compare_bytes(const Pair& pair, const char* name, size_t size, int count) {
  std::vector<uint8_t> bytes(size, 1);
  pair.compare(
      name, count, pair.scoped([&] {
        void* data = nullptr;
        napi_value buffer = nullptr;
        napi_status status = napi_create_arraybuffer(pair.env, size, &data, &buffer);
        std::memcpy(data, bytes.data(), size);
        return made(status);
      }),
      [&] { return made(pair.context, JS_NewArrayBufferCopy(pair.context, bytes.data(), size)); });
}

void compare_others(const Pair& pair) {
  constexpr int count = 20'000;
  napi_env env = pair.env;
  JSContext* context = pair.context;
  napi_value value = nullptr;
  napi_value ours = pair.ours("bytes");
  JSValue theirs = pair.theirs("bytes");
  pair.compare(
      "Find a typed array's bytes", count,
      [&] {
        size_t length = 0;
        void* data = nullptr;
        napi_get_typedarray_info(env, ours, nullptr, &length, &data, nullptr, nullptr);
        return static_cast<int>(length) / 500;
      },
      [&] {
        size_t offset = 0;
        size_t length = 0;
        JSValue buffer = JS_GetTypedArrayBuffer(context, theirs, &offset, &length, nullptr);
        JS_GetArrayBuffer(context, &length, buffer);
        JS_FreeValue(context, buffer);
        return static_cast<int>(length) / 500;
      });
  pair.compare("Make an object", count,
               pair.scoped([&] { return made(napi_create_object(env, &value)); }),
               [&] { return made(context, JS_NewObject(context)); });
  pair.compare("Make a BigInt of 64 bits", count, pair.scoped([&] {
    return made(napi_create_bigint_uint64(env, UINT64_MAX, &value));
  }),
               [&] { return made(context, JS_NewBigUint64(context, UINT64_MAX)); });
  pair.compare("Make a promise, and resolve it", count / 4, pair.scoped([&] {
    napi_deferred deferred = nullptr;
    napi_create_promise(env, &deferred, &value);
    return made(napi_resolve_deferred(env, deferred, make_int(env, 2)));
  }),
               [&] {
                 JSValue settlers[2];
                 JSValue promise = JS_NewPromiseCapability(context, settlers);
                 JSValue two = JS_NewInt32(context, 2);
                 JS_Call(context, settlers[0], JS_UNDEFINED, 1, &two);
                 for (JSValue settler : settlers) JS_FreeValue(context, settler);
                 return made(context, promise);
               });
}

}  // namespace

void compare_values() {
  Pair pair(source);
  compare_properties(pair);
  compare_arrays(pair);
  compare_text(pair, "11 B", "a few words", 1);
  compare_text(pair, "1 MB", "ten bytes ", 100'000);
  compare_text(pair, "12 B not ASCII", "Grüße, 你", 1);
  compare_text(pair, "1 MB not ASCII", "Grüße, 你", 83'000);
  compare_bytes(pair, "Copy 64 B to a buffer", 64, 20'000);
  compare_bytes(pair, "Copy 1 MB to a buffer", 1 << 20, 20);
  compare_others(pair);
}
