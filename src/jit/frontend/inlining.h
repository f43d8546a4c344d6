// Decides which calls to inline.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// Tells the observers, and counts the callee against the budget if the answer is yes.
bool decide_to_inline(Builder& builder, const CallOperands& site, FunctionCode* callee);

}  // namespace hunch::internal::jit
