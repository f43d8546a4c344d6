// Names for places and cells. Unlike `describe`, none of this installs a lazy property, which would
// change what the compiler goes on to see.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "runtime/functions/function_code.h"

namespace hunch::internal::jit {
class Compilation;
}

namespace hunch::internal::inspect {

// False for built-in functions, and for the shell's library.
bool is_in_program(const FunctionCode* code);
// By `eval` or `Function`.
bool is_generated(const FunctionCode* code);
// Relative to the working directory, if it is inside it.
std::string short_name(const std::string& path);

// A position in the text of a function that has bytecode.
struct Place {
  FunctionCode* code = nullptr;  // null if it is not known
  uint32_t position = 0;

  static Place of_instruction(FunctionCode* code, uint32_t offset);
  static Place of_function(FunctionCode* code) { return {code, code->source_start()}; }
  // The newest frame that is in the program.
  static Place running(Runtime& runtime);

  auto operator<=>(const Place&) const = default;
  // These two follow no source map; `Sources` does.
  uint32_t line() const;
  std::string file_and_line() const;  // "shapes.js:41"
};

// The value of an own data property, or undefined.
Value own_value(Object* object, PropertyKey key);
// The constructor whose instances have this prototype; null unless one in JavaScript is known.
FunctionCode* constructor_of(Object* prototype);
// "Point" for Point.prototype; empty if it has no constructor.
std::string class_name(Object* prototype);
std::string shape_name(Shape* shape);  // "Point{x, y}"
// "area (shapes.js:40)", or "area (from the loop at shapes.js:41)".
std::string compilation_name(const jit::Compilation& compilation);
// Fills `Graph::cell_names`.
void name_cells(jit::Compilation& compilation);

}  // namespace hunch::internal::inspect
