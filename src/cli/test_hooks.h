// Globals that only tests need.
#pragma once

#include "cli/event_log.h"
#include "host/shell.h"
#include "hunch/hunch.hpp"

namespace hunch::cli {

// `$262`, as test262's INTERPRETING.md describes it, without agents.
Value install_test262(Runtime& runtime, const Context& context);

// `hunchInternals`: `gc()`; `gcBeforeNextTask()`, which is exact, as no stack is scanned then;
// `isCompiled(fn)`; `events()`, which takes the events so far as objects {kind, function, line,
// reason}; `listings()`, which takes the printed bytecode and graphs; and `defineSamples()`, which
// defines the globals of sample_bindings.h.
void install_internals(Runtime& runtime, const Context& context, host::Shell& shell, EventLog& log);

}  // namespace hunch::cli
