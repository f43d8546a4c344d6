// Promise.all and its siblings.
#pragma once

#include "runtime/runtime.h"

namespace hunch::internal::builtins {

enum class Combinator : uint8_t { All, AllSettled, Any, Race };

Result<Value> combine_promises(Runtime& runtime, Combinator combinator, Value constructor,
                               Value iterable);

}  // namespace hunch::internal::builtins
