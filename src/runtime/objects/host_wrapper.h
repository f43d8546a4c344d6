// What the engine knows of a script object that stands for one of the host's.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

class HostWrapper : public Object {
 public:
  static constexpr KindRange kinds = CellKind::HostObject;
  using Object::Object;

  // A weak collection or reference could tell it from a new wrapper of the same object.
  bool is_weakly_held = false;
};

}  // namespace hunch::internal
