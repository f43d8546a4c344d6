// Fills the cache of lookups.
#include "node_api/lookup_cache.h"

#include "runtime/values/atom_table.h"

namespace hunch::internal::node_api {

String* LookupCache::find_atom_slowly(Runtime& runtime, const char* text) {
  Name& name = name_for(text);
  std::string_view spelling = text;
  if (spelling.size() > String::max_length || !Characters(spelling).is_ascii()) return nullptr;
  String* atom = runtime.service<AtomTable>().find(spelling, hash_characters(runtime, spelling));
  if (atom != nullptr && spelling.size() < sizeof name.text) {
    name.atom = atom;
    std::copy_n(text, spelling.size() + 1, name.text);
  }
  return atom;
}

PropertyInfo LookupCache::find_slowly(Shape* shape, Cell* name) {
  // The caller may not have entered the engine.
  Heap::DeferCollection defer(Heap::of(shape));
  PropertyInfo info = shape->find(PropertyKey::from_name(name));
  if (!shape->is_private()) place_for(shape, name) = {shape, name, info};
  return info;
}

void LookupCache::clear() {
  for (Name& name : names_) name.atom = nullptr;
  places_ = {};
}

}  // namespace hunch::internal::node_api
