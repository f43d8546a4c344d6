// Assumptions: facts that hold until they are broken, once. Caches test them; compiled code pays
// nothing, and is invalidated instead.
#pragma once

#include <string>
#include <string_view>

#include "runtime/runtime.h"

namespace hunch::internal {

class CompiledCode;

class Assumption : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Assumption;
  enum class Kind : uint8_t {
    Lookup,           // a `Lookup`
    NoElements,       // neither the subject nor its prototypes have elements
    PrototypeChain,   // the subject keeps all of its prototypes
    NotOverridden,    // nothing that inherits from the subject owns the key
    StableShape,      // no object leaves the subject, a shape
    ScopeVariable,    // a variable keeps its `BindingState`
    OneClosure,       // the subject, a `FunctionCode`, has one closure
    BufferUnchanged,  // the subject keeps its address and length
    Protocol,         // the subject, a protocol, gains no implementation
  };

  static Assumption* create(Runtime& runtime, Kind kind, Cell* subject, PropertyKey key = {});

  bool is_valid() const { return flags_ == 0; }
  // Such as "Shape.prototype.area is unchanged".
  std::string describe() const;
  // Recomputes the fact from scratch, for debug builds. True for a kind that is about history.
  bool still_holds() const;

  // It is held weakly.
  void add_dependent(CompiledCode* code);
  // Invalidates the dependents, through `Optimizer::invalidate`. Runs no script.
  void break_because(std::string_view reason);

 protected:
  using Cell::Cell;
};

}  // namespace hunch::internal
