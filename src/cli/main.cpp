// The `hunch` command.
#include <algorithm>
#include <cstdlib>

#include "api/access.h"
#include "builtins/date/time_zone.h"
#include "cli/bench/bench.h"
#include "cli/command_line.h"
#include "cli/event_log.h"
#include "cli/program.h"
#include "cli/repl/repl.h"
#include "cli/test_hooks.h"
#include "host/output.h"

namespace hunch::cli {
namespace {

int run(const char* program, Command& command) {
  Options& options = command.options;
  // The memory limit does not count the stack, so a small limit gets a small stack. The engine
  // takes less where the system gives less.
  constexpr size_t largest_stack = 192 << 20;
  options.stack_size = std::clamp(options.memory_limit / 8, options.stack_size, largest_stack);
  options.runs_jobs = false;
  EventLog log(command.traces, command.exposes_internals);
  Runtime runtime(options);
  // The engine puts its reasons into words only for an observer.
  if (!command.traces.empty() || command.exposes_internals || options.print_bytecode ||
      options.print_ir) {
    runtime.set_observer(&log);
  }

  Context context(runtime);
  bool runs_file = !command.code && !command.is_interactive && command.arguments[0] != "-";
  host::Shell shell(runtime, context, {program, command.arguments, runs_file});
  shell.on_time_zone_change = [&] {
    internal::builtins::reset_local_time_zone(internal::ApiAccess::engine_of(runtime));
  };
  if (command.cache_folder) shell.use_cache(*command.cache_folder);
  if (command.time_limit) shell.limit_time(*command.time_limit);
  if (command.exposes_test262) install_test262(runtime, context);
  if (command.exposes_internals) install_internals(runtime, context, shell, log);
  Inspection inspection(runtime, command.inspection);
  auto finish = [&](int status) {
    status = inspection.finish(status);
    shell.save_cache();
    return status;
  };
  shell.before_exit = finish;
  int status = command.bench            ? run_benchmarks(runtime, shell, context, command)
               : command.is_interactive ? run_repl(runtime, shell, context, command)
                                        : run_program(shell, context, command);
  status = host::finish_output(finish(status));
#ifndef HUNCH_SANITIZE
  std::_Exit(status);  // the system frees everything faster than the runtime would
#endif
  return status;
}

}  // namespace
}  // namespace hunch::cli

int main(int argc, char** argv) {
  using namespace hunch::cli;
  hunch::host::prepare_standard_streams();
  auto parsed = parse_command_line(argc, argv);
  if (const auto* code = std::get_if<ExitCode>(&parsed))
    return hunch::host::finish_output(static_cast<int>(*code));
  try {
    return run(argv[0], std::get<Command>(parsed));
  } catch (const std::bad_alloc&) {
    hunch::host::write_error("hunch: out of memory\n");
    return static_cast<int>(ExitCode::LimitReached);
  } catch (const std::runtime_error& error) {
    hunch::host::write_error("hunch: " + std::string(error.what()) + "\n");
    return hunch::host::finish_output(static_cast<int>(ExitCode::WrongUsage));
  }
}
