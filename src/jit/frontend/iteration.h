// The iterator protocol. Iterating over an array is spelled out, so that the iterator can be taken
// apart by escape analysis.
#pragma once

#include "jit/frontend/builder.h"
#include "runtime/objects/array.h"

namespace hunch::internal::jit {

void build_get_iterator(Builder& builder);
void build_check_iterator(Builder& builder);
void build_iterator_test(Builder& builder);
void build_iterator_step(Builder& builder);
void build_iterator_close(Builder& builder);

Node* allocate_array_iterator(Builder& builder, Node* object, ArrayIterator::Mode mode);

}  // namespace hunch::internal::jit
