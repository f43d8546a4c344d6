// The language's features that live in the runtime, and shortcuts past the few that are hot.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_runtime_call(Builder& builder);

}  // namespace hunch::internal::jit
