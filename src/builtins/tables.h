// The way from an intrinsic to the table that describes it.
#pragma once

#include "runtime/objects/lazy_properties.h"

namespace hunch::internal::builtins {

const BuiltinObject& table_of(Intrinsic id);

}  // namespace hunch::internal::builtins
