#include "cli/repl/repl.h"

#include <fmt/core.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "cli/program.h"
#include "cli/repl/input.h"
#include "cli/repl/line_editor.h"
#include "host/files.h"
#include "host/output.h"

namespace hunch::cli {
namespace {

constexpr const char* help = R"(.help   Show this
.exit   Leave, as Ctrl-D does

Tab completes a name, Up and Ctrl-R recall a line, and _ is the last result.
Ctrl-C stops what is running, or drops what was typed.
)";

// How long to wait for a key before looking at the timers again.
constexpr int busy_milliseconds = 4;
constexpr int idle_milliseconds = 200;

// While one exists, Ctrl-C stops the running script, and not the program.
class ControlC {
 public:
  ControlC(Runtime& runtime, const Context& context) : context_(context) {
    state().runtime = &runtime;
    struct sigaction action = {};
    action.sa_flags = SA_RESTART;
    action.sa_handler = [](int) {
      state().was_pressed = true;
      state().runtime.load()->interrupt();
    };
    sigaction(SIGINT, &action, &previous_);
  }
  ControlC(const ControlC&) = delete;
  ~ControlC() { sigaction(SIGINT, &previous_, nullptr); }

  // Whether it was pressed since the last call.
  bool take() {
    if (!state().was_pressed.exchange(false)) return false;
    try {
      context_.eval("");  // or else the interrupt might wait for the next script
    } catch (const Error&) {
      return true;
    }
    return true;
  }

 private:
  struct State {
    std::atomic<Runtime*> runtime;
    std::atomic<bool> was_pressed;
  };
  static State& state() {
    static State only;
    return only;
  }

  const Context& context_;
  struct sigaction previous_ = {};
};

std::string history_path() {
  if (const char* chosen = std::getenv("HUNCH_HISTORY")) return chosen;
  const char* home = std::getenv("HOME");
  return home != nullptr ? std::string(home) + "/.hunch_history" : "";
}

class Repl final : LineEditor::Client {
 public:
  Repl(Runtime& runtime, host::Shell& shell, const Context& context)
      : shell_(shell),
        context_(context),
        helpers_(shell.library().require("internal/repl")),
        editor_(*this, history_path()),
        control_c_(runtime, context),
        outer_before_exit_(shell.before_exit) {
    shell.before_exit = [this](int status) {
      editor_.restore_terminal();
      return outer_before_exit_(status);
    };
  }
  ~Repl() { shell_.before_exit = outer_before_exit_; }

  // False if it ended at the time limit.
  bool run() {
    host::write_output(fmt::format("Hunch {}. Type .help for help.\n", version()));
    while (std::optional<std::string> text = read_input()) {
      if (*text == ".exit") return true;
      if (*text == ".help") {
        host::write_output(help);
      } else if (text->find_first_not_of(" \n") != std::string::npos) {
        evaluate(*text);
      }
    }
    host::write_output("\n");
    return !is_out_of_time_;
  }

 private:
  // Nothing at the end of the input.
  std::optional<std::string> read_input() {
    std::optional<std::string> text;
    do {
      was_cancelled_ = false;
      std::optional<std::string> line = editor_.read_line(text ? "... " : "> ");
      if (was_cancelled_) {
        bool is_empty = !text && editor_.is_line_empty();
        host::write_output(is_empty ? "\n(To leave, press Ctrl-D or type .exit)\n" : "\n");
        return "";
      }
      if (!line) return std::nullopt;
      text = text ? *text + "\n" + *line : *line;
    } while (is_unfinished(context_, *text));
    return text;
  }

  void evaluate(const std::string& text) {
    InputResult result = {};
    std::string name = fmt::format("<input {}>", ++input_count_);
    bool has_run = try_task([&] {
      helpers_.get("noteWords")(text);
      result = run_input(context_, text, name);
      if (result.awaits) helpers_.get("markHandled")(result.value);
    });
    if (!has_run || (result.awaits && !wait_for(result.value))) return;
    Value value = result.awaits ? result.value.promise_result() : result.value;
    try_task([&] {
      if (result.awaits && result.value.promise_state() == PromiseState::Rejected) {
        throw Error(value);
      }
      bool has_colours = host::has_colours(host::Stream::Output);
      host::write_output(helpers_.get("show")(value, has_colours).to_string() + "\n");
    });
  }

  // False if Ctrl-C came first.
  bool wait_for(const Value& promise) {
    while (promise.promise_state() == PromiseState::Pending) {
      if (control_c_.take()) {
        host::write_error("\nStopped waiting\n");
        return false;
      }
      if (std::optional<host::EventLoop::Task> task = shell_.loop().take_task(false)) {
        if (!try_task(*task) && (was_interrupted_ || is_out_of_time_)) return false;
      } else {
        poll(nullptr, 0, 1);
      }
    }
    return true;
  }

  // Reports what goes wrong, and returns whether all went well.
  bool try_task(const std::function<void()>& task) {
    try {
      shell_.run_task(task);
      return true;
    } catch (const Error& error) {
      is_out_of_time_ = error.kind() == Error::Kind::TimeLimit;
      was_interrupted_ = error.kind() == Error::Kind::Interrupted && control_c_.take();
      host::write_error(was_interrupted_ ? "\nInterrupted\n" : error.report());
      return false;
    }
  }

  bool wait_for_key() override {
    termios editing = {};
    tcgetattr(STDIN_FILENO, &editing);
    while (!is_out_of_time_) {
      was_cancelled_ = control_c_.take();
      if (was_cancelled_) break;
      std::optional<host::EventLoop::Task> task = shell_.loop().take_task(false);
      if (task) {
        editor_.hide_line();
        try_task(*task);
        editor_.show_line();
      }
      pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
      int patience = task ? 0 : shell_.loop().is_alive() ? busy_milliseconds : idle_milliseconds;
      if (poll(&input, 1, patience) > 0) return true;
      // After Ctrl-Z, the terminal comes back as the user's shell left it.
      termios now = {};
      if (tcgetattr(STDIN_FILENO, &now) == 0 && now.c_lflag != editing.c_lflag) {
        tcsetattr(STDIN_FILENO, TCSANOW, &editing);
        editor_.show_line();
      }
    }
    return false;
  }

  LineEditor::Completions complete(const std::string& before_cursor) override {
    try {
      Value found = helpers_.get("complete")(before_cursor);
      return {found.get("typed").to_string(), found.get("words").as<std::vector<std::string>>()};
    } catch (const Error&) {
      return {};
    }
  }

  host::Shell& shell_;
  const Context& context_;
  Value helpers_;
  LineEditor editor_;
  ControlC control_c_;
  std::function<int(int)> outer_before_exit_;
  uint32_t input_count_ = 0;
  bool was_cancelled_ = false;    // the line that was being typed
  bool was_interrupted_ = false;  // the last task that failed
  bool is_out_of_time_ = false;
};

}  // namespace

int run_repl(Runtime& runtime, host::Shell& shell, const Context& context, const Command& command) {
  try {
    for (const std::string& path : command.preloads)
      context.eval(host::read_file(context, path), path);
    shell.modules().install_commonjs_globals("<input>");
    if (!Repl(runtime, shell, context).run()) return static_cast<int>(ExitCode::LimitReached);
    return shell.announce_exit(std::nullopt);
  } catch (const Error& error) {
    return report_error(error);
  }
}

}  // namespace hunch::cli
