// Declares the function behind each row of the `CallRuntime` table, which gives its arguments.
#pragma once

#include <span>

#include "bytecode/runtime_functions.h"
#include "runtime/functions/function.h"

namespace hunch::internal::language {

using Arguments = std::span<const Value>;

#define HUNCH_ROW(name, function, effect) \
  Result<Value> function(Runtime& runtime, Arguments arguments);
HUNCH_RUNTIME_FUNCTIONS(HUNCH_ROW)
#undef HUNCH_ROW

// For an argument that is an identifier.
inline PropertyKey name_key(Value name) { return PropertyKey::from_name(name.as_string()); }

// For an argument that says whether the code is strict.
inline OnRefusal refusal_for(Value is_strict) {
  return is_strict.is_true() ? OnRefusal::Throw : OnRefusal::ReturnFalse;
}

}  // namespace hunch::internal::language
