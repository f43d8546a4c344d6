#include "host/globals.h"

#include "host/console.h"

namespace hunch::host {
namespace {

// Globals that the library defines, each loaded when it is first read.
struct LibraryGlobal {
  const char* name;
  const char* module;
};
constexpr LibraryGlobal library_globals[] = {
    {"Buffer", "buffer"},
    {"DOMException", "internal/errors"},
    {"TextDecoder", "internal/text"},
    {"TextEncoder", "internal/text"},
    {"atob", "internal/text"},
    {"btoa", "internal/text"},
    {"clearImmediate", "internal/timers"},
    {"clearInterval", "internal/timers"},
    {"clearTimeout", "internal/timers"},
    {"setImmediate", "internal/timers"},
    {"setInterval", "internal/timers"},
    {"setTimeout", "internal/timers"},
    {"structuredClone", "internal/clone"},
};

std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// What JavaScript cannot find out about values, and UTF-8.
void add_value_primitives(const Value& native) {
  native.set("classOf", [](const Value& value) { return value.builtin_class(); });
  native.set("promiseState", [](const Value& promise) {
    constexpr std::string_view names[] = {"pending", "fulfilled", "rejected"};
    return names[static_cast<size_t>(promise.promise_state())];
  });
  native.set("promiseResult", [](const Value& promise) { return promise.promise_result(); });
  native.set("remainingItems", [](const Value& iterator) { return iterator.remaining_items(); });
  native.set("encodeUtf8", [](const Call& call) {
    std::string text = call[0].to_string();
    return call.context().make_array_buffer(
        {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
  });
  native.set("decodeUtf8",
             [](const Call& call) { return call.context().make_string(as_text(call[0].bytes())); });
}

}  // namespace

void install_library_globals(const Context& context, Library& library) {
  install_print(context);
  Value global = context.global();
  global.set_lazily("console", [context, &library] { return create_console(context, library); });
  for (const LibraryGlobal& row : library_globals) {
    global.set_lazily(row.name,
                      [&library, &row] { return library.require(row.module).get(row.name); });
  }
}

void add_module_primitives(const Value& native, Library& library) { add_value_primitives(native); }

}  // namespace hunch::host
