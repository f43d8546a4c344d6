// Saves what the parser's first pass found, so that a later load can do without that pass.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "syntax/archive.h"
#include "syntax/parser.h"

namespace hunch::internal::syntax {

// Breadth first, from the top. A function's place in this list is its number in a summary.
std::vector<const FunctionInfo*> list_functions(const ParsedScript& script);

// Not for the code of a direct eval, which points into its caller.
void write_summary(const ParsedScript& script, ArchiveWriter& archive);
// The source must have the text that was parsed. The functions come in one array, in the order of
// their numbers.
std::shared_ptr<ParsedScript> read_summary(std::span<const uint8_t> bytes,
                                           std::shared_ptr<const Source> source, Limits& limits);

}  // namespace hunch::internal::syntax
