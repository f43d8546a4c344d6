// Looking into an iterator, for a host that prints it.
#pragma once

#include "runtime/objects/array.h"

namespace hunch::internal::builtins {

// What an iterator of a map or a set has yet to give. It stays where it is.
Result<Array*> preview_collection_iterator(Runtime& runtime, Object* iterator);

}  // namespace hunch::internal::builtins
