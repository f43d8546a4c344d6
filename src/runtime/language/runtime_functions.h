// What `CallRuntime` calls.
#pragma once

#include <cstdint>

#include "runtime/runtime.h"

namespace hunch::internal {

namespace bytecode {
enum class RuntimeFunction : uint16_t;
}

using RuntimeEntry = Result<Value> (*)(Runtime& runtime, const Value* arguments, uint32_t count);
RuntimeEntry entry_of(bytecode::RuntimeFunction function);

}  // namespace hunch::internal
