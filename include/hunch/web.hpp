// The globals of the web platform that need no file, network or event loop.
#pragma once

#include "hunch/context.hpp"

namespace hunch {

// Defines `URL`, `TextEncoder`, `structuredClone` and the others that docs/web.md lists. Each is
// loaded when a script first reads it.
HUNCH_EXPORT void install_web_globals(const Context& context);

}  // namespace hunch
