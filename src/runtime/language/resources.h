// What disposable stacks need of a list of resources, beyond the entries that `using` calls.
#pragma once

#include "runtime/runtime.h"

namespace hunch::internal::language {

// The callable is called without arguments when the list is disposed of.
void add_disposer(Runtime& runtime, Value list, Value callable, bool is_async);

}  // namespace hunch::internal::language
