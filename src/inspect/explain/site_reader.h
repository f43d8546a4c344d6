// Puts into words how an instruction was compiled, and from the feedback why.
#pragma once

#include <unordered_map>

#include "inspect/explain/record.h"

namespace hunch::internal::inspect {

// Where shared shapes got their last keys.
using ShapeOrigins = std::unordered_map<const Shape*, Place>;

// Nothing if there is nothing to say.
std::optional<Finding> read_site(Site site, const Treatment& treatment,
                                 const ShapeOrigins& origins);

// Those that it would name, for an access. The feedback holds them only weakly.
std::vector<Shape*> shapes_seen_at(Site site);

}  // namespace hunch::internal::inspect
