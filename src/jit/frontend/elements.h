// Keyed accesses: to dense elements, to the characters of strings, and to a name that never varies.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_keyed_access(Builder& builder, Access access);

// That an object of this shape has only the elements that it holds itself.
bool assume_no_inherited_elements(Builder& builder, Shape* shape);
// Stores past the end of an object's dense elements. It must be free to gain one.
void append_dense(Writer& writer, Node* object, Node* index, Node* value, Otherwise otherwise);
// An element that is within the length.
Node* load_present_element(Writer& writer, Node* elements, Node* index, Otherwise if_hole);
// The guess is that the array is dense.
Node* array_length(Writer& writer, Node* array, Otherwise otherwise);
Node* string_length(Writer& writer, Node* string);

}  // namespace hunch::internal::jit
