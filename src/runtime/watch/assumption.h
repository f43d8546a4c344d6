// Assumptions: facts that hold until they are broken, once. Caches test them; compiled code pays
// nothing, and is invalidated instead.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/runtime.h"

namespace hunch::internal {

class CompiledCode;
class WeakList;

class Assumption : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Assumption;
  enum class Kind : uint8_t {
    Lookup,           // a `Lookup`
    NoElements,       // neither the subject nor its prototypes have elements
    PrototypeChain,   // the subject keeps all of its prototypes
    NotOverridden,    // nothing that inherits from the subject owns the key
    StableShape,      // no object leaves the subject, a shape
    FieldType,        // the field that the subject added keeps its type
    ScopeVariable,    // a variable keeps its `BindingState`
    OneClosure,       // the subject, a `FunctionCode`, has one closure
    BufferUnchanged,  // the subject keeps its address and length
    Protocol,         // the subject, a protocol, gains no implementation
  };

  Assumption(Kind kind, Cell* subject, PropertyKey key, uint32_t header_word = 0)
      : Cell(CellKind::Assumption, Tracing::Words, header_word),
        subject_(subject),
        key_(key),
        assumption_kind_(kind) {}
  static Assumption* create(Runtime& runtime, Kind kind, Cell* subject, PropertyKey key = {});

  bool is_valid() const { return flags_ == 0; }
  Kind assumption_kind() const { return assumption_kind_; }
  Cell* subject() const { return subject_; }
  PropertyKey key() const { return key_; }
  // Such as "Shape.prototype.area is unchanged".
  std::string describe() const;
  // Recomputes the fact from scratch, for debug builds. True for a kind that is about history.
  bool still_holds() const;

  // It is held weakly.
  void add_dependent(CompiledCode* code);
  // Invalidates the dependents, through `Optimizer::invalidate`. Runs no script.
  void break_because(std::string_view reason);

  // For runtime/watch. This one is broken whenever `basis` is.
  void derive_from(Assumption* basis);
  // The cell is an `Ancestry` that is to go stale, or a shape whose method table is to lose the
  // key.
  void add_dependent_cache(Cell* cache);
  // Whether anything but other assumptions and method tables depends on it.
  bool is_relied_on() const;

 private:
  void remember_dependent(Cell* dependent);
  void tell_dependents(std::string_view reason, std::vector<Assumption*>& derived);

  Cell* const subject_;
  const PropertyKey key_;
  Field<Assumption*> basis_;  // kept alive, since breaking arrives through it
  Field<WeakList*> dependents_;
  const Kind assumption_kind_;
};

}  // namespace hunch::internal
