// All that the shell adds to a context.
#pragma once

#include <string>
#include <vector>

#include "hunch/hunch.hpp"

namespace hunch::host {

struct Invocation {
  std::string program;
  std::vector<std::string> arguments;  // the file, if one is run, and what follows it
};

void install_globals(const Context& context, const Invocation& invocation);

}  // namespace hunch::host
