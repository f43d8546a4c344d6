// Reads an array literal of constants from a table that is made once, for as long as nothing can
// have written to the array. So a function that only looks something up in one does not make it.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

void build_new_array(Builder& builder);

// Nothing unless the array is such a literal, and unchanged.
std::optional<std::span<const Value>> find_table(const Writer& writer, const Node* array);
// The index is within bounds.
Node* load_from_table(Writer& writer, std::span<const Value> table, Node* index);

}  // namespace hunch::internal::jit
