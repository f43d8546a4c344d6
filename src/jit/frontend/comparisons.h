// Relations, equality, truthiness and `typeof` tests.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// The relation is named by the op that has an output.
void build_relation(Builder& builder, Bytecode relation);
void build_equality(Builder& builder, bool is_strict);
void build_truthiness(Builder& builder, bool is_negated);
void build_type_of_test(Builder& builder, Node* value, bytecode::TypeName name);

}  // namespace hunch::internal::jit
