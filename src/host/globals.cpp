#include "host/globals.h"

#include <chrono>

#include "host/console.h"

namespace hunch::host {
namespace {

void install_performance(const Context& context) {
  using Clock = std::chrono::steady_clock;
  Value performance = context.make_object();
  performance.set("now", [origin = Clock::now()] {
    return std::chrono::duration<double, std::milli>(Clock::now() - origin).count();
  });
  context.set("performance", performance);
}

void install_process(const Context& context, const Invocation& invocation) {
  std::vector<std::string> argv = invocation.arguments;
  argv.insert(argv.begin(), invocation.program);
  Value process = context.make_object();
  process.set("argv", argv);
  context.set("process", process);
  context.set("scriptArgs", invocation.arguments);
}

}  // namespace

void install_globals(const Context& context, const Invocation& invocation) {
  install_console(context);
  install_performance(context);
  install_process(context, invocation);
}

}  // namespace hunch::host
