// Loads the modules that a module imports, and points each import at its variable.
#pragma once

#include "runtime/modules/module.h"

namespace hunch::internal {

// If it fails, every module that was unlinked stays so.
Result<void> link_module(Runtime& runtime, Module* root);

// The module is linked, and knows its exports.
Result<Object*> namespace_of(Runtime& runtime, Module* module);

}  // namespace hunch::internal
