// Runs what is typed at the prompt: a script that may await, and may be an object literal.
#pragma once

#include <string>

#include "hunch/hunch.hpp"

namespace hunch::cli {

// Whether all that is wrong with it is that it stops too soon.
bool is_unfinished(const Context& context, const std::string& text);

struct InputResult {
  Value value;
  bool awaits;  // then the value is a promise for the result
};
InputResult run_input(const Context& context, const std::string& text, const std::string& name);

}  // namespace hunch::cli
