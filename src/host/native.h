// The primitives that the library is written over, as properties of its `native` object. One that
// fails returns a negative error number of libuv.
#pragma once

#include "host/event_loop.h"

namespace hunch::host {

// Alarms and immediates, and what the system reports: descriptors, signals, children and files.
Value create_loop_primitives(const Context& context, EventLoop& loop);
// The process, its standard streams and its terminal.
Value create_process_primitives(const Context& context);
Value create_file_primitives(const Context& context);
// The machine, and the numbers that it has for signals and errors.
Value create_machine_primitives(const Context& context);

// A string as UTF-8, or the contents of a view. A file's name need not be text.
std::string to_bytes(const Value& text_or_view);

// An array of numbers, from those of any types.
template <typename... Numbers>
std::vector<double> numbers(Numbers... values) {
  return {static_cast<double>(values)...};
}

}  // namespace hunch::host
