// Map and Set.
#include "builtins/array/array_like.h"
#include "builtins/collections/collections.h"
#include "builtins/collections/collections.js.h"
#include "runtime/functions/builtin_id.h"
#include "runtime/iteration.h"

namespace hunch::internal::builtins {
namespace {

constexpr CellKind map = CellKind::Map;
constexpr CellKind set = CellKind::Set;

template <CellKind kind>
Result<Value> insert(Runtime& runtime, const Call& call) {
  TRY(TRY(this_collection<kind>(runtime, call))->insert(runtime, call[0], call[1]));
  return call.this_value;
}

template <CellKind kind, Intrinsic usual_prototype>
Result<Value> construct_collection(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  Object* prototype = intrinsic(runtime, usual_prototype);
  if (call.new_target != Value(call.callee)) {
    prototype = TRY(prototype_from_constructor(runtime, call.new_target, usual_prototype));
  }
  return add_items(runtime, Collection::create(runtime, kind, prototype), call[0], insert<kind>);
}

template <CellKind kind>
Result<Value> get_size(Runtime& runtime, const Call& call) {
  return index_value(TRY(this_collection<kind>(runtime, call))->size());
}

template <CellKind kind>
Result<Value> has(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(this_collection<kind>(runtime, call))->contains(call[0]));
}

template <CellKind kind>
Result<Value> remove(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(this_collection<kind>(runtime, call))->remove(runtime, call[0]));
}

template <CellKind kind>
Result<Value> clear(Runtime& runtime, const Call& call) {
  TRY(this_collection<kind>(runtime, call))->clear();
  return Value();
}

template <CellKind kind, IterationMode mode>
Result<Value> iterate(Runtime& runtime, const Call& call) {
  return create_collection_iterator(runtime, TRY(this_collection<kind>(runtime, call)), mode);
}

Result<Value> get(Runtime& runtime, const Call& call) {
  return or_undefined(TRY(this_collection<map>(runtime, call))->find(call[0]));
}

template <bool is_computed>
Result<Value> get_or_insert(Runtime& runtime, const Call& call) {
  Collection* collection = TRY(this_collection<map>(runtime, call));
  if (is_computed) TRY(require_callable(runtime, call[1]));
  Value key = Collection::canonical_key(call[0]);
  Value value = collection->find(key);
  if (!value.is_hole()) return value;
  value = is_computed ? TRY(call_function(runtime, call[1], Value(), {key})) : call[1];
  TRY(collection->insert(runtime, key, value));
  return value;
}

Result<Value> group_by(Runtime& runtime, const Call& call) {
  TRY(require_callable(runtime, call[1]));
  Collection* groups = Collection::create(runtime, map);
  uint64_t index = 0;
  TRY(for_each_item(runtime, call[0], [&](Value item) -> Result<void> {
    Value key = TRY(call_function(runtime, call[1], Value(), {item, index_value(index++)}));
    Value group = groups->find(key);
    if (group.is_hole()) {
      group = Array::create(runtime);
      TRY(groups->insert(runtime, key, group));
    }
    return group.as<Array>()->append(runtime, item);
  }));
  return groups;
}

constexpr PropertySpec map_constructor_properties[] = {
    prototype_property(Intrinsic::MapPrototype),
    method("groupBy", 2, group_by),
    species_accessor,
};

constexpr PropertySpec map_properties[] = {
    intrinsic_property("constructor", Intrinsic::MapConstructor),
    method("clear", 0, clear<map>),
    method("delete", 1, remove<map>),
    method("entries", 0, iterate<map, IterationMode::Entries>),
    script_method("forEach", 1, collections_js::mapForEach),
    method("get", 1, get).known_as(BuiltinId::MapGet),
    method("getOrInsert", 2, get_or_insert<false>),
    method("getOrInsertComputed", 2, get_or_insert<true>),
    method("has", 1, has<map>).known_as(BuiltinId::MapHas),
    method("keys", 0, iterate<map, IterationMode::Keys>),
    method("set", 2, insert<map>).known_as(BuiltinId::MapSet),
    accessor("size", get_size<map>).known_as(BuiltinId::MapSize),
    method("values", 0, iterate<map, IterationMode::Values>),
    alias("@@iterator", "entries"),
    to_string_tag("Map"),
};

constexpr PropertySpec set_constructor_properties[] = {
    prototype_property(Intrinsic::SetPrototype),
    species_accessor,
};

constexpr PropertySpec set_properties[] = {
    intrinsic_property("constructor", Intrinsic::SetConstructor),
    method("add", 1, insert<set>).known_as(BuiltinId::SetAdd),
    method("clear", 0, clear<set>),
    method("delete", 1, remove<set>),
    method("difference", 1, set_difference),
    method("entries", 0, iterate<set, IterationMode::Entries>),
    script_method("forEach", 1, collections_js::setForEach),
    method("has", 1, has<set>).known_as(BuiltinId::SetHas),
    method("intersection", 1, set_intersection),
    method("isDisjointFrom", 1, set_is_disjoint_from),
    method("isSubsetOf", 1, set_is_subset_of),
    method("isSupersetOf", 1, set_is_superset_of),
    accessor("size", get_size<set>).known_as(BuiltinId::SetSize),
    method("symmetricDifference", 1, set_symmetric_difference),
    method("union", 1, set_union),
    method("values", 0, iterate<set, IterationMode::Keys>),
    alias("keys", "values"),
    alias("@@iterator", "values"),
    to_string_tag("Set"),
};

}  // namespace

constinit const BuiltinObject map_constructor = builtin_constructor(
    "Map", 0, construct_collection<map, Intrinsic::MapPrototype>, map_constructor_properties);
constinit const BuiltinObject map_prototype = {.properties = map_properties};

constinit const BuiltinObject set_constructor = builtin_constructor(
    "Set", 0, construct_collection<set, Intrinsic::SetPrototype>, set_constructor_properties);
constinit const BuiltinObject set_prototype = {.properties = set_properties};

}  // namespace hunch::internal::builtins
