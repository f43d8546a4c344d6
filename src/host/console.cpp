#include "host/console.h"

#include <cmath>

#include "host/output.h"

namespace hunch::host {
namespace {

template <typename Format>
std::string format_line(const Call& call, Format format) {
  std::string line;
  for (size_t i = 0; i < call.size(); i++) {
    if (i != 0) line += ' ';
    line += format(call[i]);
  }
  return line + '\n';
}

}  // namespace

std::string format_value(const Value& value) {
  switch (value.type()) {
    case Value::Type::Number:
      return value.to_number() == 0 && std::signbit(value.to_number()) ? "-0" : value.to_string();
    case Value::Type::BigInt:
      return value.to_string() + "n";
    case Value::Type::Symbol:
    case Value::Type::Function:
      return value.describe();
    case Value::Type::Object:
      return value.get("toString").is_function() ? value.to_string() : value.describe();
    default:
      return value.to_string();
  }
}

void install_console(const Context& context) {
  Value console = context.make_object();
  for (const char* name : {"log", "info", "debug"}) {
    console.set(name, [](const Call& call) { write_output(format_line(call, format_value)); });
  }
  for (const char* name : {"error", "warn"}) {
    console.set(name, [](const Call& call) { write_error(format_line(call, format_value)); });
  }
  context.set("console", console);
  context.set("print", [](const Call& call) {
    write_output(format_line(call, std::mem_fn(&Value::to_string)));
  });
}

}  // namespace hunch::host
