// `console` and `print`.
#pragma once

#include <string>

#include "hunch/hunch.hpp"

namespace hunch::host {

void install_console(const Context& context);

// As `console.log` shows it.
std::string format_value(const Value& value);

}  // namespace hunch::host
