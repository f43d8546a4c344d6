// The modules that the engine itself provides. They need no loader.
#pragma once

#include <string_view>

#include "runtime/objects/object.h"

namespace hunch::internal::builtins {

inline bool is_engine_module(std::string_view name) { return name.starts_with("hunch:"); }

// An object whose own enumerable properties are the exports, or an error that lists the modules.
Result<Object*> create_engine_exports(Runtime& runtime, std::string_view name);

}  // namespace hunch::internal::builtins
