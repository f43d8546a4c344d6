// What it costs to move text, arrays, buffers and JSON between host and script, small and large.
#include "engines.h"

namespace {

// So that each row takes about as long.
int steps_for(size_t size) { return static_cast<int>(std::max<size_t>(200'000 / (size + 10), 2)); }

int two_if(bool is_right) { return is_right ? 2 : 0; }

std::string copy_text(JSContext* context, JSValue value) {
  size_t length = 0;
  const char* bytes = JS_ToCStringLen(context, &length, value);
  std::string text(bytes, length);
  JS_FreeCString(context, bytes);
  return text;
}

int release(JSContext* context, JSValue made) {
  JS_FreeValue(context, made);
  return two_if(!JS_IsException(made));
}

void compare_text(Engines& both, const std::string& kind, const std::string& text) {
  JSContext* context = both.context;
  std::string size = std::to_string(text.size()) + " B " + kind;
  int steps = steps_for(text.size() / 8);
  Engines::compare(
      "Text to script, " + size, steps, [&] { return two_if(both.js.make(text).is_string()); },
      [&] { return release(context, JS_NewStringLen(context, text.data(), text.size())); });

  both.js.set("text", text);
  both.set_their("text", JS_NewStringLen(context, text.data(), text.size()));
  hunch::Value ours = both.js.get("text");
  JSValue theirs = both.their("text");
  Engines::compare(
      "Text to host, " + size, steps,
      [&] { return two_if(ours.as<std::string>().size() == text.size()); },
      [&] { return two_if(copy_text(context, theirs).size() == text.size()); });
  both.compare_in_loop("Text both ways, " + size, steps, "(echo(text).length - text.length + 2)");
}

template <typename Item, typename Read, typename Make>
void compare_arrays(Engines& both, const std::string& kind, const std::vector<Item>& items,
                    Read read, Make make) {
  JSContext* context = both.context;
  auto make_theirs = [&] {
    JSValue array = JS_NewArray(context);
    for (uint32_t i = 0; i < items.size(); i++)
      JS_SetPropertyUint32(context, array, i, make(items[i]));
    return array;
  };
  std::string size = std::to_string(items.size()) + " " + kind;
  Engines::compare(
      "Vector to array, " + size, steps_for(items.size()),
      [&] { return two_if(both.js.make(items).is_array()); },
      [&] { return release(context, make_theirs()); });

  hunch::Value ours = both.js.make(items);
  JSValue theirs = make_theirs();
  auto read_theirs = [&] {
    std::vector<Item> copy(take_int(context, JS_GetPropertyStr(context, theirs, "length")));
    for (uint32_t i = 0; i < copy.size(); i++) {
      JSValue item = JS_GetPropertyUint32(context, theirs, i);
      copy[i] = read(item);
      JS_FreeValue(context, item);
    }
    return two_if(copy.back() == items.back());
  };
  Engines::compare(
      "Array to vector, " + size, steps_for(items.size()),
      [&] { return two_if(ours.as<std::vector<Item>>().back() == items.back()); }, read_theirs);
  JS_FreeValue(context, theirs);
}

void compare_buffers(Engines& both, size_t size) {
  std::vector<uint8_t> bytes(size, 1);
  Engines::compare(
      "Bytes to a new buffer, " + std::to_string(size), steps_for(size / 8),
      [&] { return two_if(both.js.make_array_buffer(bytes).is_object()); },
      [&] {
        return release(both.context, JS_NewArrayBufferCopy(both.context, bytes.data(), size));
      });
}

void compare_json(Engines& both, int row_count) {
  JSContext* context = both.context;
  std::string json = "[";
  for (int i = 0; i < row_count; i++) json += R"({"id":1234,"name":"Ada","tags":["a","b"]},)";
  json.back() = ']';
  std::string size = std::to_string(json.size()) + " B";
  auto parse_theirs = [&] { return JS_ParseJSON(context, json.c_str(), json.size(), ""); };
  Engines::compare(
      "JSON to script, " + size, steps_for(json.size()),
      [&] { return two_if(both.js.parse_json(json).is_array()); },
      [&] { return release(context, parse_theirs()); });

  hunch::Value ours = both.js.parse_json(json);
  JSValue theirs = parse_theirs();
  auto write_theirs = [&] {
    JSValue text = JS_JSONStringify(context, theirs, JS_UNDEFINED, JS_UNDEFINED);
    bool is_same = copy_text(context, text) == json;
    JS_FreeValue(context, text);
    return two_if(is_same);
  };
  Engines::compare(
      "JSON to host, " + size, steps_for(json.size()),
      [&] { return two_if(ours.to_json() == json); }, write_theirs);
  JS_FreeValue(context, theirs);
}

std::string repeat(const std::string& piece, int count) {
  std::string text;
  for (int i = 0; i < count; i++) text += piece;
  return text;
}

}  // namespace

void compare_data() {
  Engines both;
  JSContext* context = both.context;
  both.js.set("echo", [](std::string text) { return text; });
  both.define_their("echo", [](JSContext* own, JSValue, int, JSValue* arguments) {
    std::string text = copy_text(own, arguments[0]);
    return JS_NewStringLen(own, text.data(), text.size());
  });
  for (int count : {1, 10'000}) {
    compare_text(both, "ASCII", repeat("few words ", count));
    compare_text(both, "Latin", repeat("déjà vu ", count));
    compare_text(both, "Greek", repeat("λόγος", count));
  }

  for (size_t count : {3, 1000}) {
    auto read_number = [&](JSValue item) {
      double number = 0;
      JS_ToFloat64(context, &number, item);
      return number;
    };
    compare_arrays(both, "numbers", std::vector<double>(count, 0.5), read_number,
                   [&](double number) { return JS_NewFloat64(context, number); });
    compare_arrays(
        both, "words", std::vector<std::string>(count, "a word"),
        [&](JSValue item) { return copy_text(context, item); },
        [&](const std::string& word) {
          return JS_NewStringLen(context, word.data(), word.size());
        });
  }
  for (size_t size : {16, 100'000}) compare_buffers(both, size);
  for (int row_count : {1, 1000}) compare_json(both, row_count);
}
