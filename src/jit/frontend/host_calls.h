// Direct calls of the host's typed functions. The first guess is that every argument has the type
// of its parameter. After a wrong one the site tests, and leaves the others to an ordinary call.
#pragma once

#include "jit/frontend/builder.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal::jit {

// Carries on with the paths that need an ordinary call: all of them, for any other function.
void call_host_directly(Builder& builder, const CallOperands& site, NativeFunction* function);

}  // namespace hunch::internal::jit
