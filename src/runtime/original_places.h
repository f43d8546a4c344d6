// Lets stack traces show where generated code came from.
#pragma once

#include <optional>

#include "hunch/observer.hpp"
#include "runtime/frames/call_record.h"

namespace hunch::internal {

class PlaceMapper {
 public:
  // Empty if the point is to be shown as it is.
  virtual std::optional<Position> original_of(SourcePoint point) = 0;

 protected:
  ~PlaceMapper() = default;
};

// Null at first. A mapper must be taken out before it is destroyed.
PlaceMapper*& place_mapper_of(Runtime& runtime);

}  // namespace hunch::internal
