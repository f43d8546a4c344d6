// The prompt: reads, evaluates and prints, while timers go on running.
#pragma once

#include "cli/command_line.h"
#include "host/shell.h"

namespace hunch::cli {

// Returns the exit status. Throws std::runtime_error if libedit is missing.
int run_repl(Runtime& runtime, host::Shell& shell, const Context& context, const Command& command);

}  // namespace hunch::cli
