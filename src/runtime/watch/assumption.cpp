// Breaks assumptions, and tells whatever depended on them.
#include "runtime/watch/assumption.h"

#include <algorithm>

#include "runtime/events.h"
#include "runtime/frames/stack_walk.h"
#include "runtime/objects/weak_cells.h"
#include "runtime/optimizer.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/method_table.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

void report_broken(Runtime& runtime, const std::string& explanation) {
  if (runtime.observer == nullptr) return;
  Event event = {EventKind::AssumptionBroken, nullptr, 0, explanation};
  for_each_frame(runtime, [&](StackFrame frame) {
    if (frame.code->is_builtin()) return true;
    event.code = frame.code;
    event.position = frame.code->bytecode()->position_of(frame.offset).position;
    return false;
  });
  notify(runtime.observer, &Observer::on_event, event);
}

}  // namespace

Assumption* Assumption::create(Runtime& runtime, Kind kind, Cell* subject, PropertyKey key) {
  HUNCH_ASSERT(kind != Kind::Lookup);
  return make<Assumption>(runtime, kind, subject, key);
}

void Assumption::remember_dependent(Cell* dependent) {
  HUNCH_ASSERT(is_valid());
  std::span<const CellRef<Cell>> known = WeakList::cells(dependents_);
  if (!known.empty() && known.back() == dependent) return;
  dependents_.set(this, WeakList::append(Runtime::of(this), dependents_, dependent));
  // Its subject's state holds it strongly from now on, if it `is_relied_on`.
  auto* object = subject_ != nullptr ? as_if<Object>(subject_) : nullptr;
  if (object != nullptr && object->shape()->is_watched())
    write_barrier(object->shape()->watch_state());
}

void Assumption::add_dependent(CompiledCode* code) {
  remember_dependent(reinterpret_cast<Cell*>(code));
}

void Assumption::add_dependent_cache(Cell* cache) { remember_dependent(cache); }

void Assumption::derive_from(Assumption* basis) {
  basis_.set(this, basis);
  basis->remember_dependent(this);
}

bool Assumption::is_relied_on() const {
  return std::ranges::any_of(WeakList::cells(dependents_), [this](CellRef<Cell> dependent) {
    return !is<Assumption>(dependent.get(this)) && !is<Shape>(dependent.get(this));
  });
}

void Assumption::tell_dependents(std::string_view reason, std::vector<Assumption*>& derived) {
  Runtime& runtime = Runtime::of(this);
  std::string explanation;
  for (CellRef<Cell> reference : WeakList::cells(dependents_)) {
    Cell* dependent = reference.get(this);
    switch (dependent->kind()) {
      case CellKind::Assumption:
        derived.push_back(as<Assumption>(dependent));
        break;
      case CellKind::Ancestry:
        static_cast<Ancestry*>(dependent)->make_stale(as<Object>(subject_));
        break;
      case CellKind::Shape:
        MethodTable::clear_entry(runtime, as<Shape>(dependent), key_);
        break;
      default:
        if (explanation.empty()) {
          explanation = "assumed that " + describe() + ", but " + std::string(reason);
          report_broken(runtime, explanation);
          notify(runtime.observer, &Observer::on_broken, this, reason);
        }
        runtime.optimizer->invalidate(reinterpret_cast<CompiledCode*>(dependent), explanation);
    }
  }
}

void Assumption::break_because(std::string_view reason) {
  // A collection would move the lists of dependents, and cannot see the work list.
  Heap::DeferCollection defer(Heap::of(this));
  std::vector<Assumption*> derived;
  for (Assumption* next = this;; derived.pop_back()) {
    if (next->is_valid()) {
      next->flags_ = 1;
      next->tell_dependents(reason, derived);
      next->dependents_.set_without_barrier(nullptr);
      next->basis_.set_without_barrier(nullptr);
    }
    if (derived.empty()) return;
    next = derived.back();
  }
}

}  // namespace hunch::internal
