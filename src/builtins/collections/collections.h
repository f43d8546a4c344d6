// What maps, sets and the weak collections share, and the functions that their tables name.
#pragma once

#include "builtins/builtin.h"
#include "runtime/objects/collection.h"

namespace hunch::internal::builtins {

template <CellKind kind, typename T = Collection>
Result<T*> this_collection(Runtime& runtime, const Call& call) {
  if (HUNCH_LIKELY(call.this_value.has_kind(kind))) return call.this_value.as<T>();
  return throw_incompatible_receiver(runtime, call);
}

// Of an entry, which is nearly always an array.
inline Result<Value> get_element(Runtime& runtime, Object* pair, uint32_t index) {
  Value element = is<Array>(pair) ? pair->dense_element(index) : Value::hole();
  if (!element.is_hole()) return element;
  return pair->get(runtime, PropertyKey::from_index(index));
}

// collections.cpp

// The end of a constructor: passes each item to the new collection's `set` or `add`.
// A map or a set names the built-in one, which need not be called.
Result<Value> add_items(Runtime& runtime, Object* collection, Value iterable,
                        Entry builtin_adder = nullptr);
// CanBeHeldWeakly
bool can_be_held_weakly(Value value);
// The role is "a weak map key" or the like.
Result<Cell*> require_weak_target(Runtime& runtime, Value value, std::string_view role);

// iterators.cpp

enum class IterationMode : uint8_t { Keys, Values, Entries };

// For compiled code, which steps the iterators of maps and sets by itself.
struct CollectionIteratorLayout {
  static constexpr int32_t collection = 24;  // null at the end
  static constexpr int32_t cursor = 32;
  static constexpr int32_t mode = 48;  // a byte; for a set, never `Values`
};
// The hole at the end.
Value next_collection_key(Object* iterator);
Object* create_collection_iterator(Runtime& runtime, Collection* collection, IterationMode mode);

// Helpers of `forEach`. (collection): a cursor, which no script sees.
Result<Value> helper_map_cursor(Runtime& runtime, const Call& call);
Result<Value> helper_set_cursor(Runtime& runtime, const Call& call);
// (cursor): the next key, or at the end the cursor itself.
Result<Value> helper_next_key(Runtime& runtime, const Call& call);
// (cursor): the value for that key.
Result<Value> helper_current_value(Runtime& runtime, const Call& call);

// set_algebra.cpp
Result<Value> set_union(Runtime& runtime, const Call& call);
Result<Value> set_intersection(Runtime& runtime, const Call& call);
Result<Value> set_difference(Runtime& runtime, const Call& call);
Result<Value> set_symmetric_difference(Runtime& runtime, const Call& call);
Result<Value> set_is_subset_of(Runtime& runtime, const Call& call);
Result<Value> set_is_superset_of(Runtime& runtime, const Call& call);
Result<Value> set_is_disjoint_from(Runtime& runtime, const Call& call);

}  // namespace hunch::internal::builtins
