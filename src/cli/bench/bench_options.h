// The options of `hunch bench`. What they mean is in host/library/internal/bench/settings.js.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace hunch::cli {

struct BenchOption {
  const char* name;
  const char* operand;
  const char* help;
};

inline constexpr BenchOption bench_options[] = {
    {"--filter", "PATTERN", "Run only those whose names match"},
    {"--forks", "N", "Fresh processes for each (default 2)"},
    {"--warmups", "N", "Warm-up iterations in each fork (3)"},
    {"--iterations", "N", "Measured iterations in each fork (5)"},
    {"--time", "DURATION", "Of an iteration, as 2s or 500ms (500ms)"},
    {"--warmup-time", "DURATION", "Of a warm-up iteration (as --time)"},
    {"--mode", "avgt|thrpt", "Average time (default) or throughput"},
    {"--unit", "ns|us|ms|s", "Of time (ns; s for throughput)"},
    {"--param", "NAME=VALUE,...", "Replace a parameter's values"},
    {"--prof", "gc|asm", "Add bytes allocated, or hot instructions"},
    {"--json", "FILE", "Write the results in JMH's format"},
    {"--baseline", "FILE", "Compare with such a file"},
};

struct BenchRequest {
  std::map<std::string, std::vector<std::string>> options;  // each use, by the option's name
  std::vector<std::string> command_line;                    // for the forks
};

}  // namespace hunch::cli
