// Recent answers to "which key is this text?" and "where is this key in this shape?". C code has no
// call sites to keep them at.
#pragma once

#include <array>

#include "runtime/objects/hashing.h"
#include "runtime/objects/object.h"

namespace hunch::internal::node_api {

// It keeps nothing alive, and is emptied by each collection. None of this collects or runs script.
class LookupCache {
 public:
  // Null if the text is no atom yet, or is not ASCII.
  String* find_atom(Runtime& runtime, const char* text) {
    String* atom = recall_atom(text);
    return HUNCH_LIKELY(atom != nullptr) ? atom : find_atom_slowly(runtime, text);
  }
  // As `Shape::find`. It finds nothing for a name that is no symbol or atom.
  PropertyInfo find(Shape* shape, Cell* name) {
    const PropertyInfo* info = recall(shape, name);
    return HUNCH_LIKELY(info != nullptr) ? *info : find_slowly(shape, name);
  }

  // The same two, but null unless the answer is at hand.
  String* recall_atom(const char* text) {
    const Name& name = name_for(text);
    for (size_t i = 0; text[i] == name.text[i]; i++) {
      if (text[i] == '\0') return name.atom;
    }
    return nullptr;
  }
  const PropertyInfo* recall(const Shape* shape, const Cell* name) {
    const Place& place = place_for(shape, name);
    return place.shape == shape && place.name == name ? &place.info : nullptr;
  }

  void clear();

 private:
  struct Name {
    String* atom = nullptr;
    char text[56] = {};
  };
  struct Place {
    CellRef<Shape> shape;
    CellRef<Cell> name;
    PropertyInfo info;
  };

  // Mostly the text is a literal, but its address is only a hint.
  Name& name_for(const char* text) {
    return names_[scatter(reinterpret_cast<uintptr_t>(text)) % names_.size()];
  }
  Place& place_for(CellRef<Shape> shape, CellRef<Cell> name) {
    return places_[(shape.bits() ^ name.bits()) / sizeof(Cell) % places_.size()];
  }
  String* find_atom_slowly(Runtime& runtime, const char* text);
  PropertyInfo find_slowly(Shape* shape, Cell* name);

  std::array<Name, 64> names_;
  std::array<Place, 256> places_;
};

}  // namespace hunch::internal::node_api
