// The modules `hunch:bench` and `hunch:jit`, for scripts that measure or test their own speed.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

Result<Object*> create_bench_exports(Runtime& runtime);
Result<Object*> create_jit_exports(Runtime& runtime);

// The compiler knows these two, and gives each an op that no pass looks through.
Result<Value> blackhole(Runtime& runtime, const Call& call);
Result<Value> opaque(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins
