// Gets all that a module imports, however long the host takes over that, and then runs it.
#pragma once

#include "runtime/modules/module.h"

namespace hunch::internal {

// Resolves the promise with the module's namespace, or rejects it. What fails before anything has
// to be waited for is thrown instead. The module may be a stand-in.
Result<void> load_and_evaluate(Runtime& runtime, Module* module, Promise* promise);

}  // namespace hunch::internal
