// Loads that rely on a field's type, and stores that keep it true. See
// runtime/objects/field_type.h.
#pragma once

#include "jit/frontend/actions.h"

namespace hunch::internal::jit {

// An own value of the base, which has one of the shapes, unless there are none.
Node* load_field(Builder& builder, const PropertyAccess& property, SlotLocation location,
                 std::span<Shape* const> shapes);
// Guards that the field admits the value, and returns the form of it that is to be stored.
Node* fit_to_field(Builder& builder, Node* value, Shape* field);

}  // namespace hunch::internal::jit
