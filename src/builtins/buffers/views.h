// What the built-ins over buffers share: checking views, making typed arrays, and filling them.
#pragma once

#include "builtins/array/array_like.h"
#include "runtime/objects/element_types.h"

namespace hunch::internal::builtins {

// "Int8Array"
const char* name_of_kind(CellKind kind);

// These throw a TypeError. Script that runs afterwards can undo what they checked.
Result<void> require_attached(Runtime& runtime, ArrayBuffer* buffer);
Result<void> require_in_bounds(Runtime& runtime, BufferView* view);
// ValidateTypedArray
Result<TypedArray*> validate_typed_array(Runtime& runtime, Value value);
Result<TypedArray*> this_typed_array(Runtime& runtime, const Call& call);
Result<void> require_same_content(Runtime& runtime, CellKind first, CellKind second);

// TypedArrayCreateFromCtor
Result<TypedArray*> construct_typed_array(Runtime& runtime, Value constructor, uint64_t length);
// TypedArraySpeciesCreate
Result<TypedArray*> typed_array_species_create(Runtime& runtime, TypedArray* exemplar,
                                               uint64_t length);
// A new array with the same elements. A null prototype means the current realm's.
Result<TypedArray*> copy_typed_array(Runtime& runtime, TypedArray* source, CellKind kind,
                                     Object* prototype = nullptr);

// All of the source, which fits, has the same content type, and may overlap the target.
Result<void> store_typed_array(Runtime& runtime, TypedArray* target, size_t offset,
                               TypedArray* source);
// These may run script. They drop what lies out of the target's bounds.
Result<void> store_values(Runtime& runtime, TypedArray* target, std::span<const Value> values);
Result<void> store_array_like(Runtime& runtime, TypedArray* target, size_t offset, Object* source,
                              size_t count);

}  // namespace hunch::internal::builtins
