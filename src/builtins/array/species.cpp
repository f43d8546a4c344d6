// ArraySpeciesCreate.
#include "builtins/array/species.h"

#include "runtime/objects/proxy.h"

namespace hunch::internal::builtins {
namespace {

bool leaves_to_array_prototype(Runtime& runtime, Array* array, PropertyKey key) {
  Shape* shape = array->shape();
  if (shape == runtime.realm().array_shape) return true;
  return shape->prototype() == intrinsic(runtime, Intrinsic::ArrayPrototype) &&
         !shape->find(key).exists;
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
  return leaves_to_array_prototype(runtime, array, runtime.names.constructor) &&
         is_usual(runtime, Usual::ArrayConstructor) && is_usual(runtime, Usual::ArraySpecies);
}

bool has_default_spreading(Runtime& runtime, Array* array) {
  return leaves_to_array_prototype(runtime, array, runtime.symbols.is_concat_spreadable) &&
         is_usual(runtime, Usual::ArraySpreading);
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
  if (Array* plain = array.as_readable(); plain != nullptr && is_private) {
    return Array::create(runtime, elements_of(plain).subspan(start, count));
  }
  // What is no array, such as `arguments`, has no species.
  if (Elements* dense = array.object->elements();
      !is<Array>(array.object) && !is<Proxy>(array.object) && start + count <= dense->length()) {
    std::span<const Value> values(dense->data() + start, count);
    if (std::ranges::none_of(values, &Value::is_hole)) return Array::create(runtime, values);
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
