// The `hunch` command.
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include "cli/command_line.h"
#include "cli/event_log.h"
#include "cli/test_hooks.h"
#include "host/console.h"
#include "host/files.h"
#include "host/globals.h"
#include "host/output.h"

namespace hunch::cli {
namespace {

// The arguments and the environment can take a quarter of the stack.
size_t stack_size_for_scripts() {
  constexpr rlim_t largest = 256 << 20;
  constexpr rlim_t reserve = 96 << 10;
  rlimit limit = {};
  if (getrlimit(RLIMIT_STACK, &limit) != 0) return Options().stack_size;
  rlim_t usable = std::min(limit.rlim_cur, largest) / 4 * 3;
  return usable - std::min(reserve, usable / 2);
}

Value run_file(const Context& context, const std::string& path) {
  if (path == "-") return context.eval(host::read_standard_input(), "<stdin>");
  return context.eval(host::read_file(path), path);
}

ExitCode run_scripts(const Context& context, const Command& command) {
  try {
    for (const std::string& path : command.preloads) run_file(context, path);
    Value result = command.code ? context.eval(*command.code, "<command line>")
                                : run_file(context, command.arguments[0]);
    context.run_jobs();
    if (command.prints_result) host::write_output(host::format_value(result) + "\n");
    return ExitCode::Success;
  } catch (const Error& error) {
    host::write_error(error.report());
    return error.kind() == Error::Kind::Exception ? ExitCode::ScriptFailed : ExitCode::LimitReached;
  } catch (const std::system_error& error) {
    host::write_error("hunch: " + std::string(error.what()) + "\n");
    return ExitCode::WrongUsage;
  }
}

int flush_and_choose_status(ExitCode code) {
  if (host::flush_output()) return static_cast<int>(code);
  host::write_error("hunch: cannot write to standard output\n");
  return static_cast<int>(ExitCode::ScriptFailed);
}

int run(const char* program, Command& command) {
  Options& options = command.options;
  options.stack_size = stack_size_for_scripts();
  EventLog log(command.traces, command.exposes_internals);
  Runtime runtime(options);
  // The engine puts its reasons into words only for an observer.
  if (!command.traces.empty() || command.exposes_internals || options.print_bytecode ||
      options.print_ir) {
    runtime.set_observer(&log);
  }

  Context context(runtime);
  host::install_globals(context, {program, command.arguments});
  if (command.exposes_test262) install_test262(runtime, context);
  if (command.exposes_internals) install_internals(runtime, context, log);
  int status = flush_and_choose_status(run_scripts(context, command));
#ifndef HUNCH_SANITIZE
  std::_Exit(status);  // the system frees everything faster than the runtime would
#endif
  return status;
}

}  // namespace
}  // namespace hunch::cli

int main(int argc, char** argv) {
  using namespace hunch::cli;
  auto parsed = parse_command_line(argc, argv);
  if (const auto* code = std::get_if<ExitCode>(&parsed)) return flush_and_choose_status(*code);
  try {
    return run(argv[0], std::get<Command>(parsed));
  } catch (const std::bad_alloc&) {
    hunch::host::write_error("hunch: out of memory\n");
    return static_cast<int>(ExitCode::LimitReached);
  }
}
