// The modules `hunch:bench` and `hunch:jit`, for scripts that measure or test their own speed.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

Result<Object*> create_bench_exports(Runtime& runtime);
Result<Object*> create_jit_exports(Runtime& runtime);

}  // namespace hunch::internal::builtins
