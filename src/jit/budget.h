// Which functions the compiler takes, and how long each must run first.
#pragma once

#include "hunch/options.hpp"
#include "runtime/functions/function_code.h"

namespace hunch::internal::jit {

bool may_compile(FunctionCode* code, const Options& options);
// For `FunctionCode::budget`: before the function first runs, and each time that it has run out.
int32_t first_budget(const FunctionCode* code, const Options& options);
int32_t next_budget(FunctionCode* code, const Options& options);
// Makes later copies of the function, in other realms, slower to become hot.
// How many calls quick code makes that a second compilation would inline, until there is one.
int32_t calls_before_recompiling(const Options& options);
void note_first_compilation(const FunctionCode* code);

}  // namespace hunch::internal::jit
