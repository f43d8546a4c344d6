// Standard output and standard error.
#pragma once

#include <string_view>

namespace hunch::host {

// Opens the null device in place of each standard descriptor that is closed, so that no file gets
// its number, and turns the signals of a failed write into errors.
void prepare_standard_streams();

// Nothing is buffered: when these return, the system has all of the text, so it outlives a signal.
// A full pipe makes them wait, and a closed one ends the program.
void write_output(std::string_view text);
void write_error(std::string_view text);
// The same, but it returns zero or a negated `errno`, and leaves the rest to its caller.
int try_write(int descriptor, std::string_view text);
// Quietly, by SIGPIPE.
[[noreturn]] void end_by_closed_pipe();
// Restores the terminal, and returns the status to exit with: the given one, unless output was
// lost.
int finish_output(int status);

// Their values are the file descriptors.
enum class Stream { Output = 1, Error = 2 };
void write(Stream stream, std::string_view text);
// What `write` does with a failure of `try_write`.
void note_failed_write(Stream stream, int status);
// On a terminal, unless $NO_COLOR or $FORCE_COLOR says otherwise.
bool has_colours(Stream stream);

}  // namespace hunch::host
