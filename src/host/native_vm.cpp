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

Value compile_function(const VmContext& target, const std::string& body,
                       const std::vector<std::string>& parameters, const std::string& name) {
  std::vector<std::string_view> views(parameters.begin(), parameters.end());
  return target.context.compile_function(body, views, name);
}

// The result is the script's, or else that of `on_timeout`.
Value run_with_limit(const VmContext& target, const VmScript& compiled, uint32_t milliseconds,
                     const Value& on_timeout) {
  try {
    Value result;
    target.context.with_time_limit(std::chrono::milliseconds(milliseconds),
                                   [&] { result = compiled.script.run(target.context); });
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
      .method("run", [](const VmContext& self, const VmScript& compiled) {
        return compiled.script.run(self.context);
      });
  const Class<VmScript> script_class(context, "vm script");
  context.global().remove("vm context");
  context.global().remove("vm script");

  Value native = context.make_object();
  native.set("mainContext", std::make_shared<VmContext>(VmContext{context}));
  native.set("createContext",
             [&runtime] { return std::make_shared<VmContext>(VmContext{Context(runtime)}); });
  native.set("compile", [context](const std::string& source, const std::string& name) {
    return std::make_shared<VmScript>(VmScript{Script(context, source, name)});
  });
  return native;
}

}  // namespace hunch::host
