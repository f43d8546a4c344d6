// For work that gives up when `Limits::should_stop`, and is then tried again.
#pragma once

#include "runtime/runtime.h"

namespace hunch::internal {

// Comes before the first attempt. An interrupt that earlier work has left would otherwise pass, in
// `Runtime::prepare_to_try_again`, for proof that this work does not fit in memory.
inline Result<void> prepare_to_try(Runtime& runtime) {
  return runtime.limits().should_stop() ? runtime.poll() : Result<void>();
}

}  // namespace hunch::internal
