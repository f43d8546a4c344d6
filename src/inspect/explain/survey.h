// Reads from a finished graph how each call, property access and operator was compiled. So the
// builder need not report its choices, and none that a pass undid shows.
#pragma once

#include "inspect/explain/record.h"

namespace hunch::internal::inspect {

// Fills in the record's reliances and treatments. It has its code and its inlining decisions
// already.
void survey(const jit::Compilation& compilation, Descriptions& descriptions,
            CompilationRecord& record);

}  // namespace hunch::internal::inspect
