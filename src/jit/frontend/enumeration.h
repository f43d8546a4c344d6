// `for...in`. While an object has the shape that its loop began with, the loop's key needs no
// search.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// `in_full` is the runtime's way to take the step.
void step_enumerator(Builder& builder, Node* enumerator, const Helper& in_full);

// Both carry on unless the key is a loop's, and the object has that shape.
void load_enumerated(Builder& builder, Node* object, Node* key);
void test_enumerated(Builder& builder, Node* object, Node* key);

}  // namespace hunch::internal::jit
