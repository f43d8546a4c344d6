// What a collection needs of WeakRef.
#pragma once

#include "runtime/runtime.h"

namespace hunch::internal::builtins {

// Comes before unreachable cells are marked for the sake of destructors. Scripts must not find
// those.
void clear_weak_refs_to_unmarked(Runtime& runtime, Tracer& tracer);

}  // namespace hunch::internal::builtins
