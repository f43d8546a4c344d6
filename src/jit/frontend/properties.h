// Named property accesses: from the shapes that a site has seen to the cheapest test that tells
// which action applies.
#pragma once

#include "jit/frontend/actions.h"

namespace hunch::internal::jit {

void build_named_access(Builder& builder, Access access);

// These two end the paths that they can, and carry on with those that need the generic form.
void access_by_feedback(Builder& builder, const PropertyAccess& property,
                        const PropertySlot& feedback);
void access_without_feedback(Builder& builder, const PropertyAccess& property);

// Carries on if the value has one of them.
void require_shapes(Writer& writer, Node* value, std::span<Shape* const> shapes,
                    Otherwise otherwise);

}  // namespace hunch::internal::jit
