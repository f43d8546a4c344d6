// The functions behind typed arrays that are written in C++, by the file that has them.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

// construction.cpp
Result<Value> construct_typed_array_of_kind(Runtime& runtime, const Call& call, CellKind kind);
Result<Value> typed_array_of(Runtime& runtime, const Call& call);
Result<Value> typed_array_subarray(Runtime& runtime, const Call& call);

// copying.cpp
Result<Value> typed_array_set(Runtime& runtime, const Call& call);
Result<Value> typed_array_fill(Runtime& runtime, const Call& call);
Result<Value> typed_array_copy_within(Runtime& runtime, const Call& call);
Result<Value> typed_array_slice(Runtime& runtime, const Call& call);
Result<Value> typed_array_reverse(Runtime& runtime, const Call& call);
Result<Value> typed_array_to_reversed(Runtime& runtime, const Call& call);
Result<Value> typed_array_with(Runtime& runtime, const Call& call);

// searching.cpp
Result<Value> typed_array_at(Runtime& runtime, const Call& call);
Result<Value> typed_array_includes(Runtime& runtime, const Call& call);
Result<Value> typed_array_index_of(Runtime& runtime, const Call& call);
Result<Value> typed_array_last_index_of(Runtime& runtime, const Call& call);

// sorting.cpp
Result<Value> typed_array_sort(Runtime& runtime, const Call& call);
Result<Value> typed_array_to_sorted(Runtime& runtime, const Call& call);

// byte_text.cpp
Result<Value> bytes_from_base64(Runtime& runtime, const Call& call);
Result<Value> bytes_set_from_base64(Runtime& runtime, const Call& call);
Result<Value> bytes_to_base64(Runtime& runtime, const Call& call);
Result<Value> bytes_from_hex(Runtime& runtime, const Call& call);
Result<Value> bytes_set_from_hex(Runtime& runtime, const Call& call);
Result<Value> bytes_to_hex(Runtime& runtime, const Call& call);

// Helpers of typed_array.js, in construction.cpp.

// (value): the length of a valid typed array.
Result<Value> helper_typed_length(Runtime& runtime, const Call& call);
// (constructor, length)
Result<Value> helper_typed_create(Runtime& runtime, const Call& call);
// (array, length)
Result<Value> helper_typed_species_create(Runtime& runtime, const Call& call);
// (target, arrayLike, count)
Result<Value> helper_typed_store(Runtime& runtime, const Call& call);
// (iterable, method): a new array of its items.
Result<Value> helper_iterate_to_array(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins
