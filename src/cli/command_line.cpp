// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.h"

#include <sys/stat.h>
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <climits>
#include <fstream>
#include <span>

#include "host/output.h"

// The constructors of globals that cmake/start.ld.in has put off. Without it there are none.
extern "C" [[gnu::weak]] void (*const hunch_late_initializers[])();
extern "C" [[gnu::weak]] void (*const hunch_late_initializers_end[])();

namespace hunch::cli {
namespace {

using Words = std::vector<std::string>;

constexpr const char* usage = R"(Usage: hunch [OPTIONS] FILE [ARGUMENTS...]
       hunch [OPTIONS] -e CODE [ARGUMENTS...]
       hunch [OPTIONS]                               Type at a prompt
       hunch bench [OPTIONS] FILE                    Measure it; see "hunch bench -h"
       hunch explain [OPTIONS] FILE [ARGUMENTS...]   Run it, and say what made it slow
)";

constexpr const char* footer =
    R"(A FILE runs as in Node: .mjs, .cjs or the "type" in package.json say how, and otherwise it is
CommonJS unless it has module syntax. A FILE of "-" is standard input.

The exit code is 1 after an uncaught exception or a syntax error, 2 after wrong usage or an
unreadable file, and 3 at the memory limit or the time limit.)";

constexpr const char* inspecting = "Watching the engine";
constexpr const char* explaining = "After \"explain\"";
constexpr const char* testing = "Finding faults in the engine";

struct Unit {
  std::string_view suffix;
  double factor;
};
constexpr Unit size_units[] = {{"", 1},         {"k", 1 << 10},  {"m", 1 << 20}, {"g", 1 << 30},
                               {"kb", 1 << 10}, {"mb", 1 << 20}, {"gb", 1 << 30}};
constexpr Unit time_units[] = {{"ms", 1e6}, {"s", 1e9}, {"m", 60e9}, {"h", 3600e9}};

// A positive number and a unit, as in the example.
int64_t parse_amount(const char* option, const std::string& text, std::span<const Unit> units,
                     const std::string& example) {
  constexpr double largest = 1e18;
  double number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  auto unit = std::ranges::find(units, CLI::detail::to_lower(end), &Unit::suffix);
  if (unit == units.end() || !(number * unit->factor >= 1)) {
    throw CLI::ValidationError(option, "\"" + text + "\" is not an amount such as " + example);
  }
  return static_cast<int64_t>(std::min(number * unit->factor, largest));
}

// Whether a file is new or empty, or starts as the command's own results do.
bool may_hold_results(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return true;
  std::string start;
  std::ifstream file(path);
  for (char c = 0; start.size() < 9 && file >> c;) start += c;
  return start.empty() || start == "[]" || start.starts_with("{\"") || start.starts_with("[{\"") ||
         start == "<!doctype" || path.starts_with("/dev/std");
}

class Parser {
 public:
  explicit Parser(std::optional<BenchRequest> bench) {
    command_.bench = std::move(bench);
    app_.prefix_command();
    app_.set_help_flag("-h,--help", "Show this help");
    app_.set_version_flag("-v,--version", "hunch " + std::string(version()), "Show the version");
    app_.footer(footer);
    app_.get_formatter()->column_width(34);
    if (command_.bench) add_bench_options();
    add_running_options();
    add_limits();
    if (!command_.bench) add_explaining_options();
    add_inspecting_options();
    add_testing_options();
  }

  std::variant<Command, ExitCode> parse(int argc, char** argv) {
    words_.assign(argv, argv + argc);
    try {
      bool explains = command_.inspection.explains = argc > 1 && argv[1] == std::string("explain");
      app_.parse(explains ? argc - 1 : argc, explains ? argv + 1 : argv);
      take_arguments();
      return command_;
    } catch (const CLI::CallForHelp&) {
      std::string help = app_.help();
      host::write_output(usage + help.substr(help.find("\nOptions:")));
    } catch (const CLI::CallForVersion& request) {
      host::write_output(request.what() + std::string("\n"));
    } catch (const CLI::ParseError& error) {
      host::write_error("hunch: " + std::string(error.what()) + "\n" + usage +
                        "Run \"hunch --help\" for the options.\n");
      return ExitCode::WrongUsage;
    }
    return ExitCode::Success;
  }

 private:
  // Calls the action for each use of the option.
  CLI::Option* add(const char* name, const std::string& operand, const char* help,
                   const std::function<void(const std::string&)>& action) {
    CLI::callback_t apply = [action](const Words& words) {
      std::ranges::for_each(words, action);
      return true;
    };
    return app_.add_option(name, apply, help)->option_text(operand)->take_all();
  }

  CLI::Option* add_choice(const char* name, const Words& choices, const char* help,
                          const std::function<void(const std::string&)>& action) {
    std::string listed = CLI::detail::join(choices, "|");
    return add(name, listed, help, [=](const std::string& word) {
      if (std::ranges::count(choices, word) == 0) {
        throw CLI::ValidationError(name, "\"" + word + "\" is not one of " + listed);
      }
      action(word);
    });
  }

  CLI::Option* add_listing(const std::string& name, const std::string& help,
                           std::optional<std::string>& function) {
    // CLI11 gives a bare flag this value, which cannot be the name of a declared function.
    auto apply = [&function](const std::string& word) { function = word == "true" ? "" : word; };
    return app_.add_flag(name, help)->option_text("[=NAME]")->each(apply);
  }

  // Whoever forgets the operand, as Node's --cpu-prof has none, would lose the script that follows.
  void check_output(const std::string& name, const std::string& path) const {
    if (path.ends_with(".js") || path.ends_with(".mjs") || path.ends_with(".cjs")) {
      throw CLI::ValidationError(name, "needs a file to write, and " + path + " is a script");
    }
    std::string joined = name + "=" + path;
    if (std::ranges::count(words_, joined) != 0 || may_hold_results(path)) return;
    throw CLI::ValidationError(name, "needs a file to write, and " + path +
                                         " holds something else. To replace it, write " + joined);
  }

  CLI::Option* add_output(const char* name, const char* help, std::optional<std::string>& path) {
    return add(name, "FILE", help, [this, name, &path](const std::string& word) {
      check_output(name, word);
      path = word;
    });
  }

  static std::function<void(const std::string&)> append_to(Words& words) {
    return [&words](const std::string& word) { words.push_back(word); };
  }

  void add_running_options() {
    auto set_code = [this](const std::string& code) {
      if (command_.code) throw CLI::ValidationError("only one -e or -p may be given");
      command_.code = code;
    };
    add("-e,--eval", "CODE", "Run this code instead of a file", set_code);
    add("-p,--print", "EXPRESSION", "The same, and print its value", set_code);
    add("-I,--include", "FILE", "Run this script first; may be repeated",
        append_to(command_.preloads));
    CLI::Option* script =
        app_.add_flag("--script", command_.forces_script, "Run the file as a classic script");
    app_.add_flag("-m,--module", command_.forces_module, "Run it as an ES module")
        ->excludes(script)
        ->option_text(" ");
    add("--cache", "FOLDER", "Keep the bytecode of files there, to start faster next time",
        [this](const std::string& folder) { command_.cache_folder = folder; });
    add_choice(
        "--jit", {"on", "off", "eager"}, "Compile hot code (default), none or all",
        [this](const std::string& mode) {
          command_.options.jit = mode == "on" ? Jit::On : mode == "off" ? Jit::Off : Jit::Eager;
        });
    add_choice(
        "--background-compile", {"on", "off"}, "Compile on another thread (default on)",
        [this](const std::string& mode) { command_.options.compile_in_background = mode == "on"; });
    add_choice(
        "--background-collect", {"on", "off"}, "Collect garbage on another thread (default on)",
        [this](const std::string& mode) { command_.options.collect_in_background = mode == "on"; });
  }

  void add_limits() {
    add("--memory-limit", "SIZE", "Stop at this much memory, such as 64M (default 3G)",
        [this](const std::string& text) {
          command_.options.memory_limit = parse_amount("--memory-limit", text, size_units, "64M");
        });
    add("--time-limit", "TIME", "Stop after this long, such as 2s or 500ms",
        [this](const std::string& text) {
          command_.time_limit.emplace(parse_amount("--time-limit", text, time_units, "2s"));
        });
  }

  // These may follow the file, too.
  void add_bench_options() {
    app_.prefix_command(false)->allow_extras();
    for (const BenchOption& option : bench_options) {
      add(option.name, option.operand, option.help, [this, &option](const std::string& word) {
        if (option.name == std::string_view("--json")) check_output(option.name, word);
        command_.bench->options[option.name].push_back(word);
      });
    }
  }

  void add_inspecting_options() {
    Options& options = command_.options;
    add_listing("--print-bytecode", "Print the bytecode of all functions, or of one",
                options.print_bytecode)
        ->group(inspecting);
    add_listing("--print-ir", "Print the compiler's graph likewise", options.print_ir)
        ->group(inspecting);
    InspectionOptions& inspection = command_.inspection;
    add_listing("--print-asm", "Print the machine code likewise", inspection.print_asm)
        ->group(inspecting);
    add_output("--iongraph", "Write the graph after every pass, for Iongraph",
               inspection.iongraph_path)
        ->group(inspecting);
    add_output("--cpu-prof", "Sample the program into a .cpuprofile", inspection.cpu_profile_path)
        ->group(inspecting);
    app_.add_flag("--perf-map", inspection.writes_perf_map, "Name compiled code for Linux perf")
        ->group(inspecting);
    app_.add_flag("--enable-source-maps", inspection.maps_stack_traces,
                  "Show original places in stack traces")
        ->group(inspecting);
    add_choice("--trace", {"compile", "inline", "deopt", "gc"},
               "Log these decisions, or collections; a list", append_to(command_.traces))
        ->delimiter(',')
        ->group(inspecting);
  }

  void add_explaining_options() {
    InspectionOptions& inspection = command_.inspection;
    app_.add_option("--top", inspection.most_problems, "Print this many findings (default 10)")
        ->option_text("COUNT")
        ->check(CLI::Range(0, INT_MAX))
        ->group(explaining);
    add_output("--json", "Write all findings as data", inspection.json_path)->group(explaining);
    add_output("--html", "Write a page, from flame graph to machine code", inspection.page_path)
        ->group(explaining);
  }

  void add_testing_options() {
    Options& options = command_.options;
    add("--compile-only", "NAME,...", "Compile only these functions",
        append_to(options.compile_only))
        ->delimiter(',')
        ->group(testing);
    add_choice("--disable", optimization_names(), "Leave out these passes and mechanisms; a list",
               append_to(options.disabled))
        ->delimiter(',')
        ->group(testing);
    add_choice("--stress", {"gc", "slices", "deopt", "types"},
               "Collect or fail guards very often, or test the compiler's claims; a list",
               [&options](const std::string& mode) {
                 options.stress_gc |= mode == "gc";
                 options.stress_slices |= mode == "slices";
                 options.stress_deopt |= mode == "deopt";
                 options.stress_types |= mode == "types";
               })
        ->delimiter(',')
        ->group(testing);
    app_.add_flag("--expose-test262", command_.exposes_test262, "Define $262")->group(testing);
    app_.add_flag("--expose-internals", command_.exposes_internals, "Define hunchInternals")
        ->group(testing);
  }

  // All from the first word that is no option belongs to the script.
  void take_arguments() {
    for (const char* name : {"--top", "--json", "--html"}) {
      if (!command_.bench && !command_.inspection.explains && app_.count(name) != 0) {
        throw CLI::ValidationError(name, "belongs to \"hunch explain\"");
      }
    }
    command_.prints_result = app_.count("--print") != 0;
    Words& words = command_.arguments = app_.remaining();
    if (!words.empty() && words[0] == "--") {
      words.erase(words.begin());
    } else if (!words.empty() && words[0].starts_with('-') && words[0] != "-") {
      throw CLI::ValidationError("unknown option " + words[0]);
    }
    if (command_.bench && (command_.code || words.size() != 1)) {
      throw CLI::ValidationError(words.size() > 1 ? "unknown option or second file " + words[1]
                                                  : "bench needs a file");
    }
    if (command_.code || !words.empty()) return;
    if (command_.inspection.explains) throw CLI::ValidationError("no file or code to run");
    command_.is_interactive = isatty(STDIN_FILENO) != 0;
    if (!command_.is_interactive) words.emplace_back("-");
  }

  Words words_;  // the whole command line
  CLI::App app_;
  Command command_;
};

}  // namespace

std::variant<Command, ExitCode> parse_command_line(int argc, char** argv) {
  std::string_view first = argc > 1 ? argv[1] : "";
  // To set up the parser takes a third of the time that a short script runs for.
  if (!first.empty() && !first.starts_with('-') && first != "bench" && first != "explain") {
    return Command{.arguments = {argv + 1, argv + argc}};
  }
  for (auto initialize : std::span(hunch_late_initializers, hunch_late_initializers_end))
    initialize();
  if (first != "bench") return Parser(std::nullopt).parse(argc, argv);
  return Parser(BenchRequest{.command_line = {argv, argv + argc}}).parse(argc - 1, argv + 1);
}

}  // namespace hunch::cli
