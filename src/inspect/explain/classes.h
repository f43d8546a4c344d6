// Reads the tree of prototypes, without changing it.
#pragma once

#include <string>
#include <vector>

#include "inspect/names.h"

namespace hunch::internal::inspect {

// The prototypes that inherit directly from this one, and have had instances or heirs themselves.
std::vector<Object*> direct_subclasses(Object* prototype);
size_t count_subclasses(Object* prototype);

// The class whose method is being defined at a place, in either syntax. Empty if there is none.
std::string class_being_defined(Place place);

}  // namespace hunch::internal::inspect
