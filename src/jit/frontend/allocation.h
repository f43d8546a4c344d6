// Literals, closures, scopes and arguments. Small ones are spelled out as an allocation and stores,
// so that escape analysis can see through them.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_new_scope(Builder& builder);
void build_new_closure(Builder& builder);
void build_new_object(Builder& builder);
void build_new_arguments(Builder& builder);
void build_new_rest(Builder& builder);
void build_new_regexp(Builder& builder);
void build_get_template(Builder& builder);

void produce_array(Builder& builder, Nodes values);
// The length is an int32. It carries on if that is negative or large.
void produce_holes(Builder& builder, Node* length);
constexpr bool fits_inline(size_t bytes) { return bytes <= Heap::largest_inline_size; }
// For both, the elements must fit inline.
Node* allocate_with_elements(Builder& builder, Shape* shape, Nodes values);
Node* allocate_elements(Writer& writer, Nodes values, size_t capacity);

}  // namespace hunch::internal::jit
