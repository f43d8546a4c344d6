#include "cli/bench/bench.h"

#include "cli/bench/fork.h"
#include "cli/bench/meter.h"
#include "cli/bench/student.h"
#include "cli/program.h"
#include "cli/result_file.h"
#include "host/files.h"
#include "host/output.h"

namespace hunch::cli {
namespace {

class Session {
 public:
  Session(Runtime& runtime, host::Shell& shell, const Context& context, const Command& command)
      : runtime_(runtime), shell_(shell), context_(context), command_(command) {}

  int run() {
    Value runner = shell_.library().require("internal/bench/runner")(create_system());
    if (runner.is_string()) {
      host::write_error("hunch: " + runner.to_string() + "\n");
      return static_cast<int>(ExitCode::WrongUsage);
    }
    meter_.emplace(runtime_, runner.get("samplesInstructions").to_boolean());
    for (const std::string& path : command_.preloads)
      context_.eval(host::read_file(context_, path), path);
    Value completion;
    shell_.run_task([&] {
      completion = shell_.modules().run_file(command_.arguments[0], command_.forces_module);
    });
    if (!completion.is_undefined()) settle(completion);
    return runner.get("run")().as<int>();
  }

 private:
  Value create_system() {
    Value options = context_.make_object();
    for (const auto& [name, uses] : command_.bench->options) options.set(name, uses);
    Value system = context_.make_object();
    system.set("options", options);
    system.set("file", command_.arguments[0]);
    system.set("module", context_.require_module("hunch:bench"));
    system.set("job", take_job());
    system.set("send", send_to_parent);
    system.set("fork", [this](const std::string& job, const Value& on_line) {
      return run_fork(command_.bench->command_line, job,
                      [&](const std::string& line) { on_line(line); });
    });
    system.set("compile", [this](const std::string& body, const std::string& name) {
      constexpr std::string_view parameters[] = {"fn", "state", "blackhole", "opaque"};
      return context_.compile_function(body, parameters, name);
    });
    system.set("settle", [this](const Value& promise) { return settle(promise); });
    system.set("describeError", [](const Value& thrown) { return Error(thrown).report(); });
    system.set("resetMeter", [this] { meter_->reset(); });
    system.set("runIteration", [this](const Value& loop, double milliseconds, bool is_sampled) {
      return meter_->run_iteration(loop, milliseconds, is_sampled);
    });
    system.set("takeHotInstructions", [this] { return meter_->take_hot_instructions(); });
    system.set("openResults",
               [this](const std::string& path) { return results_.emplace(path).draft_path(); });
    system.set("commitResults", [this] { results_->commit(); });
    system.set("studentFactor", student_factor);
    system.set("write", [](const std::string& text) { host::write_output(text); });
    system.set("writeError", [](const std::string& text) { host::write_error(text); });
    return system;
  }

  // Runs tasks until the promise is fulfilled. A rejection is thrown as an unhandled one.
  Value settle(const Value& promise) {
    shell_.run_task([] {});
    while (promise.promise_state() == PromiseState::Pending) {
      std::optional<host::EventLoop::Task> task = shell_.loop().take_task();
      if (!task) throw Error("Error", "It waits for a promise that nothing can settle");
      shell_.run_task(*task);
    }
    if (promise.promise_state() == PromiseState::Rejected) throw Error(promise.promise_result());
    return promise.promise_result();
  }

  Runtime& runtime_;
  host::Shell& shell_;
  const Context& context_;
  const Command& command_;
  std::optional<Meter> meter_;
  std::optional<ResultFile> results_;
};

}  // namespace

int run_benchmarks(Runtime& runtime, host::Shell& shell, const Context& context,
                   const Command& command) {
  try {
    return Session(runtime, shell, context, command).run();
  } catch (const Error& error) {
    return report_error(error);
  }
}

}  // namespace hunch::cli
