// Switches and exceptions.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_switch(Builder& builder);
void build_throw(Builder& builder);
void build_catch(Builder& builder);

}  // namespace hunch::internal::jit
