// The hooks by which scripts can change what the methods of arrays make, and cheap tests that they
// are unused.
#pragma once

#include "builtins/array/array_like.h"

namespace hunch::internal::builtins {

// Whether ArraySpeciesCreate would just make an array of the current realm. Runs no script.
bool has_default_species(Runtime& runtime, Array* array);
// Whether it certainly has no Symbol.isConcatSpreadable. Runs no script.
bool has_default_spreading(Runtime& runtime, Array* array);

Result<Object*> array_species_create(Runtime& runtime, Object* original, uint64_t length);
// A range of the array, holes too, as an object of its species.
Result<Object*> copy_slice(Runtime& runtime, const ArrayLike& array, uint64_t start,
                           uint64_t count);

}  // namespace hunch::internal::builtins
