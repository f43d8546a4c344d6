// Reads from a finished graph how each call, property access and operator was compiled, and from
// the feedback why. So the builder need not report its choices, and none that a pass undid shows.
#pragma once

#include <unordered_map>

#include "inspect/explain/record.h"

namespace hunch::internal::inspect {

// Where shared shapes got their last keys.
using ShapeOrigins = std::unordered_map<const Shape*, Place>;

// Fills in the record's reliances and findings. It has its code and its inlining decisions already.
void survey(const jit::Compilation& compilation, const ShapeOrigins& origins,
            CompilationRecord& record);

}  // namespace hunch::internal::inspect
