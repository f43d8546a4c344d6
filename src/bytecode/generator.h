// The way from a parsed script to the bytecode of one of its functions.
#pragma once

#include <memory>

#include "bytecode/function_bytecode.h"
#include "syntax/parser.h"

namespace hunch::internal::bytecode {

struct GenerateResult {
  std::unique_ptr<FunctionBytecode> bytecode;  // null if there is an error
  syntax::ParseError error;                    // never of kind Syntax
};

// Parses the function again and translates it. Top-level code is a function too, which takes no
// arguments: a script or an indirect eval is called with the global `this`, and returns its
// completion value. The result points into `function.script`.
GenerateResult generate(const syntax::FunctionInfo& function, Limits& limits);

// What it takes from malloc, for the memory budget.
size_t bytes_owned_by(const FunctionBytecode& function);

}  // namespace hunch::internal::bytecode
