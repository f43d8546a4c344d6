// The way from an intrinsic, or from one of its functions, back to the table that describes it.
#pragma once

#include <string>

#include "runtime/functions/native_function.h"
#include "runtime/objects/lazy_properties.h"

namespace hunch::internal::builtins {

const BuiltinObject& table_of(Intrinsic id);

// "push" or "[Symbol.iterator]", whatever scripts did to its `name`. Empty for a closure.
std::string name_of_builtin(NativeFunction* function);

}  // namespace hunch::internal::builtins
