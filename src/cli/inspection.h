// The tools of src/inspect that the command line asks for, from before a run until after it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "hunch/runtime.hpp"

namespace hunch::cli {

struct InspectionOptions {
  bool explains = false;
  size_t most_problems = 10;
  std::optional<std::string> json_path;
  std::optional<std::string> page_path;

  std::optional<std::string> print_asm;  // a function's name, or empty for all
  std::optional<std::string> iongraph_path;
  std::optional<std::string> cpu_profile_path;
  bool writes_perf_map = false;
  bool maps_stack_traces = false;
};

class Inspection {
 public:
  // Throws std::runtime_error if a file cannot be written, or a tool is missing.
  Inspection(Runtime& runtime, const InspectionOptions& options);
  ~Inspection();

  // Prints the reports, and completes the files. Returns the exit status, worse if that fails.
  int finish(int status);

 private:
  struct Tools;
  std::unique_ptr<Tools> tools_;
};

}  // namespace hunch::cli
