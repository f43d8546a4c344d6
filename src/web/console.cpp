// The `console` object, for hosts and for the shell. Its methods are in library/console.js, which
// is not loaded for as long as each line is its arguments joined by spaces.
#include <algorithm>
#include <cmath>

#include "api/api_state.h"
#include "runtime/values/string_builder.h"
#include "web/library.h"
#include "web/native.h"

namespace hunch::internal::web {
namespace {

// Those that only write a line come first, in the order of their levels.
constexpr const char* method_names[] = {
    "debug",      "log",     "info",      "warn",  "error",          "assert",    "clear", "count",
    "countReset", "dir",     "dirxml",    "group", "groupCollapsed", "groupEnd",  "table", "time",
    "timeEnd",    "timeLog", "timeStamp", "trace", "profile",        "profileEnd"};
constexpr int32_t level_count = 5;
static_assert(static_cast<int32_t>(LogLevel::Debug) == 0 &&
              static_cast<int32_t>(LogLevel::Error) == level_count - 1);

// What the methods of one console share.
enum State : uint32_t { Library, Output, Methods, StateSize };

Result<Value> invoke_named(Runtime& runtime, Value object, std::string_view name,
                           std::span<const Value> arguments) {
  Value method = TRY(get_property(runtime, object, PropertyKey::from_ascii(runtime, name)));
  return call_function(runtime, method, object, arguments);
}

Result<bool> needs_formatting(Runtime& runtime, const Call& call, Value output, Value level) {
  for (Value value : call.from(0)) {
    if (value.is_string()) continue;
    if (!value.is_number() && !value.is_boolean()) return true;
    if (value.is_double() && value.as_double() == 0 && std::signbit(value.as_double())) return true;
    if (to_boolean(TRY(invoke_named(runtime, output, "hasColours", {&level, 1})))) return true;
  }
  if (call.count < 2 || !call[0].is_string()) return false;
  Characters first = TRY(string_of(runtime, call[0]))->characters();
  return first.visit([&](auto* units) { return std::count(units, units + first.length(), '%'); }) >
         0;
}

Result<Value> write_joined(Runtime& runtime, const Call& call, Value output, Value level) {
  StringBuilder line(runtime);
  for (uint32_t i = 0; i < call.count && !line.has_failed(); i++) {
    if (i > 0) line.append(' ');
    line.append(TRY(to_unread_string(runtime, call[i])));
  }
  Value arguments[] = {level, TRY(line.finish())};
  TRY(invoke_named(runtime, output, "write", arguments));
  return Value();
}

Result<Value> call_method(Runtime& runtime, const Call& call) {
  auto* state = capture(call, 0).as<ValueArray>();
  Value index = capture(call, 1);
  if (state->at(Methods).is_undefined()) {
    Value output = state->at(Output);
    if (index.as_int32() < level_count && !TRY(needs_formatting(runtime, call, output, index))) {
      return write_joined(runtime, call, output, index);
    }
    Value name = String::from_utf8(runtime, "web/console");
    Value module = TRY(call_function(runtime, state->at(Library), {}, {name}));
    state->set(Methods, TRY(invoke_named(runtime, module, "createMethods", {&output, 1})));
  }
  return invoke_named(runtime, state->at(Methods), method_names[index.as_int32()], call.from(0));
}

Object* create_console(Runtime& runtime, Value library, Value output) {
  ValueArray* state = ValueArray::create(runtime, StateSize);
  state->set(Library, library);
  state->set(Output, output);
  Object* console = Object::create(runtime);
  for (int32_t index = 0; const char* name : method_names) {
    console->define_directly(
        PropertyKey::from_ascii(runtime, name),
        NativeFunction::create(runtime, call_method, name, 0, {state, Value::int32(index++)}));
  }
  console->define_directly(runtime.symbols.to_string_tag, String::from_utf8(runtime, "console"),
                           Configurable);
  return console;
}

}  // namespace
}  // namespace hunch::internal::web

namespace hunch {

Value web::create_console(const Value& library, const Value& output) {
  internal::HostEntry entry(internal::ApiAccess::realm_of(library));
  return entry.wrap(
      internal::web::create_console(entry.runtime, entry.unwrap(library), entry.unwrap(output)));
}

void Context::set_console(std::function<void(LogLevel, std::string_view)> write) const {
  if (!write) detail::refuse_empty_function();
  Value output = make_object();
  output.set("write", [write = std::move(write)](uint8_t level, const std::string& text) {
    write(std::min(static_cast<LogLevel>(level), LogLevel::Error), text);
  });
  output.set("hasColours", [](const Call&) { return false; });
  set("console", web::create_console(web::create_library(*this), output));
}

}  // namespace hunch
