// Errors with a `code`, as Node-API makes them.
#pragma once

#include "runtime/realm.h"

namespace hunch::internal::node_api {

// The code may be null.
Exception throw_coded(Runtime& runtime, Intrinsic prototype, const char* code,
                      std::string_view message);

}  // namespace hunch::internal::node_api
