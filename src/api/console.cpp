// A plain `console` for hosts: strings as they are, errors with their stacks, and data as JSON.
#include "api/access.h"
#include "builtins/json/json.h"

namespace hunch {
namespace {

std::string render_data(const Value& value) {
  internal::HostEntry entry(internal::ApiAccess::realm_of(value));
  try {
    Value json = entry.wrap(internal::builtins::stringify_json(entry.runtime, entry.unwrap(value)));
    if (json.is_string()) return json.to_string();
  } catch (const Error& error) {
    // A cycle or a BigInt is no reason for logging to fail.
    if (error.kind() != Error::Kind::Exception) throw;
  }
  return value.describe();
}

std::string render(const Value& value) {
  if (value.is_string()) return value.to_string();
  std::string_view kind = value.builtin_class();
  if (kind == "Object" || kind == "Array") return render_data(value);
  if (kind != "Error") return value.describe();
  Error error(value);
  return error.what() + (error.stack().empty() ? "" : "\n" + error.stack());
}

}  // namespace

void Context::set_console(std::function<void(LogLevel, std::string_view)> write) const {
  constexpr std::pair<std::string_view, LogLevel> methods[] = {{"debug", LogLevel::Debug},
                                                               {"log", LogLevel::Log},
                                                               {"info", LogLevel::Info},
                                                               {"warn", LogLevel::Warn},
                                                               {"error", LogLevel::Error}};
  auto shared = std::make_shared<decltype(write)>(std::move(write));
  Value console = make_object();
  for (const auto& method : methods) {
    console.set(method.first, [shared, level = method.second](const Call& call) {
      // One long string, passed many times, must not become far more than a script could hold.
      constexpr size_t longest = 16 << 20;
      std::string line;
      for (size_t i = 0; i < call.size() && line.size() < longest; i++) {
        line += (i == 0 ? "" : " ") + render(call[i]);
      }
      (*shared)(level, line);
    });
  }
  set("console", console);
}

}  // namespace hunch
