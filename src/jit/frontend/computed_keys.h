// Access by a key that varies, through the runtime's shared cache of records.
#pragma once

#include "jit/frontend/actions.h"

namespace hunch::internal::jit {

// Carries on with whatever needs the generic form. `may_be_inherited` covers missing keys too.
void access_by_computed_key(Builder& builder, PropertyAccess property, Node* key,
                            bool may_be_inherited);

}  // namespace hunch::internal::jit
