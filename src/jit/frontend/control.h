// Switches, exceptions and generators.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_switch(Builder& builder);
void build_throw(Builder& builder);
void build_catch(Builder& builder);
void build_suspend(Builder& builder);
void build_resume(Builder& builder);
void build_generator_field(Builder& builder);

}  // namespace hunch::internal::jit
