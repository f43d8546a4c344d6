// Ancestries, and the analysis of what overrides what.
#include "runtime/watch/hierarchy.h"

#include <algorithm>
#include <bit>

#include "runtime/watch/changes.h"
#include "runtime/watch/watch_state.h"

namespace hunch::internal {
namespace {

using Kind = Assumption::Kind;

WatchState* state_above(const Shape* shape) {
  Object* prototype = shape->prototype();
  return prototype != nullptr ? prototype->shape()->watch_state() : nullptr;
}

bool is_usable(const Ancestry* ancestry) { return ancestry != nullptr && !ancestry->is_stale(); }

void list_heirs(WatchState* state, ShapeList& shapes) {
  state->is_analysed = true;
  for (CellRef<Cell> reference : WeakList::cells(state->heirs)) {
    auto* shape = as<Shape>(reference.get(state));
    if (!shape->is_retired()) shapes.push_back(shape);
  }
}

// A shared shape is asked only about the key that it adds to its parent's.
bool brings_key(Shape* shape, PropertyKey key) {
  if (exotic_kinds.contains(shape->object_kind())) return true;
  if (shape->answers_itself(key) || shape->may_have_lazily(key)) return true;
  return shape->is_private() ? shape->find(key).exists : shape->last_key() == key.name();
}

// Searches these shapes, their transitions and all that inherits from their objects. If it finds
// nothing, it has marked every watched object among them as analysed, and given each shape its
// ancestry. The caller defers collection.
bool any_brings_key(ShapeList shapes, PropertyKey key) {
  while (!shapes.empty()) {
    Shape* shape = shapes.back();
    shapes.pop_back();
    if (brings_key(shape, key)) return true;
    Ancestry::of(Runtime::of(shape), shape);
    shape->list_transitions(shapes);
    if (WatchState* state = shape->watch_state()) list_heirs(state, shapes);
  }
  return false;
}

// Calls the function with the state of each prototype that something may be assumed of.
template <typename Function>
void walk_analysed_prototypes(const Shape* shape, Function function) {
  for (WatchState* state = state_above(shape); state != nullptr && state->is_analysed;
       state = state_above(shape)) {
    function(state);
    shape = shape->prototype()->shape();
  }
}

// The same, but it ends the analysis of a chain that is too long for an ancestry. Otherwise each
// addition to such a chain would walk all of it.
template <typename Function>
void for_each_analysed_prototype(const Shape* shape, Function function) {
  uint32_t count = 0;
  walk_analysed_prototypes(shape, [&](WatchState* state) {
    count++;
    function(state);
  });
  if (count <= Ancestry::max_depth + 1) return;
  walk_analysed_prototypes(shape, [](WatchState* state) {
    state->is_analysed = false;
    for (Assumption* assumption : state->find_all(Kind::NotOverridden)) {
      assumption->break_because("a very long chain of prototypes came to inherit it");
    }
  });
}

}  // namespace

void Ancestry::make_stale(Object* prototype) {
  std::fill_n(entries(), size(), CellRef<Object>());
  header_word_ = 0;
  ShapeList shapes;
  for (CellRef<Cell> heir : WeakList::cells(prototype->shape()->watch_state()->heirs)) {
    shapes.push_back(as<Shape>(heir.get(this)));
  }
  while (!shapes.empty()) {
    Shape* shape = shapes.back();
    shapes.pop_back();
    shape->copied_ancestors_ = {};
    shape->list_transitions(shapes);
  }
}

Ancestry* Ancestry::compute(Runtime& runtime, Object* prototype) {
  uint32_t size = 0;
  for (Object* next = prototype; next != nullptr; next = next->shape()->prototype()) {
    if (size++ > max_depth || proxy_kinds.contains(next->kind())) return nullptr;
  }
  size_t bytes = sizeof(Ancestry) + std::max(size + 1, padded_count) * sizeof(CellRef<Object>);
  auto* ancestry = make_sized<Ancestry>(runtime, bytes, size);
  for (Object* next = prototype; next != nullptr; next = next->shape()->prototype()) {
    ancestry->entries()[--size] = next;
  }
  if (prototype != nullptr)
    watch_prototype_chain(runtime, prototype)->add_dependent_cache(ancestry);
  return ancestry;
}

Ancestry* Ancestry::of(Runtime& runtime, Shape* shape) {
  Ancestry* known = shape->ancestry_.get(shape);
  if (is_usable(known) && shape->copied_ancestors_[0]) return known;
  if (proxy_kinds.contains(shape->object_kind())) return nullptr;

  Heap::DeferCollection defer(runtime.heap);
  WatchState* state = state_above(shape);
  Ancestry* ancestry = state != nullptr ? state->ancestry.get() : nullptr;
  if (!is_usable(ancestry)) ancestry = compute(runtime, shape->prototype());
  if (state != nullptr) state->ancestry.set(state, ancestry);
  shape->ancestry_ = ancestry;
  write_barrier(shape);
  if (ancestry != nullptr) {
    static_assert(Shape::copied_ancestor_count < padded_count);
    std::copy_n(ancestry->entries() + 1, Shape::copied_ancestor_count,
                shape->copied_ancestors_.begin());
    // A copy that is null is yet to be made. No cell lies at this place.
    constexpr auto no_ancestor = std::bit_cast<CellRef<Object>>(uint32_t{1});
    std::ranges::replace(shape->copied_ancestors_, CellRef<Object>(), no_ancestor);
  }
  return ancestry;
}

Ancestry* ancestry_of(Runtime& runtime, Shape* shape) { return Ancestry::of(runtime, shape); }

Depth watch_depth(Runtime& runtime, Object* prototype) {
  watch_object(runtime, prototype);
  Ancestry* above = ancestry_of(runtime, prototype->shape());
  if (above == nullptr || above->size() > Ancestry::max_depth) return {};
  uint32_t depth = above->size();
  return {depth, watch_prototype_chain(runtime, prototype)};
}

Result<bool> inherits_from(Runtime& runtime, Value value, Object* prototype) {
  if (!value.is_object()) return false;
  Shape* shape = value.as_object()->shape();
  if (shape->prototype() == prototype) return true;
  if (Ancestry* ancestry = ancestry_of(runtime, shape)) {
    // Every prototype in an ancestry is watched, and has an ancestry itself.
    if (!prototype->shape()->is_watched()) return false;
    Ancestry* above = ancestry_of(runtime, prototype->shape());
    return above != nullptr && above->size() < ancestry->size() &&
           ancestry->at(above->size()) == prototype;
  }
  while (true) {
    TRY(runtime.poll());
    value = TRY(value.as_object()->get_prototype_of(runtime));
    if (value.is_null()) return false;
    if (value.as_object() == prototype) return true;
  }
}

bool is_overridden(Object* prototype, PropertyKey key) {
  Heap::DeferCollection defer(Heap::of(prototype));
  ShapeList heirs;
  list_heirs(prototype->shape()->watch_state(), heirs);
  return any_brings_key(std::move(heirs), key);
}

Assumption* watch_not_overridden(Runtime& runtime, Object* prototype, PropertyKey key) {
  HUNCH_ASSERT(!key.is_index());
  WatchState* state = ensure_watch_state(runtime, prototype);
  if (Assumption* known = state->find(Kind::NotOverridden, key)) return known;
  if (is_overridden(prototype, key)) return nullptr;
  Assumption* assumption = Assumption::create(runtime, Kind::NotOverridden, prototype, key);
  state->remember(runtime, assumption);
  return assumption;
}

void note_key_arrived(Shape* shape, PropertyKey key) {
  for_each_analysed_prototype(shape, [&](WatchState* state) {
    if (Assumption* assumption = state->find(Kind::NotOverridden, key)) {
      assumption->break_because("an object that inherits it got its own");
    }
  });
}

void note_shape_arrived(Shape* shape) {
  WatchState* above = state_above(shape);
  if (above == nullptr || !above->is_analysed) return;
  Ancestry::of(Runtime::of(shape), shape);
  CellKind kind = shape->object_kind();
  bool brings_nothing = shape->property_count() == 0 && shape->watch_state() == nullptr &&
                        !shape->has_lazy_properties() && kind != CellKind::Array &&
                        !exotic_kinds.contains(kind);
  if (brings_nothing) return;
  Heap::DeferCollection defer(Heap::of(shape));
  for_each_analysed_prototype(shape, [&](WatchState* state) {
    for (Assumption* assumption : state->find_all(Kind::NotOverridden)) {
      if (any_brings_key({shape}, assumption->key())) {
        assumption->break_because("an object that may have its own came to inherit it");
      }
    }
  });
}

}  // namespace hunch::internal
