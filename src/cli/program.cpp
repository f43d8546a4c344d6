#include "cli/program.h"

#include "host/console.h"
#include "host/files.h"
#include "host/output.h"

namespace hunch::cli {
namespace {

class Program {
 public:
  Program(host::Shell& shell, const Context& context, const Command& command)
      : shell_(shell), context_(context), command_(command), outer_before_exit_(shell.before_exit) {
    shell.before_exit = [this](int status) {
      print_result();
      return outer_before_exit_(status);
    };
  }
  Program(const Program&) = delete;
  ~Program() { shell_.before_exit = outer_before_exit_; }

  int run() {
    // The tests of test262 leave rejections about, and import modules that have no module syntax.
    shell_.ignores_rejections = command_.exposes_test262;
    shell_.modules().prefers_modules = command_.exposes_test262;
    try {
      for (const std::string& path : command_.preloads)
        context_.eval(host::read_file(context_, path), path);
      shell_.run_task([this] { start(); });
      shell_.run_loop();
      if (shell_.ignores_rejections && is_module_in_state(PromiseState::Rejected)) {
        throw Error(completion_.promise_result());
      }
      print_result();
    } catch (const Error& error) {
      int status = report_error(error);
      return error.kind() == Error::Kind::Exception ? shell_.announce_exit(status) : status;
    }
    if (!is_module_in_state(PromiseState::Pending)) return shell_.announce_exit(std::nullopt);
    host::write_error("hunch: a top-level await never finished\n");
    return shell_.announce_exit(std::nullopt, static_cast<int>(ExitCode::NeverFinished));
  }

 private:
  bool is_module_in_state(PromiseState state) const {
    return !completion_.is_undefined() && completion_.promise_state() == state;
  }

  // At the end, when a promise that is the result has had its time.
  void print_result() {
    std::optional<Value> result = std::exchange(result_, std::nullopt);
    if (result && command_.prints_result) host::log_values(shell_.library(), {&*result, 1});
  }

  void start() {
    if (command_.code) {
      run_text(*command_.code, "<command line>");
    } else if (const std::string& path = command_.arguments[0]; path == "-") {
      run_text(host::read_standard_input(context_), "<stdin>");
    } else if (command_.forces_script) {
      context_.eval(host::read_file(context_, path), path);
    } else {
      completion_ = shell_.modules().run_file(path, command_.forces_module);
    }
    // In Node a module runs as a job, so the jobs that it adds come before its ticks.
    if (!completion_.is_undefined()) context_.run_jobs();
  }

  void run_text(const std::string& text, const std::string& name) {
    if (command_.forces_module || (!command_.forces_script && has_module_syntax(text))) {
      completion_ = shell_.modules().run_module(text, name);
      result_ = Value();
      return;
    }
    if (!command_.forces_script) shell_.modules().install_commonjs_globals(name);
    result_ = context_.eval(text, name);
  }

  bool has_module_syntax(const std::string& text) const {
    try {
      context_.compile_function(text, {});
      return false;
    } catch (const Error& error) {
      return error.has_module_syntax();
    }
  }

  host::Shell& shell_;
  const Context& context_;
  const Command& command_;
  std::function<int(int)> outer_before_exit_;
  std::optional<Value> result_;  // of code that is in no file
  Value completion_;             // of a module
};

}  // namespace

int report_error(const Error& error) {
  std::string report = error.report();
  // A line of the shell's own library would only distract from the caller's, which the stack has.
  if (error.position().file.starts_with("node:") && !error.stack().empty()) {
    report = error.what() + ("\n" + error.stack()) + "\n";
  }
  host::write_error(report);
  bool is_exception = error.kind() == Error::Kind::Exception;
  return static_cast<int>(is_exception ? ExitCode::ScriptFailed : ExitCode::LimitReached);
}

int run_program(host::Shell& shell, const Context& context, const Command& command) {
  try {
    return Program(shell, context, command).run();
  } catch (const Error& error) {
    return report_error(error);  // a listener of "exit" threw it
  }
}

}  // namespace hunch::cli
