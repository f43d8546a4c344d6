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
// Flushes, and returns the status to exit with: the given one, unless the output was lost.
int finish_output(int status);

// Their values are the file descriptors.
enum class Stream { Output = 1, Error = 2 };
void write(Stream stream, std::string_view text);
// On a terminal, unless $NO_COLOR or $FORCE_COLOR says otherwise.
bool has_colours(Stream stream);

}  // namespace hunch::host
