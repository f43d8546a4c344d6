// Conversions of values: the instructions, and the steps that arithmetic and intrinsics share.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_to_number(Builder& builder);
void build_to_string(Builder& builder);
void build_to_property_key(Builder& builder);
void build_to_this(Builder& builder);
void build_type_of(Builder& builder);

// ToNumber as a Float64, and ToInt32, of a value whose type is among the `TypeSlot` bits `seen`.
// Those are for numbers, booleans, null and undefined alone.
Node* to_float64(Writer& writer, Node* value, uint16_t seen, Guess guess);
Node* truncate(Writer& writer, Node* value, uint16_t seen, Guess guess);
// A double that is a whole number stands for that index, if `may_be_double` or it is unboxed.
Node* expect_index(Writer& writer, Node* key, bool may_be_double, Guess guess);

}  // namespace hunch::internal::jit
