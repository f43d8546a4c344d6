// Steps through maps and sets. Only a gap in the table, or entries that have moved, need a call.
#pragma once

#include "builtins/collections/collections.h"
#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// These take the iterator of a map or of a set.

// Carries on with the next key, or jumps at the end.
Node* advance_cursor(Writer& writer, Node* iterator, Label& at_end);
// Of the entry that the iterator of a map has just passed.
Node* value_at_cursor(Writer& writer, Node* iterator);
Node* has_mode(Writer& writer, Node* iterator, builtins::IterationMode mode);

}  // namespace hunch::internal::jit
