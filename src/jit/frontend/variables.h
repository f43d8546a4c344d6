// Global, module and closure variables. One that has kept its value so far becomes a constant,
// under the assumption that it will go on doing so.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_get_global(Builder& builder);
void build_set_global(Builder& builder);
void build_get_scoped(Builder& builder);
void build_init_scoped(Builder& builder);
void build_set_scoped(Builder& builder);
void build_get_import(Builder& builder);
void build_check_initialized(Builder& builder);

}  // namespace hunch::internal::jit
