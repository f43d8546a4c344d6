// Further contexts, and scripts that run in any of them.
#include "host/native_modules.h"

namespace hunch::host {
namespace {

struct VmContext {
  Context context;
};

struct VmScript {
  Script script;
};

// Puts the line that failed at the head of the error's stack, once, as Node does.
void show_source_line(const Error& error) {
  const Position& place = error.position();
  if (!error.value() || error.value()->builtin_class() != "Error" || place.line == 0) return;
  Value stack = error.value()->get("stack");
  if (!stack.is_string() || stack.to_string().find("^\n\n") != std::string::npos) return;
  std::string report = error.report();
  size_t excerpt = report.find('\n');
  size_t end = report.find("^\n", report.find('\n', excerpt + 1));
  std::string head =
      place.file + ":" + std::to_string(place.line) + report.substr(excerpt, end - excerpt);
  // A frozen error stays as it is.
  (void)error.value()->try_set("stack",
                               stack.context().make_string(head + "^\n\n" + stack.to_string()));
}

template <typename Action>
auto displaying_errors(bool displays, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    if (displays) show_source_line(error);
    throw;
  }
}

Value compile_function(const VmContext& target, const std::string& body,
                       const std::vector<std::string>& parameters, const std::string& name) {
  std::vector<std::string_view> views(parameters.begin(), parameters.end());
  return displaying_errors(true,
                           [&] { return target.context.compile_function(body, views, name); });
}

Value run(const VmContext& target, const VmScript& compiled, bool displays_errors) {
  return displaying_errors(displays_errors, [&] { return compiled.script.run(target.context); });
}

// The result is the script's, or else that of `on_timeout`.
Value run_with_limit(const VmContext& target, const VmScript& compiled, bool displays_errors,
                     uint32_t milliseconds, const Value& on_timeout) {
  try {
    Value result;
    target.context.with_time_limit(std::chrono::milliseconds(milliseconds),
                                   [&] { result = run(target, compiled, displays_errors); });
    return result;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::TimeLimit) throw;
  }
  return on_timeout();
}

}  // namespace

Value create_vm_primitives(const Context& context, Runtime& runtime) {
  // Binding a class defines a global, which these two must not leave behind.
  Class<VmContext>(context, "vm context")
      .method("global", [](const VmContext& self) { return self.context.global(); })
      .trace([](const VmContext& self, Tracer& tracer) { tracer.visit(self.context); })
      .method("compileFunction", compile_function)
      .method("forbidEval", [](const VmContext& self) { self.context.forbid_eval(); })
      .method("runWithLimit", run_with_limit)
      .method("run", run);
  Class<VmScript>(context, "vm script")
      .method("wasLoaded", [](const VmScript& self) { return self.script.was_loaded(); })
      .method("save", [context](const VmScript& self) {
        return context.make_array_buffer(self.script.save());
      });
  context.global().remove("vm context");
  context.global().remove("vm script");

  Value native = context.make_object();
  native.set("mainContext", std::make_shared<VmContext>(VmContext{context}));
  native.set("createContext",
             [&runtime] { return std::make_shared<VmContext>(VmContext{Context(runtime)}); });
  native.set("compile", [context](const std::string& source, const std::string& name,
                                  std::span<const uint8_t> image) {
    return displaying_errors(true, [&] {
      return std::make_shared<VmScript>(VmScript{Script(context, source, name, image)});
    });
  });
  return native;
}

}  // namespace hunch::host
