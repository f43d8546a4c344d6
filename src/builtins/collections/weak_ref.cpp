// WeakRef.
#include "builtins/collections/weak_ref.h"

#include "builtins/collections/collections.h"
#include "runtime/jobs.h"
#include "runtime/objects/weak_cells.h"

namespace hunch::internal::builtins {
namespace {

class WeakRef : public Object {
 public:
  static constexpr KindRange kinds = CellKind::WeakRef;
  WeakRef(Shape* shape, WeakList* target) : Object(shape), target_(target) {}

  // Undefined if it was collected. Otherwise it stays alive for the rest of this turn.
  Value keep_target(Runtime& runtime) {
    std::span cells = WeakList::cells(target_);
    if (cells.empty()) return Value();
    Cell* target = cells[0].get(this);
    Turns& turns = runtime.service<Turns>();
    Value turn = Value::from_double(static_cast<double>(turns.turn()));
    if (std::exchange(kept_in_turn_, turn) != turn) turns.keep_for_turn(target);
    return target;
  }

  void forget_unmarked_target(Tracer& tracer) {
    std::span cells = WeakList::cells(target_);
    if (!cells.empty() && !tracer.is_marked(cells[0].get(this))) target_ = nullptr;
  }

 private:
  WeakList* target_;
  Value kept_in_turn_;
};

Result<Value> construct_reference(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  Cell* target = TRY(require_weak_target(runtime, call[0], "the target of a WeakRef"));
  Object* prototype =
      TRY(prototype_from_constructor(runtime, call.new_target, Intrinsic::WeakRefPrototype));
  auto* reference =
      make_object<WeakRef>(runtime, prototype, WeakList::append(runtime, nullptr, target));
  reference->keep_target(runtime);
  WeakList*& all = runtime.service<Turns>().weak_refs;
  all = WeakList::append(runtime, all, reference);
  runtime.heap.note_weak_visits(1);
  keep_alive(target);
  return reference;
}

Result<Value> deref(Runtime& runtime, const Call& call) {
  return TRY(this_as<WeakRef>(runtime, call))->keep_target(runtime);
}

constexpr PropertySpec constructor_properties[] = {
    prototype_property(Intrinsic::WeakRefPrototype),
};

constexpr PropertySpec prototype_properties[] = {
    intrinsic_property("constructor", Intrinsic::WeakRefConstructor),
    method("deref", 0, deref),
    to_string_tag("WeakRef"),
};

}  // namespace

void clear_weak_refs_to_unmarked(Runtime& runtime, Tracer& tracer) {
  for (CellRef<Cell> cell : WeakList::cells(runtime.service<Turns>().weak_refs)) {
    as<WeakRef>(cell.get(&runtime))->forget_unmarked_target(tracer);
  }
}

constinit const BuiltinObject weak_ref_constructor =
    builtin_constructor("WeakRef", 1, construct_reference, constructor_properties);
constinit const BuiltinObject weak_ref_prototype = {.properties = prototype_properties};

}  // namespace hunch::internal::builtins
