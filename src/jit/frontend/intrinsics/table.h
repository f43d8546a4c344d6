// Built-in functions that are expanded in place.
#pragma once

#include "jit/frontend/builder.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

// Carries on with the paths that need a real call: all of them, if the function has no expansion.
void expand_intrinsic(Builder& builder, const CallOperands& site, NativeFunction* function);

}  // namespace hunch::internal::jit
