// Loads from and stores to typed arrays and data views.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// The functions below are only for such kinds.
bool is_accessed_in_place(const Builder& builder, CellKind kind);

// A store if there is a value. `seen` has the bits of a `KeyedSlot`. It ends the path.
void access_typed_array(Builder& builder, Node* array, CellKind kind, Node* index, Node* value,
                        uint32_t seen);

struct ViewStorage {
  Node* view;
  Node* data;
  Node* length;
};
ViewStorage storage_of(Builder& builder, Node* view);
// That its buffer is not detached, nor too short. It may fail for no reason.
void require_in_bounds(Writer& writer, Node* view, Otherwise otherwise);
MemoryType memory_type_of(CellKind kind);
Node* to_element(Builder& builder, Node* value, CellKind kind, bool may_be_double, Guess guess);
// The index is within bounds. Null for a store.
Node* access_bytes(Builder& builder, const ViewStorage& storage, CellKind kind, MemoryAccess access,
                   Node* index, Node* value);

}  // namespace hunch::internal::jit
