#include "cli/test_hooks.h"

#include "cli/sample_bindings.h"
#include "host/console.h"

namespace hunch {

template <>
struct Converter<Event> {
  static Value to_script(const Context& context, const Event& event) {
    Value object = context.make_object();
    object.set("kind", to_string(event.kind));
    object.set("function", event.function);
    object.set("line", event.position.line);
    object.set("reason", event.reason);
    return object;
  }
};

namespace cli {

Value install_test262(Runtime& runtime, const Context& context) {
  Value hooks = context.make_object();
  hooks.set("global", context.global());
  hooks.set("createRealm", [&runtime] {
    Context other(runtime);
    host::install_print(other);
    return install_test262(runtime, other);
  });
  hooks.set("evalScript",
            [](const Call& call) { return call.context().eval(call[0].to_string()); });
  hooks.set("detachArrayBuffer", [](const Value& buffer) { buffer.detach(); });
  hooks.set("gc", [&runtime] { runtime.collect_garbage(); });
  context.set("$262", hooks);
  return hooks;
}

void install_internals(Runtime& runtime, const Context& context, host::Shell& shell,
                       EventLog& log) {
  Value hooks = context.make_object();
  auto collect = [&runtime] { runtime.collect_garbage(); };
  hooks.set("gc", collect);
  hooks.set("gcBeforeNextTask", [&shell, collect] { shell.before_next_task = collect; });
  hooks.set("isCompiled", [](const Value& function) { return function.is_compiled(); });
  hooks.set("events", [&log] { return log.take_events(); });
  hooks.set("listings", [&log] { return log.take_listings(); });
  hooks.set("defineSamples", [](const Call& call) { define_sample_bindings(call.context()); });
  context.set("hunchInternals", hooks);
}

}  // namespace cli
}  // namespace hunch
