// WeakMap and WeakSet.
#include "builtins/array/array_like.h"
#include "builtins/collections/collections.h"
#include "builtins/collections/preview.h"
#include "runtime/objects/ephemeron_table.h"

namespace hunch::internal::builtins {
namespace {

constexpr CellKind map = CellKind::WeakMap;
constexpr CellKind set = CellKind::WeakSet;

class WeakCollection : public Object {
 public:
  static constexpr KindRange kinds = {CellKind::WeakMap, CellKind::WeakSet};
  using Object::Object;

  // The hole if the key is absent.
  Value find(Value key) const {
    return key.is_cell() ? EphemeronTable::find(table_, key.as_cell()) : Value::hole();
  }
  bool remove(Value key) { return key.is_cell() && EphemeronTable::remove(table_, key.as_cell()); }
  Result<void> put(Runtime& runtime, Cell* key, Value value) {
    return EphemeronTable::put(runtime, this, table_, key, value);
  }
  Result<void> list(Runtime& runtime, ValueList& items) const {
    return EphemeronTable::list(runtime, table_, items);
  }

 private:
  Field<EphemeronTable*> table_;
};

template <CellKind kind>
constexpr auto this_weak = this_collection<kind, WeakCollection>;

Result<Cell*> require_key(Runtime& runtime, Value key, CellKind kind) {
  return require_weak_target(runtime, key, kind == map ? "a WeakMap key" : "in a WeakSet");
}

template <CellKind kind, Intrinsic usual_prototype>
Result<Value> construct_collection(Runtime& runtime, const Call& call) {
  TRY(require_new(runtime, call));
  Object* prototype = TRY(prototype_from_constructor(runtime, call.new_target, usual_prototype));
  Shape* shape = Shape::root(runtime, prototype, kind, sizeof(WeakCollection));
  return add_items(runtime, make_object<WeakCollection>(runtime, shape), call[0]);
}

template <CellKind kind>
Result<Value> has(Runtime& runtime, const Call& call) {
  return Value::boolean(!TRY(this_weak<kind>(runtime, call))->find(call[0]).is_hole());
}

template <CellKind kind>
Result<Value> insert(Runtime& runtime, const Call& call) {
  WeakCollection* collection = TRY(this_weak<kind>(runtime, call));
  Cell* key = TRY(require_key(runtime, call[0], kind));
  TRY(collection->put(runtime, key, kind == map ? call[1] : Value()));
  return collection;
}

template <CellKind kind>
Result<Value> remove(Runtime& runtime, const Call& call) {
  return Value::boolean(TRY(this_weak<kind>(runtime, call))->remove(call[0]));
}

Result<Value> get(Runtime& runtime, const Call& call) {
  return or_undefined(TRY(this_weak<map>(runtime, call))->find(call[0]));
}

template <bool is_computed>
Result<Value> get_or_insert(Runtime& runtime, const Call& call) {
  WeakCollection* collection = TRY(this_weak<map>(runtime, call));
  Cell* key = TRY(require_key(runtime, call[0], map));
  if (is_computed) TRY(require_callable(runtime, call[1]));
  Value value = collection->find(key);
  if (!value.is_hole()) return value;
  value = is_computed ? TRY(call_function(runtime, call[1], Value(), {key})) : call[1];
  TRY(collection->put(runtime, key, value));
  return value;
}

constexpr PropertySpec map_constructor_properties[] = {
    prototype_property(Intrinsic::WeakMapPrototype),
};

constexpr PropertySpec map_properties[] = {
    intrinsic_property("constructor", Intrinsic::WeakMapConstructor),
    method("delete", 1, remove<map>),
    method("get", 1, get),
    method("getOrInsert", 2, get_or_insert<false>),
    method("getOrInsertComputed", 2, get_or_insert<true>),
    method("has", 1, has<map>),
    method("set", 2, insert<map>),
    to_string_tag("WeakMap"),
};

constexpr PropertySpec set_constructor_properties[] = {
    prototype_property(Intrinsic::WeakSetPrototype),
};

constexpr PropertySpec set_properties[] = {
    intrinsic_property("constructor", Intrinsic::WeakSetConstructor),
    method("add", 1, insert<set>),
    method("delete", 1, remove<set>),
    method("has", 1, has<set>),
    to_string_tag("WeakSet"),
};

}  // namespace

Result<Array*> preview_weak_collection(Runtime& runtime, Object* collection) {
  ValueList items(runtime);
  TRY(as<WeakCollection>(collection)->list(runtime, items));
  Array* array = Array::create(runtime);
  for (Value item : items) TRY(array->append(runtime, item));
  return array;
}

constinit const BuiltinObject weak_map_constructor =
    builtin_constructor("WeakMap", 0, construct_collection<map, Intrinsic::WeakMapPrototype>,
                        map_constructor_properties);
constinit const BuiltinObject weak_map_prototype = {.properties = map_properties};

constinit const BuiltinObject weak_set_constructor =
    builtin_constructor("WeakSet", 0, construct_collection<set, Intrinsic::WeakSetPrototype>,
                        set_constructor_properties);
constinit const BuiltinObject weak_set_prototype = {.properties = set_properties};

}  // namespace hunch::internal::builtins
