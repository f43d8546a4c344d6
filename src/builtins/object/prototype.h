// What other built-ins borrow from Object.prototype.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal::builtins {

// "[object Array]": Object.prototype.toString.
Result<String*> tagged_object_string(Runtime& runtime, Object* object);

}  // namespace hunch::internal::builtins
