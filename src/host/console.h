// `console` and `print`.
#pragma once

#include <span>

#include "host/library.h"

namespace hunch::host {

Value create_console(Library& library);
// As `console.log`, whatever a script has done to that.
void log_values(Library& library, std::span<const Value> values);

void install_print(const Context& context);

}  // namespace hunch::host
