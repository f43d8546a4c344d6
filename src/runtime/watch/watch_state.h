// What is kept for a watched object. Each of its private shapes hands this on to the next.
#pragma once

#include "runtime/objects/weak_cells.h"
#include "runtime/realm.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal {

class Ancestry;
struct BuiltinObject;

class WatchState : public ManagedCell {
 public:
  WatchState() : ManagedCell(CellKind::Internal) {}

  // The assumption of this kind whose subject is the object; null unless there is a valid one.
  Assumption* find(Assumption::Kind kind, PropertyKey key = {}) const;
  void remember(Runtime& runtime, Assumption* assumption);
  bool is_crowded() const { return assumptions_ != nullptr && assumptions_->is_crowded(); }
  // The valid ones. The collector does not see into the result.
  std::vector<Assumption*> find_all(Assumption::Kind kind) const;

  void trace(Tracer& tracer);

  // The root shapes and the private shapes whose prototype is this object.
  Field<WeakList*> heirs;
  // Root shapes by their layout, and what constructors have learned, by their code.
  Field<WeakTable*> roots;
  Field<Ancestry*> ancestry;  // of the heirs; null until a type test asks

  // For a built-in object.
  const BuiltinObject* table = nullptr;
  Field<Realm*> realm;
  Intrinsic intrinsic = Intrinsic::None;

  // False only if nothing is assumed to be not overridden, of this object or of its prototypes.
  bool is_analysed = false;

 private:
  Field<WeakTable*> assumptions_;
};

// Makes the object watched.
WatchState* ensure_watch_state(Runtime& runtime, Object* object);

}  // namespace hunch::internal
