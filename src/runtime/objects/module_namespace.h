// Module namespace objects: a module's exports, seen as properties.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

class ModuleNamespace : public Object {
 public:
  static constexpr KindRange kinds = CellKind::ModuleNamespace;

  ModuleNamespace(Shape* shape, ValueArray* names, Object* bindings)
      : Object(shape), names_(names), bindings_(bindings) {}
  // The names are distinct strings, in any order. Each is given its binding afterwards, with
  // `bind`, since namespaces can export one another.
  static Result<ModuleNamespace*> create(Runtime& runtime, std::span<const Value> names);
  // The binding is an `ImportBinding`.
  Result<void> bind(Runtime& runtime, PropertyKey key, Value binding);

  // Strings, sorted by code units.
  std::span<const Value> names() const { return names_->span(); }
  // Undefined if there is no such export.
  Value binding(PropertyKey key) const;
  // The current value of a binding: the hole until its variable is initialized.
  static Value read(Value binding);

 private:
  ValueArray* const names_;
  Object* const bindings_;  // by name; no script sees it
};

}  // namespace hunch::internal
