// Standard output and standard error.
#pragma once

#include <string_view>

namespace hunch::host {

// Buffered, unless it goes to a terminal.
void write_output(std::string_view text);
// Flushes standard output first, so that the two appear in the order in which they were written.
void write_error(std::string_view text);
// False if any output could not be written.
bool flush_output();

}  // namespace hunch::host
