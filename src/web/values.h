// Lists the keys of a long array without making a string of each index.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal::web {

// The own keys that are not array indexes: strings, and then symbols.
Result<void> list_named_keys(Runtime& runtime, Object* object, KeyList& keys);

}  // namespace hunch::internal::web
