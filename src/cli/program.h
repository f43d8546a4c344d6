// Runs the program that a command names, to its end.
#pragma once

#include "cli/command_line.h"
#include "host/shell.h"

namespace hunch::cli {

// Returns the exit status that the error calls for.
int report_error(const Error& error);

// Reports what goes wrong, and returns the exit status. Throws std::system_error if there is no
// program to run.
int run_program(host::Shell& shell, const Context& context, const Command& command);

}  // namespace hunch::cli
