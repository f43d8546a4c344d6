// Arithmetic, in the cheapest representation that covers what an instruction has seen.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_arithmetic(Builder& builder);

// Of two Float64s.
Node* raise_to_power(Writer& writer, Node* base, Node* exponent);

}  // namespace hunch::internal::jit
