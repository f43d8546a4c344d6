// A pattern's tree to its program.
#pragma once

#include "regexp/program.h"
#include "regexp/regexp.h"
#include "regexp/tree.h"

namespace hunch::internal::regexp {

// Returns the message of a syntax error if the pattern is too large or too deep, or else null.
[[nodiscard]] const char* compile_program(const Tree& tree, Flags flags, Limits& limits,
                                          Program& program);

}  // namespace hunch::internal::regexp
