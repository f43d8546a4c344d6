// Looking into an iterator or a weak collection, for a host that prints it.
#pragma once

#include "runtime/objects/array.h"

namespace hunch::internal::builtins {

// What an iterator of a map or a set has yet to give. It stays where it is.
Result<Array*> preview_collection_iterator(Runtime& runtime, Object* iterator);
// Each key and then its value, in no particular order.
Result<Array*> preview_weak_collection(Runtime& runtime, Object* collection);
// The size of its map or set; zero once it is exhausted.
uint32_t iterated_collection_size(Object* iterator);

}  // namespace hunch::internal::builtins
