// Runs modules, each after those that it imports.
#pragma once

#include "runtime/modules/registry.h"

namespace hunch::internal {

// Links it, and runs all that can run without waiting. It throws what a module threw, again on
// each call. Afterwards the module's status is `EvaluatingAsync` or `Evaluated`.
Result<void> evaluate_module(Runtime& runtime, Module* module);

// Whether the module, or one in a cycle with it, is held up by a top-level `await`.
bool is_waiting(const Module* module);

// For a module that `evaluate_module` has accepted: resolves the promise with its namespace once it
// has finished, or rejects it.
Result<void> resolve_when_evaluated(Runtime& runtime, Module* module, Promise* promise);

// As `import()` does: the promise is for the namespace, and all the work is left to a job.
Promise* import_module(Runtime& runtime, String* specifier, String* referrer, ModuleType type);

}  // namespace hunch::internal
