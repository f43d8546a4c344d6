// `hunch bench`: gives host/library/internal/bench what it needs of the system, and runs it.
#pragma once

#include "cli/command_line.h"
#include "host/shell.h"

namespace hunch::cli {

// Reports what goes wrong, and returns the exit status.
int run_benchmarks(Runtime& runtime, host::Shell& shell, const Context& context,
                   const Command& command);

}  // namespace hunch::cli
