// What the shell takes from the library: its globals, and the primitives of single modules.
#pragma once

#include "host/library.h"

namespace hunch::host {

// Each is loaded when it is first read.
void install_library_globals(const Context& context, Library& library);
// Adds properties to the library's `native` object, each made when it is first read.
void add_module_primitives(const Value& native, Library& library, Runtime& runtime);

}  // namespace hunch::host
