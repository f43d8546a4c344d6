// The modules in the folder "library", which are written in JavaScript over the primitives of
// native.h. Each is part of the program, and is parsed when a context first uses it.
//
// One is the body of a function with the parameters `module`, `require` and `native`.
#pragma once

#include <span>
#include <string_view>

#include "hunch/context.hpp"

namespace hunch::web {

struct LibrarySource {
  std::string_view name;  // the file's path, without ".js"
  std::string_view text;
};
// The build generates this function.
std::span<const LibrarySource> library_sources();

// A `require` function, which takes "web/NAME" and loads each module once. "web/native" has the
// primitives.
Value create_library(const Context& context);
void install_globals(const Value& library);

// The output is an object with `write(level, text)`, whose level is the number of a `LogLevel`.
// library/console.js says what else it may have.
Value create_console(const Value& library, const Value& output);

}  // namespace hunch::web
