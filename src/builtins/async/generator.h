// What generator.js calls. Each takes the receiver of `next`.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

Result<Value> helper_refuse_to_resume(Runtime& runtime, const Call& call);
Result<Value> helper_finish_generator(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins
