// ArraySpeciesCreate, with its lookups cached for each realm.
#include "builtins/array/species.h"

#include "runtime/watch/watch.h"

namespace hunch::internal::builtins {
namespace {

class ArrayHooks : public Cell {
 public:
  ArrayHooks() : Cell(CellKind::Internal, Tracing::Words) {}

  Field<Lookup*> constructor;
  Field<Lookup*> species;
  Field<Lookup*> spreadable;
};

// Null if the lookup cannot be watched.
Lookup* cached_lookup(Runtime& runtime, Field<Lookup*> ArrayHooks::* member, Intrinsic start,
                      PropertyKey key) {
  Realm& realm = runtime.realm();
  auto* hooks = realm.slot<ArrayHooks>(RealmSlot::ArraySpecies);
  if (hooks == nullptr) hooks = realm.set_slot(RealmSlot::ArraySpecies, make<ArrayHooks>(runtime));
  Field<Lookup*>& lookup = hooks->*member;
  if (lookup == nullptr || !lookup->is_valid()) {
    lookup.set(hooks, watch_lookup(runtime, realm.intrinsic(start), key));
  }
  return lookup;
}

bool leaves_to_array_prototype(Runtime& runtime, Array* array, PropertyKey key) {
  Shape* shape = array->shape();
  if (shape == runtime.realm().array_shape) return true;
  return shape->prototype() == intrinsic(runtime, Intrinsic::ArrayPrototype) &&
         !shape->find(key).exists;
}

bool is_species_getter(Value slot) {
  if (!slot.is<Accessor>()) return false;
  auto* getter = slot.as<Accessor>()->getter.as_if<Callable>();
  return getter != nullptr && getter->entry == species_accessor.entry;
}

// Undefined for the current realm's Array.
Result<Value> find_species(Runtime& runtime, Object* original) {
  if (is<Array>(original) && has_default_species(runtime, as<Array>(original))) return Value();
  if (!TRY(is_array(runtime, original))) return Value();

  Value constructor = TRY(original->get(runtime, runtime.names.constructor));
  if (is_constructor(constructor)) {
    Realm* realm = TRY(realm_of_function(runtime, constructor.as_object()));
    bool is_foreign_array = realm != &runtime.realm() &&
                            constructor == Value(realm->intrinsic(Intrinsic::ArrayConstructor));
    if (is_foreign_array) return Value();
  }
  if (!constructor.is_object()) return constructor;
  Value species = TRY(constructor.as_object()->get(runtime, runtime.symbols.species));
  return species.is_null() ? Value() : species;
}

}  // namespace

bool has_default_species(Runtime& runtime, Array* array) {
  if (!leaves_to_array_prototype(runtime, array, runtime.names.constructor)) return false;
  Lookup* constructor = cached_lookup(runtime, &ArrayHooks::constructor, Intrinsic::ArrayPrototype,
                                      runtime.names.constructor);
  if (constructor == nullptr || !constructor->is_found() ||
      constructor->value() != Value(intrinsic(runtime, Intrinsic::ArrayConstructor))) {
    return false;
  }
  Lookup* species = cached_lookup(runtime, &ArrayHooks::species, Intrinsic::ArrayConstructor,
                                  runtime.symbols.species);
  return species != nullptr && species->is_found() && is_species_getter(species->value());
}

bool has_default_spreading(Runtime& runtime, Array* array) {
  PropertyKey key = runtime.symbols.is_concat_spreadable;
  if (!leaves_to_array_prototype(runtime, array, key)) return false;
  Lookup* lookup = cached_lookup(runtime, &ArrayHooks::spreadable, Intrinsic::ArrayPrototype, key);
  return lookup != nullptr && !lookup->is_found();
}

Result<Object*> array_species_create(Runtime& runtime, Object* original, uint64_t length) {
  Value species = TRY(find_species(runtime, original));
  if (species.is_undefined()) return Array::with_length(runtime, length);
  return construct(runtime, species, {index_value(length)});
}

Result<Object*> copy_slice(Runtime& runtime, const ArrayLike& array, uint64_t start,
                           uint64_t count) {
  bool is_private =
      is<Array>(array.object) && has_default_species(runtime, as<Array>(array.object));
  if (Array* plain = array.as_plain(); plain != nullptr && is_private) {
    return Array::create(runtime, elements_of(plain).subspan(start, count));
  }
  ArrayLike copy(runtime, TRY(array_species_create(runtime, array.object, count)));
  Indexes indexes =
      is_private ? TRY(array.indexes_in(start, start + count)) : Indexes(start, start + count);
  for (uint64_t i = 0; i < indexes.size(); i++) {
    TRY(copy.define(indexes[i] - start, TRY(array.get_if_present(indexes[i]))));
  }
  TRY(copy.set_length(count));
  return copy.object;
}

}  // namespace hunch::internal::builtins
