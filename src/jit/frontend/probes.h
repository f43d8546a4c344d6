// Counts the runs of an instruction for a tool. See interpreter/probes.h.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// Comes before the instruction's own code, and adds nothing unless it has a probe.
void build_probe(Builder& builder);

}  // namespace hunch::internal::jit
