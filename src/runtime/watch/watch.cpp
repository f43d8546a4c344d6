// Makes and breaks the assumptions about a chain of prototypes.
//
// Each object on the chain has an assumption of its own, derived from that of its prototype. So a
// change breaks one assumption of the object that changed, and through it just those below that it
// affects; and chains that meet share the rest, which keeps memory linear however deep they are.
#include "runtime/watch/watch.h"

#include "runtime/objects/indexed_properties.h"
#include "runtime/objects/named_properties.h"
#include "runtime/watch/changes.h"
#include "runtime/watch/hierarchy.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

using Kind = Assumption::Kind;

// Making an assumption cannot be interrupted, and costs a cell for each object on the way.
constexpr uint32_t max_watched_chain = 4096;

WeakTable::Key table_key(Kind kind, PropertyKey key) {
  return {key == PropertyKey() ? nullptr : key.name(), static_cast<uint32_t>(kind)};
}

WatchState* state_of(const Object* object) { return object->shape()->watch_state(); }
Object* prototype_of(const Object* object) { return object->shape()->prototype(); }

// Gives each object from `start` up to `end` what `create` makes for it. `basis` is the assumption
// of `end`, or null if nothing above matters.
template <typename Create>
Assumption* derive_chain(Runtime& runtime, Object* start, Object* end, Assumption* basis,
                         Create create) {
  Assumption* first = basis;
  Assumption* below = nullptr;
  for (Object* object = start; object != end; object = prototype_of(object)) {
    Assumption* assumption = create(object);
    state_of(object)->remember(runtime, assumption);
    if (below == nullptr) {
      first = assumption;
    } else {
      below->derive_from(assumption);
    }
    below = assumption;
  }
  if (below != nullptr && basis != nullptr) below->derive_from(basis);
  return first;
}

// That every object from `start` upwards stays acceptable. Null if one is not.
Assumption* watch_whole_chain(Runtime& runtime, Object* start, Kind kind,
                              bool (*is_unacceptable)(const Object*)) {
  watch_object(runtime, start);
  Object* end = start;
  Assumption* basis = nullptr;
  for (uint32_t steps = 0; end != nullptr; end = prototype_of(end)) {
    basis = state_of(end)->find(kind);
    if (basis != nullptr) break;
    if (is_unacceptable(end) || ++steps > max_watched_chain) return nullptr;
  }
  return derive_chain(runtime, start, end, basis,
                      [&](Object* object) { return Assumption::create(runtime, kind, object); });
}

void break_if_any(Assumption* assumption, std::string_view reason) {
  if (assumption != nullptr) assumption->break_because(reason);
}

}  // namespace

Assumption* WatchState::find(Kind kind, PropertyKey key) const {
  auto* assumption = WeakTable::find<Assumption>(assumptions_, table_key(kind, key));
  return assumption != nullptr && assumption->is_valid() ? assumption : nullptr;
}

void WatchState::remember(Runtime& runtime, Assumption* assumption) {
  WeakTable::Key key = table_key(assumption->assumption_kind(), assumption->key());
  assumptions_.set(this, WeakTable::put(runtime, assumptions_, key, assumption));
}

std::vector<Assumption*> WatchState::find_all(Kind kind) const {
  std::vector<Assumption*> found;
  for (const WeakTable::Entry& entry : WeakTable::entries(assumptions_)) {
    if (!entry.cell || entry.key.detail != static_cast<uint32_t>(kind)) continue;
    auto* assumption = as<Assumption>(entry.cell.get(this));
    if (assumption->is_valid()) found.push_back(assumption);
  }
  return found;
}

void WatchState::trace(Tracer& tracer) {
  tracer.visit(heirs);
  tracer.visit(roots);
  tracer.visit(ancestry);
  tracer.visit(realm);
  tracer.visit(assumptions_);
  if (!tracer.is_full_collection()) return;
  // What depends on an assumption need not refer to it, and must still hear that it is broken.
  for (const WeakTable::Entry& entry : WeakTable::entries(assumptions_)) {
    if (!entry.cell) continue;
    auto* assumption = as<Assumption>(entry.cell.get(this));
    if (assumption->is_relied_on()) {
      tracer.visit(assumption);
    } else if (assumption->assumption_kind() == Assumption::Kind::Lookup &&
               assumption->is_valid()) {
      // Method tables may depend on it, but their entries for a key die with the key.
      tracer.visit_ephemeron(assumption->key().name(), reinterpret_cast<uintptr_t>(assumption));
    }
  }
}

void watch_object(Runtime& runtime, Object* object) {
  if (!object->shape()->is_watched()) NamedProperties(object).watch();
}

WatchState* ensure_watch_state(Runtime& runtime, Object* object) {
  watch_object(runtime, object);
  return state_of(object);
}

Lookup* watch_lookup(Runtime& runtime, Object* start, PropertyKey key) {
  watch_object(runtime, start);
  Object* end = start;
  Object* holder = nullptr;
  PropertyInfo info;
  Lookup* basis = nullptr;
  for (uint32_t steps = 0; end != nullptr; steps++) {
    basis = static_cast<Lookup*>(state_of(end)->find(Kind::Lookup, key));
    if (basis != nullptr) {
      holder = basis->holder();
      info = {basis->location(), basis->attributes(), basis->is_found(), basis->state()};
      break;
    }
    if (end->shape()->answers_itself(key) || steps == max_watched_chain) return nullptr;
    end->install_lazy_properties(key);
    info = end->shape()->find(key);
    if (info.exists) holder = end;
    end = prototype_of(end);
    if (info.exists || key.is_own_only()) break;
  }
  return static_cast<Lookup*>(derive_chain(runtime, start, end, basis, [&](Object* object) {
    return make<Lookup>(runtime, object, key, holder, info);
  }));
}

void break_lookups(Runtime& runtime, Object* object, PropertyKey key, std::string_view reason) {
  if (WatchState* state = state_of(object)) break_if_any(state->find(Kind::Lookup, key), reason);
}

Assumption* watch_no_elements(Runtime& runtime, Object* start) {
  return watch_whole_chain(runtime, start, Kind::NoElements, may_have_elements);
}

Assumption* watch_prototype_chain(Runtime& runtime, Object* start) {
  return watch_whole_chain(runtime, start, Kind::PrototypeChain, [](const Object* object) {
    return proxy_kinds.contains(object->kind());
  });
}

Assumption* watch_stable_shape(Runtime& runtime, Shape* shape) {
  if (shape->was_left()) return nullptr;
  if (!shape->stability_) {
    shape->stability_ = Assumption::create(runtime, Kind::StableShape, shape);
    write_barrier(shape);
  }
  return shape->stability_.get(shape);
}

void note_prototype_replaced(Object* object) {
  constexpr std::string_view reason = "a prototype was replaced";
  Heap::DeferCollection defer(Heap::of(object));
  if (Runtime& runtime = Runtime::of(object); runtime.elements_epoch != 0)
    runtime.start_elements_epoch();
  WatchState* state = state_of(object);
  for (Assumption* lookup : state->find_all(Kind::Lookup)) {
    if (static_cast<Lookup*>(lookup)->holder() != object) lookup->break_because(reason);
  }
  break_if_any(state->find(Kind::NoElements), reason);
  break_if_any(state->find(Kind::PrototypeChain), reason);
}

void note_element_added(Object* object) {
  if (state_of(object)->heirs != nullptr) Runtime::of(object).start_elements_epoch();
  break_if_any(state_of(object)->find(Kind::NoElements), "an element was added");
}

}  // namespace hunch::internal
