// `instanceof` and its relatives, in constant time: compare one entry of the value's ancestry.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_instance_of(Builder& builder);

// Null, having added nothing, if it cannot be tested without a walk.
Node* test_inherits_from(Builder& builder, Node* value, Object* prototype);
// Of an object that is no proxy.
Node* load_prototype(Builder& builder, Node* object);

}  // namespace hunch::internal::jit
