// What the `hunch` command was asked to do.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/bench/bench_options.h"
#include "cli/inspection.h"
#include "hunch/runtime.hpp"

namespace hunch::cli {

enum class ExitCode {
  Success = 0,
  ScriptFailed = 1,
  WrongUsage = 2,
  LimitReached = 3,
  NeverFinished = 13,  // a top-level await waits for what can no longer happen
};

struct Command {
  Options options = {.compile_in_background = true, .collect_in_background = true};
  std::optional<std::chrono::nanoseconds> time_limit;  // for the whole program
  std::vector<std::string> preloads;
  std::optional<std::string> code;  // instead of a file
  bool prints_result = false;
  std::vector<std::string> arguments;  // without `code`, the first is the file
  bool is_interactive = false;         // there is neither code nor a file
  std::optional<BenchRequest> bench;
  std::optional<std::string> cache_folder;
  bool forces_script = false;
  bool forces_module = false;
  std::vector<std::string> traces;
  InspectionOptions inspection;
  bool exposes_test262 = false;
  bool exposes_internals = false;
};

// An exit code if all is said: the help, the version, or what is wrong.
std::variant<Command, ExitCode> parse_command_line(int argc, char** argv);

}  // namespace hunch::cli
