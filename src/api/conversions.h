// What the conversions and the bound functions both ask of a value.
#pragma once

#include <optional>

#include "api/access.h"

namespace hunch::internal {

// In two's complement. Empty unless it is an integer that the limits allow.
std::optional<uint64_t> integer_within(Value value, detail::IntegerLimits limits);

}  // namespace hunch::internal
