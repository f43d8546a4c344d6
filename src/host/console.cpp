// Connects the `console` of src/web to the standard streams.
#include "host/console.h"

#include "host/output.h"
#include "web/library.h"

namespace hunch::host {
namespace {

Stream stream_of(int level) {
  auto known = static_cast<LogLevel>(level);
  return known == LogLevel::Warn || known == LogLevel::Error ? Stream::Error : Stream::Output;
}

// Programs capture what is logged by replacing `process.stdout.write`. Until one has touched that
// stream, it need not be loaded.
Value find_script_stream(Library& library, Stream stream) {
  Value hooks = library.hooks();
  Value streams = hooks.is_object() ? hooks.get("streams") : Value();
  return streams.is_object() ? streams.get(static_cast<uint32_t>(stream)) : Value();
}

void write_line(Library& library, Stream stream, std::string line) {
  line += '\n';
  Value script_stream = find_script_stream(library, stream);
  if (!script_stream.is_object()) return write(stream, line);
  Value text = script_stream.context().make_string(line);
  script_stream.get("write").call(script_stream, {&text, 1});
}

}  // namespace

Value create_console(Library& library) {
  Value output = library.web().context().make_object();
  output.set("write", [&library](int level, std::string text) {
    write_line(library, stream_of(level), std::move(text));
  });
  output.set("hasColours", [](int level) { return has_colours(stream_of(level)); });
  output.set("warn", [&library](const Value& message) {
    library.require("process").get("emitWarning")(message);
  });
  output.set("clear", [&library] {
    library.require("internal/console")
        .get("clearScreen")(library.require("process").get("stdout"));
  });
  Value console = web::create_console(library.web(), output);
  console.set_lazily("Console",
                     [&library] { return library.require("internal/console").get("Console"); });
  return console;
}

void log_values(Library& library, std::span<const Value> values) {
  create_console(library).get("log").call(Value(), values);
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
