// What the iterator methods that are written in JavaScript need of C++.
#pragma once

#include "runtime/functions/call.h"
#include "runtime/objects/array.h"

namespace hunch::internal::builtins {

// (iterator, next): its next value, or `$end`.
Result<Value> helper_step(Runtime& runtime, const Call& call);
// (iterator, next): the same, without reading the value. Returns whether there was one.
Result<Value> helper_skip(Runtime& runtime, const Call& call);
// (iterator)
Result<Value> helper_close(Runtime& runtime, const Call& call);
// (iterator, error)
Result<Value> helper_close_and_throw(Runtime& runtime, const Call& call);
// (iterator, callback): checks both, closing the iterator if need be, and returns its `next`.
Result<Value> helper_open_with_callback(Runtime& runtime, const Call& call);
// (iterator, limit): likewise, and returns the limit as a whole number or infinity.
Result<Value> helper_check_limit(Runtime& runtime, const Call& call);
// (iterator, count, isSize): likewise, for the size of a group or a number of items to skip.
Result<Value> helper_check_count(Runtime& runtime, const Call& call);
// (iterables, options, isKeyed): an array of the mode, the iterators, their `next` methods, the
// padding, which may be short, and the keys.
Result<Value> helper_open_zip(Runtime& runtime, const Call& call);
// (value): GetIteratorFlattenable, which rejects primitives.
Result<Value> helper_flatten(Runtime& runtime, const Call& call);
// (open, generator): an iterator helper that runs the generator. `open` is an array of the
// iterators that its `return` closes, last first; undefined entries are skipped.
Result<Value> helper_make_iterator(Runtime& runtime, const Call& call);

// (open, error?): closes such an array of iterators, and then throws the error if one is given.
Result<Value> helper_close_all(Runtime& runtime, const Call& call);
// IteratorCloseAll
Result<void> close_iterators(Runtime& runtime, Array* open, Result<void> outcome);

// GetIteratorFlattenable, for a value that may be iterated.
Result<Value> get_flattenable_iterator(Runtime& runtime, Value value);

}  // namespace hunch::internal::builtins
