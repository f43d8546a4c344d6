// Which characters are equal when a pattern ignores case.
#pragma once

#include <cstdint>

#include "regexp/code_point_set.h"

namespace hunch::internal::regexp {

enum class CaseMode : uint8_t {
  Exact,
  Uppercase,  // the `i` flag alone
  Folded,     // the `i` flag with `u` or `v`
};

// Two characters are equal if this maps them to the same one.
char32_t canonicalize(char32_t code_point, CaseMode mode);

// Adds every character that equals one in the set.
void close_over_case(CodePointSet& set, CaseMode mode);

}  // namespace hunch::internal::regexp
