// Reading the text of a program.
#pragma once

#include <string>

#include "hunch/context.hpp"

namespace hunch::host {

// These throw std::system_error. They stop the script, before the memory is taken, if the limit has
// no room for both the bytes and the engine's copy of them.
std::string read_file(const Context& context, const std::string& path);
std::string read_standard_input(const Context& context);

}  // namespace hunch::host
