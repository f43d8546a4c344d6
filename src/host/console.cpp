// A line of strings, numbers and booleans is written here, which spares most short scripts the
// loading of any library. The rest is in library/internal/console.js.
#include "host/console.h"

#include <cmath>

#include "host/output.h"

namespace hunch::host {
namespace {

// The library builds a longer one in the heap, where the memory limit sees it.
constexpr size_t longest_plain_line = 64 << 10;

// Nothing if it takes the library.
std::optional<std::string> format_plain_line(std::span<const Value> values, bool has_colours) {
  std::string line;
  for (const Value& value : values) {
    bool is_first = &value == values.data();
    if (line.size() > longest_plain_line) return std::nullopt;
    if (!is_first) line += ' ';
    if (value.is_string()) {
      line += value.to_string();
      if (is_first && values.size() > 1 && line.find('%') != std::string::npos) return std::nullopt;
    } else if (!value.is_number() && !value.is_boolean()) {
      return std::nullopt;
    } else {
      bool is_minus_zero = value.to_number() == 0 && std::signbit(value.to_number());
      std::string text = is_minus_zero ? "-0" : value.to_string();
      line += has_colours ? "\x1b[33m" + text + "\x1b[39m" : text;
    }
  }
  return std::move(line) + '\n';
}

Value forward(Library& library, const char* method, std::span<const Value> values) {
  return library.require("internal/console").get(method).call(Value(), values);
}

void write_line(Library& library, Stream stream, std::span<const Value> values) {
  // Once it is loaded, it may have a group open.
  std::optional<std::string> line;
  if (!library.is_loaded("internal/console") && !library.is_loaded("process")) {
    line = format_plain_line(values, has_colours(stream));
  }
  if (line) {
    write(stream, *line);
  } else {
    forward(library, stream == Stream::Output ? "log" : "error", values);
  }
}

std::vector<Value> arguments_of(const Call& call) {
  std::vector<Value> values;
  values.reserve(call.size());
  for (size_t i = 0; i < call.size(); i++) values.push_back(call[i]);
  return values;
}

}  // namespace

Value create_console(const Context& context, Library& library) {
  Value console = context.make_object();
  for (std::string_view name : {"log", "info", "debug", "warn", "error"}) {
    Stream stream = name == "warn" || name == "error" ? Stream::Error : Stream::Output;
    console.set(name, [&library, stream](const Call& call) {
      write_line(library, stream, arguments_of(call));
    });
  }
  for (const char* name : {"assert", "count", "countReset", "dir", "group", "groupCollapsed",
                           "groupEnd", "table", "time", "timeEnd", "timeLog", "trace"}) {
    console.set(name, [&library, name](const Call& call) {
      return forward(library, name, arguments_of(call));
    });
  }
  return console;
}

void log_values(Library& library, std::span<const Value> values) {
  write_line(library, Stream::Output, values);
}

void install_print(const Context& context) {
  context.set("print", [](const Call& call) {
    // Converting a value may print too, or throw, so all are converted first.
    std::vector<std::string> texts;
    Charge charge(call.context());
    for (size_t i = 0; i < call.size(); i++) {
      charge.set(charge.bytes() + texts.emplace_back(call[i].to_string()).capacity());
    }
    for (const std::string& text : texts) {
      if (&text != texts.data()) write_output(" ");
      write_output(text);
    }
    write_output("\n");
  });
}

}  // namespace hunch::host
