// The objects that describe calls to `Error.prepareStackTrace`, with the methods that V8's have.
#pragma once

#include <span>

#include "runtime/frames/call_record.h"
#include "runtime/objects/array.h"

namespace hunch::internal {

Result<Array*> create_call_sites(Runtime& runtime, std::span<const CallRecord> records);

}  // namespace hunch::internal
