// The methods of Array.prototype that are written in C++, by the file that has them.
#pragma once

#include "runtime/functions/call.h"

namespace hunch::internal::builtins {

// mutation.cpp
Result<Value> array_push(Runtime& runtime, const Call& call);
Result<Value> array_pop(Runtime& runtime, const Call& call);
Result<Value> array_shift(Runtime& runtime, const Call& call);
Result<Value> array_unshift(Runtime& runtime, const Call& call);
Result<Value> array_splice(Runtime& runtime, const Call& call);
Result<Value> array_reverse(Runtime& runtime, const Call& call);
Result<Value> array_fill(Runtime& runtime, const Call& call);
Result<Value> array_copy_within(Runtime& runtime, const Call& call);

// copying.cpp
Result<Value> array_slice(Runtime& runtime, const Call& call);
Result<Value> array_concat(Runtime& runtime, const Call& call);
Result<Value> array_flat(Runtime& runtime, const Call& call);
Result<Value> array_to_reversed(Runtime& runtime, const Call& call);
Result<Value> array_to_spliced(Runtime& runtime, const Call& call);
Result<Value> array_with(Runtime& runtime, const Call& call);

// searching.cpp
Result<Value> array_at(Runtime& runtime, const Call& call);
Result<Value> array_includes(Runtime& runtime, const Call& call);
Result<Value> array_index_of(Runtime& runtime, const Call& call);
Result<Value> array_last_index_of(Runtime& runtime, const Call& call);

// joining.cpp
Result<Value> array_join(Runtime& runtime, const Call& call);
Result<Value> array_to_string(Runtime& runtime, const Call& call);
Result<Value> array_to_locale_string(Runtime& runtime, const Call& call);
// `join` and `toLocaleString` once the length is known, which typed arrays share.
class ArrayLike;
Result<Value> join_strings(Runtime& runtime, const ArrayLike& array, const Call& call);
Result<Value> join_locale_strings(Runtime& runtime, const ArrayLike& array, const Call& call);

// sorting.cpp
Result<Value> array_sort(Runtime& runtime, const Call& call);
Result<Value> array_to_sorted(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins
