// A function's syntax tree as an indented list.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/functions/function_code.h"

namespace hunch::internal::inspect {

struct OutlineEntry {
  uint32_t depth;
  std::string_view kind;
  std::string detail;  // a name, an operator or a literal
  uint32_t position;
};

// It parses the function again, and stops after so many entries.
std::vector<OutlineEntry> outline_syntax(FunctionCode* code, size_t most_entries);

}  // namespace hunch::internal::inspect
