// Looking at values for a message or a report, without running script.
#pragma once

#include <string>

#include "runtime/objects/object.h"

namespace hunch::internal {

// The value of a named property, own or inherited. The hole if only a getter or a proxy could tell.
Value peek_property(Object* object, PropertyKey key);

// The name of the object's constructor, or "Object".
std::string class_name_of(Object* object);

// A short rendering: "abc", 12, #<Point>.
std::string describe(Value value);

}  // namespace hunch::internal
