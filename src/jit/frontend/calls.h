// Calls and `new`: finds out as much as it can about the target, and then inlines or calls it.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_call(Builder& builder);
void build_call_with_array(Builder& builder);
void build_construct_forwarding(Builder& builder);

// Ends the path with the result of the call.
void call(Builder& builder, CallOperands site);
// Returns the value, as a constant if the guard makes it one.
Node* speculate_on_target(Builder& builder, Node* value, CallSlot::State state,
                          CellRef<Cell> target);

}  // namespace hunch::internal::jit
